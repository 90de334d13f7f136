export const SUPERVISORS = ['supervisor', 'ops_admin']
