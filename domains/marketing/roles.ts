export const MERCHANDISERS = ['merchandiser', 'merch_lead', 'ops_admin']
export const LEADS = ['merch_lead', 'ops_admin']
export const SUPPORT = ['cs_agent', 'cs_senior', 'supervisor']
