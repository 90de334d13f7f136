import { formatMoney } from '../../../schemas/money.js'
import { isRecord } from '../../../schemas/shape.js'
import { parseSubjectKey } from '../../core/call.js'
import type { Person } from '../../core/config/notices.js'
import type { Message, Wording } from '../../core/messages/message.js'
import { cut } from '../../core/views/free-text.js'
import { scrubArguments } from '../../core/views/scrub.js'
import { moneyOf } from '../../gate/governance/spend.js'
import { approvalUrl } from '../../operations/approval-url.js'
import { hasStarted, isBatch } from '../../operations/batch/progress.js'
import { differencesIn } from '../../operations/differences.js'
import { awaitsPayout } from '../../operations/doubt.js'
import { say as sayOfOperation } from '../../operations/messages.js'
import { outcomeMessage } from '../../operations/outcome-message.js'
import { whyNotDecider } from '../../operations/policy/approvers.js'
import { decisionNoteOf } from '../../operations/response.js'
import { formerApproverOf } from '../../operations/staff-changes.js'
import { impersonatorsOf, routedTo, type Operation } from '../../store/operation.js'
import { pauseOfBatch, progressOfBatch, sizeOfBatch } from './batch-lines.js'
import { say } from './messages.js'
import { onCall, operatorsOf, type Audience, type Item, type News, type NewsContext } from './news.js'
import type { Writer } from './writer.js'

type Lines = (Wording | false | undefined)[]

const MAX_ID = 60
const MAX_TYPED = 200
const MAX_FIELDS = 5
/** The arguments in which tools take the requester's own words. */
const REASONS = ['reason', 'remark', 'note']

/** Undefined if it is no longer true. */
export function operationNews(item: Item, operation: Operation, context: NewsContext): News | undefined {
  const news = newsOfType(item, operation, context)
  return news && { ...news, tool: operation.tool, url: approvalUrl(operation.id, context.config) }
}

function newsOfType(item: Item, operation: Operation, context: NewsContext): News | undefined {
  const { status, events } = operation
  switch (item.type) {
    case 'operation.outcome':
      return events.slice(item.event).every((event) => event.status === status)
        ? outcome(operation, item)
        : undefined
    case 'operation.unknown':
      return status === 'unknown' ? doubt(operation, say.unknown, say.doNotRepeat, context) : undefined
    case 'operation.contradicted':
      return status === 'done' || status === 'accepted'
        ? doubt(operation, say.contradicted, say.checkForRepeat, context)
        : undefined
    default:
      // A later step, such as a first approval, has entries of its own.
      return status === 'pending_approval' && item.event === events.length - 1
        ? request(operation, item, context)
        : undefined
  }
}

function request(operation: Operation, { type }: Item, context: NewsContext): News {
  const { routing, firstApproval, approvalReasons, expiresAt } = operation
  const routed = routedTo(operation, context.config.clock())
  const passedFrom = type === 'approval.escalated' ? routing?.to : undefined
  const deciders = decidersOf(operation, context)
  const pause = hasStarted(operation) && [pauseOfBatch(operation), ...progressOfBatch(operation)]
  const title = pause ? say.batchPaused : type === 'approval.reminder' ? say.reminder : say.requested
  // The reasons hold the totals of the time when it was asked for.
  const isFresh = type === 'approval.requested' && !firstApproval && !pause
  return {
    topic: 'requests',
    audience: {
      roles: deciders.roles,
      userIds: routed,
      includes: (person) => deciders.includes(person) && !passedFrom?.includes(person.userId),
    },
    write: async (writer) => ({
      title: title(headline(operation, writer)),
      lines: [
        await askedBy(operation, writer),
        ...(pause || []),
        ...termsOf(operation, writer, context),
        ...(isFresh ? approvalReasons : []),
        await approvedOnce(operation, writer, context),
        routed &&
          routing &&
          say.routed({ users: await writer.names(...routed), time: writer.time(routing.until) }),
        passedFrom && say.passedOn({ users: await writer.names(...passedFrom) }),
        say.expires({ time: writer.time(expiresAt) }),
      ],
    }),
  }
}

function decidersOf(operation: Operation, context: NewsContext): Required<Omit<Audience, 'userIds'>> {
  const { tenant, firstApproval } = operation
  const tool = context.catalog.tools.get(operation.tool)
  const operators = operatorsOf(context)
  const mayDecide = ({ userId, roles, scopes = tool?.scope ? [tool.scope] : [] }: Person): boolean =>
    !whyNotDecider({ userId, tenant, roles, scopes, clientId: '' }, operation, tool, operators)
  return {
    roles: tool?.kind === 'write' && tool.spec.approvers?.length ? tool.spec.approvers : operators,
    includes: (person) => mayDecide(person) && person.userId !== firstApproval?.by,
  }
}

