export const SUPPORT = ['cs_agent', 'cs_senior', 'supervisor', 'ops_admin']
export const READERS = [...SUPPORT, 'customer']
export const SUPERVISORS = ['supervisor', 'ops_admin']
