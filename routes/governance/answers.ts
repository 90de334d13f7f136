// What the governance API answers, as far as the console and the command read it.
// It imports nothing, as the console is compiled for a browser.
export type Json = Record<string, unknown>
export type Rank = 'platform' | 'operators' | 'auditors'
export type Risk = 'R0' | 'R1' | 'R2' | 'R3'

export interface UntrustedText {
  untrusted: true
  text: string
}

export interface Page<Item> {
  items: Item[]
  next_cursor?: string
}

export interface Waiting {
  count: number
  has_more: boolean
  since?: string
}

export interface Spend {
  user_id: string
  tool: string
  currency?: string
  spent: string
  /** Part of `spent` went through tools that share this tool's budget. */
  includes_other_tools?: true
  /** Absent, like `percent`, where no rule bounds one person's total. */
  budget?: string
  percent?: number
}

export interface Overview {
  viewer: { user_id: string; tenant: string; ranks: Rank[] }
  writes_enabled: boolean
  /** Writes are off for this reason. */
  store_lost_data?: true
  /** The host signs clients in itself, so it has connected clients to list. */
  has_sign_in?: true
  pending_approval: Waiting
  unknown: Waiting
  budget_window_seconds: number
  spend: Spend[]
}

export type Status =
  | 'preview'
  | 'pending_approval'
  | 'running'
  | 'accepted'
  | 'done'
  | 'failed'
  | 'unknown'
  | 'rejected'
  | 'withdrawn'
  | 'expired'
  | 'stale'

export interface OperationEvent {
  status: Status
  at: string
  by?: string
  client_id?: string
  trace_id?: string
  detail?: string
  note?: UntrustedText
}

export type Guarantee = 'idempotent' | 'searchable' | 'none'

export interface Rejection {
  operation_id: string
  tool: string
  at: string
}

export interface Amount {
  amount: string
  currency: string
}

export interface OperationSummary {
  operation_id: string
  status: Status
  tool: string
  risk: Risk
  subject: string
  user_id: string
  client_id: string
  created_at: string
  /** What it counts for in a money budget. */
  amount?: Amount
  /** The backend reported success after a person had settled it as failed. */
  contradicted?: true
}

export interface Operation extends OperationSummary {
  message: string
  tenant: string
  expires_at?: string
  args: Json
  /** What the requester was shown. */
  preview?: Json
  /** What the approver was shown, if that was different. */
  approved_preview?: Json
  approval_reasons: string[]
  earlier_rejections: Rejection[]
  guarantee: Guarantee
  /** Present while it is safe to send it again. */
  resend_until?: string
  /** In the answer to a decision: why a resend that was safe did not happen. */
  not_resent?: string
  /** In the answer to a reconciliation: why the backend could not be asked. */
  backend_problem?: string
  repeat_of?: string
  confirmation?: string
  /** The requester's own confirmation is all that it needs. */
  needs_requester?: true
  first_approver?: string
  approver?: string
  resolver?: string
  result?: Json
  failure?: { code: string; message: string }
  review?: { verdict: 'signed_off' | 'flagged'; by: string; at: string; note?: UntrustedText }
  is_reviewable: boolean
  /** It is pending, and the viewer is one who should decide it next. */
  awaits_viewer: boolean
  may_decide: boolean
  /** Whether its backend can be asked what became of it. */
  may_reconcile: boolean
  timeline: OperationEvent[]
}

export interface Present {
  preview?: Json
  problem?: string
  is_unchanged: boolean
  /** The preview is not the one that the requester was shown. */
  figures_moved?: boolean
  /** Stands for `preview` in an approval. */
  seen?: string
  earlier_rejections?: Rejection[]
  /** The viewer's approval alone would not run it. */
  needs_another_approver?: boolean
}

export interface AuditRow extends Json {
  id: string
  ts: string
  trace_id: string
  user_id: string | null
  client_id: string | null
  tool?: string
  resource?: string
  phase: string
  args?: Json
  summary: string
  result: string
  subject?: string
  operation_id?: string
  status?: Status
  unmasked?: true
  confirmation?: string
  /** The row stands for this many like refusals. */
  count?: number
}

