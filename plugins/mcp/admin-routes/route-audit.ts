// The audit rows of one admin request.
import type { FastifyReply, FastifyRequest } from 'fastify'
import { isRecord, mapValues, type Json } from '../../../schemas/shape.js'
import { withoutFreeText } from '../../audit/free-text.js'
import { RequestAudit } from '../../audit/request-audit.js'
import { isAnswer } from '../../backend/failures.js'
import type { Call } from '../../core/call.js'
import { hashOfId, idIn, idsIn } from '../../core/personal-id.js'
import { asRefusal, NotSent, Refusal } from '../../core/refusal.js'
import { scrubArguments } from '../../core/views/scrub.js'
import type { Suite } from '../suite.js'
import { say } from './messages.js'

const SUBJECTS_PER_ROW = 50

export function openAudit(
  suite: Suite,
  { method, routeOptions, params, body, log }: FastifyRequest,
  { principal, traceId }: Pick<Call, 'principal' | 'traceId'>,
  record: object | undefined,
): RequestAudit {
  const audit = new RequestAudit(suite.auditLog, log, traceId, {
    phase: method === 'GET' || method === 'HEAD' ? 'read' : 'commit',
    summary: say.done.text,
    // The pattern, as the URL itself may hold a personal id.
    resource: `${method} ${routeOptions.url}`,
    args: argumentsIn(body, [record, params, body], suite),
  })
  audit.principal = principal
  audit.records.push(record, body)
  return audit
}

/** A write on very many subjects leaves several rows, so that a search for any of them finds it. */
export function closeAudit(audit: RequestAudit, subjects: string[], refusal?: Refusal): void {
  // Refusals cost a person nothing, so they must not push writes out of the audit.
  const changedState = audit.notes.phase === 'commit' && (!refusal || mayHaveWritten(refusal))
  for (let start = 0; start === 0 || start < subjects.length; start += SUBJECTS_PER_ROW) {
    const [subject, ...others] = subjects.slice(start, start + SUBJECTS_PER_ROW)
    const row = Object.assign(start === 0 ? audit : audit.followUp(), { refusal, changedState })
    row.note({ subject, other_subjects: others.length > 0 ? others : undefined })
    row.end()
  }
}

export function mayHaveWritten(refusal: Refusal): boolean {
  return !(refusal instanceof NotSent || isAnswer(refusal))
}

/** A host's handler refuses in its own way: with an error that has a status, or with a reply. */
export function failureOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error
  return (isRecord(error) && failureByStatus({ statusCode: Number(error.statusCode) })) || asRefusal(error)
}

export function failureByStatus({
  statusCode: status,
}: Pick<FastifyReply, 'statusCode'>): Refusal | undefined {
  if (!(status >= 400)) return undefined
  return new Refusal(status < 500 ? 'rejected' : 'unavailable', `HTTP_${status}`, say.answered({ status }))
}

/** A route's schema does not say what is personal. So ids and amounts are kept, and free text is not. */
function argumentsIn(
  body: unknown,
  records: unknown[],
  { catalog: { personalIds }, signer }: Pick<Suite, 'catalog' | 'signer'>,
): Json {
  const isPlain = isRecord(body) && !ArrayBuffer.isView(body)
  const kept = withoutFreeText(scrubArguments(isPlain ? body : {}, {}))
  // A route may call the field otherwise than the tools do. A number elsewhere may be an amount.
  const known = new Set(idsIn(records, [...personalIds]))
  const isPersonal = (name: string, value: unknown): boolean =>
    personalIds.has(name) || (known.has(String(value)) && (typeof value === 'string' || /ids?$/i.test(name)))
  const shown = (name: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => shown(name, each))
    if (isRecord(value)) return mapValues(value, (each, key) => shown(key, each))
    const id = isPersonal(name, value) && idIn(value)
    return id ? hashOfId(signer, id) : value
  }
  return shown('', kept) as Json
}
