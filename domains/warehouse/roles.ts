export const LEADS = ['warehouse_lead', 'ops_admin']
export const CLERKS = ['warehouse_clerk', ...LEADS]
export const READERS = ['cs_agent', 'cs_senior', 'supervisor', 'merchandiser', 'merch_lead', ...CLERKS]