export interface AuditFault {
  id: string
  problem: 'changed' | 'removed' | 'cut_off'
}

export interface Verification {
  rows_checked: number
  first_bad?: AuditFault
  faults: AuditFault[]
  /** Gaps that a person has accepted. */
  acknowledged: AuditFault[]
}

export type Level = 'global' | 'tenant'
export type Layer = 'baseline' | Level
export type NameList = `disabled_${'tools' | 'domains' | 'users' | 'clients'}`

/** The controls that hold a value for each of some names. */
export interface KeyedControls {
  maintenance: string
  rollout: { roles?: string[]; users?: string[]; percent?: number }
  client_tiers: Risk
  policy: ToolPolicy
}

export type LimitName = 'per_call' | 'per_subject' | 'per_user' | 'max_move_percent'

export interface Rule extends Partial<Record<LimitName, string | number>> {
  roles: string[]
  currency?: string
}

export interface ToolPolicy {
  rules?: Rule[]
  refuse_above?: number
  min_margin_percent?: number
  confirmation?: string
  approval_after_rejection?: boolean
  shared_budget?: string
  two_approvers_above?: Record<string, string | number>
}

export type ControlSet = Partial<Record<NameList, string[]>> & {
  [Control in keyof KeyedControls]?: Record<string, KeyedControls[Control]>
} & { writes_enabled?: boolean; limits?: Record<string, number | null> }

export interface Controls extends ControlSet {
  level: Level
  version: number
  layers: Record<Layer, ControlSet>
  write_stops: WriteStop[]
  allowances: Allowance[]
  /** In the answer to a change. */
  warnings?: string[]
}

export type Limits = Partial<Record<LimitName, { value: string; set_in: Layer }>>

/** What one role may do with one tool without approval. */
export interface Allowance {
  tool: string
  budget?: 'money' | 'count' | 'price'
  role: string
  currency?: string
  /** A write must be within any one of these. */
  options: Limits[]
  /** The layer that allows nothing, if there are no options. */
  closed_in?: Layer
}

export interface AllowanceChange {
  before: Allowance
  after: Allowance
}

export interface Period {
  from: string
  to: string
  /** Present if the period starts before the oldest operations that are kept. */
  kept_since?: string
}

export interface SimulatedGroup {
  count: number
  amounts: Amount[]
  /** Those among them that a person rejected. */
  rejected: { count: number; amounts: Amount[] }
  items: (OperationSummary & { reasons: string[] })[]
}

export interface Simulation extends Period {
  replayed: number
  newly_unapproved: SimulatedGroup
  newly_approved: SimulatedGroup
  changes?: AllowanceChange[]
  warnings?: string[]
}

export interface SpendLine extends Amount {
  name: string
  count: number
  unapproved_amount: string
  unapproved_percent: number
}

export interface SpendReport
  extends Period, Record<`by_${'currency' | 'user' | 'client' | 'tool' | 'day' | 'outcome'}`, SpendLine[]> {
  approvals: Record<'requested' | 'approved' | 'rejected' | 'expired' | 'waiting', number> & {
    median_wait_seconds?: number
    longest_wait_seconds?: number
  }
}

/** Who switched writes off at a level. */
export interface WriteStop {
  level: Level
  tenant?: string
  by: string
  at: string
  note?: UntrustedText
}

export interface Revision {
  version: number
  controls: ControlSet
  by: string
  at: string
  note?: UntrustedText
}

export interface Tool {
  name: string
  does: string
  risk: Risk
  scope: string | null
  confirmation: string
  guarantee?: Guarantee
  roles: string[]
  approvers?: string[]
  status: string
}

export interface Domain extends Json {
  name: string
  area: string
  risk?: Risk
  labels?: Record<string, Record<string, string> | undefined>
  tools: Tool[]
}

export interface Catalog {
  mcp_url: string
  profiles: string[]
  domains: Domain[]
}

/** One client of one person, with all that they have allowed it. */
export interface ConnectedClient {
  user_id: string
  user_name?: string
  client_id: string
  client_name: UntrustedText
  scopes: string[]
  allowed_at: string
  /** When it last got a token. */
  last_used_at: string
}
