// Keeps an admin route and the tools from writing to one subject together, and puts the route's write in the audit.
import type { FastifyReply, FastifyRequest } from 'fastify'
import { inIsoUnits } from '../../../schemas/money.js'
import type { Money } from '../../../schemas/vocabulary.js'
import { toolCallOf } from '../../backend/host-routes/in-process.js'
import type { Call, Principal, Subject } from '../../core/call.js'
import { digest } from '../../core/signer.js'
import { randomHex, traceIdIn } from '../../core/trace.js'
import { principalOf, type Session } from '../../identity/rest-calls.js'
import { tokenOf } from '../../identity/tokens.js'
import { isSender, refusalOf, type LockedSubject } from '../../operations/admin-lock.js'
import type { Gift } from '../../operations/gifts.js'
import { suiteOf } from '../decorator.js'
import type { Suite } from '../suite.js'
import { say } from './messages.js'
import { closeAudit, failureByStatus, failureOf, mayHaveWritten, openAudit } from './route-audit.js'
import { RouteLock } from './route-lock.js'
import { keysOfSubject } from './subject-keys.js'

type GuardedSubject = Subject & {
  /** What the write gives that the backend will not list as a payout of this subject. It counts towards its total. */
  gets?: Money
}

export interface GuardedWrite {
  /** The person signed in: what `authorize` gives, a call from `callOf`, or just their id and tenant. */
  by: {
    principal: Pick<Principal, 'userId'> & Partial<Session['principal']>
    token?: string
    traceId?: string
  }
  /** As the tools name it. A refusal names the operation in the way, so check first that the person may see it. */
  subject?: GuardedSubject | GuardedSubject[]
  /**
   * A `change` is refused while a tool's write is running or unknown. A `payment`, the default, is also refused
   * while another payment is accepted or on its way. With `none`, as for a note, it is never refused.
   */
  lock?: 'payment' | 'change' | 'none'
  /** What the route has loaded. The audit masks the names in it, and a personal id is recognised by its field. */
  record?: object
  /** Goes ahead with the subjects that are free, and gives `work` the others. */
  skipsLocked?: boolean
}

/** Runs `work` and gives its result or its error. Without the core plugin, it does only that. */
export type GuardRoute = <T>(reply: FastifyReply, write: GuardedWrite, work: Work<T>) => Promise<T>

type Work<T> = (skipped: Subject[]) => T | Promise<T>

/** What a domain's options say about its ids. */
interface DomainIds {
  name: string
  personal: string[]
}

export const guardRoute: GuardRoute = routeGuard()

export function routeGuard(domain?: DomainIds): GuardRoute {
  return async (reply, write, work) => {
    const suite = suiteOf(reply.server)
    // A tool that calls the route has the lock and an audit row already.
    if (!suite || toolCallOf(reply.request)) return work([])
    return suite.inFlight.track(undefined, guard(suite, reply, { ...write, domain }, work))
  }
}

async function guard<T>(
  suite: Suite,
  reply: FastifyReply,
  write: GuardedWrite & { domain?: DomainIds },
  work: Work<T>,
): Promise<T> {
  const { lock: kind = 'payment', skipsLocked, domain } = write
  const { request } = reply
  const caller = callerOf(suite, request, write)
  const sentKey = request.headers['idempotency-key']?.toString()
  // A retry has the same key, so what it gives counts once.
  const giftId = `ui_${digest(JSON.stringify([caller.principal.userId, request.url, sentKey || randomHex()]))}`
  const subjects = subjectsOf(suite, request, write, caller.principal).map((subject) => ({
    ...subject,
    gift: giftOf(giftId, subject.given.gets),
  }))
  const audit = openAudit(suite, request, caller, write.record)
  audit.note({ domain: domain?.name })
  const lock = new RouteLock(suite, audit, {
    id: `ui_${randomHex().slice(8)}`,
    // Tools wait even for a `none`, if they have to count what it gives.
    subjects: kind === 'none' ? subjects.filter(({ gift }) => gift) : subjects,
    byHand: { pays: kind === 'payment', key: sentKey && digest(sentKey) },
    leaseMs: suite.config.ms.lease,
    skipsLocked,
    isNeverRefused: kind === 'none',
  })

  const conflicts = await lock.take(caller).catch((error: unknown) => {
    closeAudit(
      audit,
      subjects.map(({ key }) => key),
      failureOf(error),
    )
    throw error
  })
  if (conflicts.some(({ holder }) => isSender(holder, lock.terms))) return work([])
  const [conflict] = conflicts
  if (conflict && !skipsLocked) {
    const refusal = refusalOf(conflict)
    closeAudit(audit, [conflict.subject], refusal)
    throw refusal
  }
  for (const each of conflicts) closeAudit(audit.followUp(), [each.subject], refusalOf(each))
  const skipped = subjects.filter(({ key }) => conflicts.some(({ subject }) => subject === key))
  if (lock.isSkipped) audit.note({ summary: say.doneWithoutLock.text })

  const [outcome] = await Promise.allSettled([(async () => work(skipped.map(({ given }) => given)))()])
  const failure = outcome.status === 'rejected' ? failureOf(outcome.reason) : failureByStatus(reply)
  const written = subjects.filter((each) => !skipped.includes(each)).map(({ key }) => key)
  if (written.length > 0 || skipped.length === 0) closeAudit(audit, written, failure)
  await lock.release(failure ? (mayHaveWritten(failure) ? 'unknown' : 'refused') : 'done')
  if (outcome.status === 'rejected') throw outcome.reason
  return outcome.value
}

/** An amount that is no positive whole number would spoil the total, and must not stop the route. */
function giftOf(id: string, money: Money | undefined): Gift | undefined {
  if (!money?.currency || !Number.isSafeInteger(money.minor) || money.minor <= 0) return undefined
  const { minor: amount, currency } = inIsoUnits(money)
  return { id: `${id}/${amount}`, amount, currency }
}

function callerOf(
  { config }: Suite,
  { headers }: FastifyRequest,
  { by }: GuardedWrite,
): Pick<Call, 'principal' | 'traceId'> {
  const { userId, roles = [], scopes = [], clientId = 'admin-ui' } = by.principal
  const principal = { ...by.principal, userId: String(userId), roles, scopes, clientId }
  return {
    principal: principalOf({ principal, token: tokenOf(by.principal) ?? by.token }, config.tenant),
    traceId: by.traceId ?? traceIdIn(headers.traceparent) ?? randomHex(),
  }
}

function subjectsOf(
  { catalog, signer }: Suite,
  { params, body }: FastifyRequest,
  { subject = [], record, domain }: GuardedWrite & { domain?: DomainIds },
  principal: Principal,
): (LockedSubject & { given: GuardedSubject })[] {
  const personal = domain?.personal ?? [...catalog.personalIds]
  const named = [subject].flat().map((given) => {
    const keys = keysOfSubject(given, principal, { signer, personal, records: [record, params, body] })
    // A host's own route has no domain. If none has the subject's name, any may own it.
    const areShared =
      catalog.sharesIds.get(domain?.name ?? given.type) ?? [...catalog.sharesIds.values()].includes(true)
    return [keys.key, { ...keys, given, isShared: areShared && !given.tenant }] as const
  })
  return [...new Map(named).values()]
}
