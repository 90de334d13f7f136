export const MERCHANDISERS = ['merchandiser', 'merch_lead', 'ops_admin']
export const READERS = ['cs_agent', 'cs_senior', 'supervisor', ...MERCHANDISERS]
export const LEADS = ['merch_lead', 'ops_admin']
