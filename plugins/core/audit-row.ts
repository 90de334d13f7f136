import type { Json } from '../../schemas/shape.js'
import { shownKey } from './call.js'
import type { ErrorKind } from './refusal.js'
import type { Risk } from './risk.js'

export type Phase = 'discover' | 'read' | 'preview' | 'commit' | 'replay' | 'decide' | 'control'

/** Each class has its own room and its own chains, so that a flood of one cannot push out another. */
export const RETENTION_CLASSES = ['writes', 'requests', 'unmasked', 'reads'] as const
export type RetentionClass = (typeof RETENTION_CLASSES)[number]

/** What becomes known while a call runs. */
export interface AuditNotes {
  phase: Phase
  summary: string
  domain?: string
  tool?: string
  resource?: string
  version?: string
  risk?: Risk
  args?: Json
  subject?: string
  /** The row is in their trails too, as a compensation is in its order's. */
  other_subjects?: string[]
  operation_id?: string
  /** The state in which the call left the operation. */
  status?: string
  /** This call handed the write to the backend. */
  sent?: true
  /** The write succeeded after a person had settled it as failed. */
  contradicted?: true
  confirmation?: string
  approver?: string
  /** Where policy asks for two approvers. */
  first_approver?: string
  /** Who answers for the unattended agent that called, or whose operation it is. */
  owner?: string
  unmasked?: true
  conversation_id?: string
  /** The row stands for this many refusals with the same user and code, which are only in the log. */
  count?: number
  /** Gaps in the audit that this person has accepted. */
  acknowledged?: Gap[]
  /** Rebuilt from the operation's own events: the call's row was lost in a crash, or no call made the change. */
  recovered?: true
}

export interface AuditEntry extends AuditNotes {
  call_id: string
  trace_id: string
  user_id: string | null
  /** Who was signed in as that user. */
  impersonator?: string
  tenant: string | null
  client_id: string | null
  result: 'ok' | ErrorKind
  error_code?: string
  latency_ms: number
}

export interface AuditRow extends AuditEntry {
  /** Sorts by time, then by chain and position. */
  id: string
  ts: string
  /** The row before it in its chain. */
  previous?: Link
  /** A keyed hash of everything else. */
  hash: string
}

export interface Link {
  id: string
  hash: string
}

/** Rows that are missing from a chain. */
export interface Gap {
  retention: RetentionClass
  /** The newest missing row. */
  id: string
  /** The last row before them that is there. */
  after?: string
}

/** Asking and withdrawing cost a person nothing, so those rows must not share their room with writes. */
export function retentionOfChange({ status, sent }: AuditNotes): RetentionClass {
  return !sent && ['pending_approval', 'withdrawn', 'expired'].includes(status ?? '') ? 'requests' : 'writes'
}

export function chainOf(rowId: string): string {
  return rowId.split('-')[1] ?? ''
}

/** What a search can ask for, from the most to the least selective. */
export const SEARCHABLE = ['trace_id', 'operation_id', 'subject', 'user_id', 'tool', 'client_id'] as const

/** The values by which a search for this field finds the row. */
export function searchValuesOf(row: AuditRow, field: (typeof SEARCHABLE)[number]): string[] {
  const values = field === 'subject' ? [row.subject, row.other_subjects].flat() : [row[field]]
  return values.filter((value): value is string => Boolean(value))
}

/** A time that sorts as text. */
export function sortableTime(ms: number): string {
  return Math.max(0, Math.ceil(ms)).toString(16).padStart(12, '0')
}

export function withShownSubjects(entry: AuditEntry): AuditEntry {
  const { subject, other_subjects: others } = entry
  if (!others && (!subject || subject === shownKey(subject))) return entry
  return {
    ...entry,
    subject: subject && shownKey(subject),
    ...(others && { other_subjects: others.map(shownKey) }),
  }
}