function doubt(operation: Operation, title: typeof say.unknown, advice: Message, context: NewsContext): News {
  return {
    topic: 'doubts',
    audience: onCall(context),
    write: async (writer) => ({
      title: title(headline(operation, writer)),
      lines: [await askedBy(operation, writer), advice],
    }),
  }
}

function outcome(operation: Operation, { event }: Item): News | undefined {
  const { status, userId, approver, firstApproval, resolver, events } = operation
  if (status === 'preview' || status === 'pending_approval' || status === 'running' || status === 'withdrawn')
    return undefined
  const { by, detail } = events[event] ?? {}
  const details: Record<typeof status, () => Lines> = {
    done: () => [
      ...differencesIn(operation).map(sayOfOperation.differs),
      awaitsPayout(operation) && sayOfOperation.mayStillPay,
    ],
    accepted: () => [say.mayStillFail],
    failed: () => [outcomeMessage(operation)],
    unknown: () => [say.doNotRepeat],
    rejected: () => [],
    expired: () => [detail],
    stale: () => [detail],
  }
  const approvers = approver && [...(firstApproval ? [firstApproval.by] : []), approver]
  const note = decisionNoteOf(operation)
  const progress = hasStarted(operation) && progressOfBatch(operation)
  const title = !progress ? say[status] : status === 'done' ? say.batchFinished : say.batchStopped
  return {
    topic: 'outcomes',
    audience: { roles: [], userIds: [userId] },
    write: async (writer) => ({
      title: title(headline(operation, writer)),
      lines: [
        approvers && say.approvedBy({ user: await writer.names(...approvers) }),
        status === 'rejected' && by && say.rejectedBy({ user: await writer.names(by) }),
        status === 'done' && resolver && say.settledBy({ user: await writer.names(resolver) }),
        note && typed('note', note, writer),
        ...details[status](),
        ...(progress || []),
      ],
    }),
  }
}

function headline(operation: Operation, { label, text }: Writer): { write: Message } {
  if (isBatch(operation))
    return { write: say.pair({ first: label(operation.tool), second: sizeOfBatch(operation) }) }
  const { type, id } = parseSubjectKey(operation.subject)
  const write = say.write({ tool: label(operation.tool), type: text(type), id: cut(id, MAX_ID) })
  const amount = amountOf(operation)
  return { write: amount ? say.pair({ first: write, second: amount }) : write }
}

function amountOf(operation: Operation): string | undefined {
  const { charge } = operation
  if (charge?.currency && 'to' in charge) {
    const { currency, from, to } = charge
    return [from, to].map((minor) => formatMoney({ minor, currency })).join(' → ')
  }
  const money = moneyOf(operation)
  return money?.minor ? formatMoney(money) : undefined
}

async function askedBy(operation: Operation, { names }: Writer): Promise<Message> {
  const user = await names(operation.userId)
  const others = impersonatorsOf(operation)
  return others.length > 0
    ? say.askedByImpersonator({ user, impersonator: await names(...others) })
    : say.askedBy({ user })
}

/** The approval of someone who has been switched off, banned or demoted no longer counts. */
async function approvedOnce(
  operation: Operation,
  { names }: Writer,
  context: NewsContext,
): Promise<Message | undefined> {
  const { firstApproval, tenant } = operation
  // A host that cannot say costs the notice only this line.
  if (!firstApproval || (await formerApproverOf(context, operation).catch(() => true))) return undefined
  if ((await context.overrides.recent(tenant)).hasSwitchedOff('disabled_users', firstApproval.by))
    return undefined
  return say.approvedOnce({ user: await names(firstApproval.by) })
}

/** Its choices, its counts, and its reason as the preview masked it. The rest is left to the console. */
function termsOf({ tool, args, preview = {} }: Operation, writer: Writer, { catalog }: NewsContext): Lines {
  const input = catalog.tools.get(tool)?.input
  const fields = Object.entries(input ? scrubArguments(args, input) : {}).flatMap(([name, value]) => {
    const isChoice = typeof value === 'string' && input?.properties?.[name]?.enum
    if (!isChoice && typeof value !== 'number') return []
    return `${writer.label(name)}: ${isChoice ? writer.label(value) : String(value)}`
  })
  const shown = { ...(isRecord(preview.other_arguments) && preview.other_arguments), ...preview }
  const reasons = REASONS.map((name) => {
    const value = name in args ? shown[name] : undefined
    return isRecord(value) && typeof value.text === 'string' && typed(name, value.text, writer)
  })
  return [...reasons, ...fields.slice(0, MAX_FIELDS)]
}

export function typed(name: string, text: string, { label }: Writer): Message {
  return say.typed({ name: label(name), text: cut(text, MAX_TYPED) })
}
