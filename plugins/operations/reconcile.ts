import { isSameSubject } from '../core/call.js'
import type { Payout } from '../core/delivery.js'
import type { LedgerEntry } from '../store/operation-store.js'
import type { Operation } from '../store/operation.js'
import { isBatch, itemsInDoubt, type BatchOperation } from './batch/progress.js'
import type { OperationContext } from './context.js'
import { isInDoubt } from './doubt.js'
import { inquire } from './inquiry.js'
import { say } from './messages.js'
import { isNewTo, promisedIn } from './payouts.js'
import { hasNewPayment, isNewSuccess, isOverruled, settle, type Verdict } from './verdict.js'

/** Each costs the backend a request or two, within the caller's deadline. */
const MAX_SETTLED_AT_ONCE = 5

/** Asks the backend, as the caller, what became of an operation that is in doubt. Any other is returned as it is. */
export async function reconcile(context: OperationContext, operation: Operation): Promise<Operation> {
  return isInDoubt(operation) || operation.batch ? askAgain(context, operation) : operation
}

/** The same, and also for a payment that is done: the backend may list it as failed by now. */
export async function askAgain(
  context: OperationContext,
  operation: Operation,
  onFailure?: (error: unknown) => void,
): Promise<Operation> {
  if (isBatch(operation)) return askAboutItems(context, operation, onFailure)
  const tool = context.catalog.tools.get(operation.tool)
  const isListedAsDone = operation.status === 'done' && operation.payment?.entries && !operation.resolver
  if (!(isInDoubt(operation) || isListedAsDone) || !tool || tool.kind === 'read') return operation
  const askedAt = context.config.clock()
  const verdict = await inquire(context, tool, operation, onFailure)
  // Long after a refusal, a new payment is far more likely another write's. Saving it would also count this one again.
  const isOldFailure =
    verdict.status === 'failed' &&
    operation.status === 'failed' &&
    askedAt > operation.since + context.config.ms.budget_window
  if (!isNews(verdict, operation) || (isOldFailure && !verdict.payment?.paid)) return operation

  return context.operations.change(operation.id, async (current, tx) => {
    // A resend may have started since the backend was asked, and may yet succeed.
    const isSameQuestion = current.events.length === operation.events.length
    if (!isSameQuestion && !(isNewSuccess(verdict, current) && isNews(verdict, current))) return current
    // Two operations that are reconciled together must not take the same payment for their own.
    const ledger = await tx.store.ledger({ subject: current.subject })
    if (ledger.some((entry) => entry.id !== current.id && sharesPayout(entry, verdict, askedAt)))
      return current
    const isOnlyPayment = verdict.status === current.status && !isNewlyRefused(verdict, current)
    const detail = isOnlyPayment ? say.paymentsChanged : verdict.detail
    return tx.save(settle(context, current, { ...verdict, detail }))
  })
}

/** As many as fit in a third of the deadline. Those that it settles are not asked about again. */
async function askAboutItems(
  context: OperationContext,
  operation: BatchOperation,
  onFailure?: (error: unknown) => void,
): Promise<Operation> {
  const { operations, config } = context
  const ids = itemsInDoubt(operation)
  const stopAt = performance.now() + config.ms.call / 3
  for (const id of ids) {
    const item = performance.now() < stopAt && (await operations.get(id))
    if (item) await askAgain(context, item, onFailure)
  }
  return (ids.length > 0 && (await operations.get(operation.id))) || operation
}

function isNews(verdict: Verdict, operation: Operation): boolean {
  // A person who settled it as done could not know what would become of its promise.
  const isPromised = operation.status === 'done' && promisedIn(operation.payment) > 0
  if (!isPromised && isOverruled(verdict.status, operation)) return false
  return (
    verdict.status !== operation.status ||
    hasNewPayment(verdict, operation) ||
    isNewlyRefused(verdict, operation)
  )
}

/** It stays unknown, but sending it again would only repeat the refusal. */
function isNewlyRefused({ observed }: Verdict, operation: Operation): boolean {
  return observed === 'changed' && operation.observed !== 'changed'
}

function sharesPayout({ since, payouts = {} }: LedgerEntry, { payment }: Verdict, askedAt: number): boolean {
  return since > askedAt && Boolean(payment?.entries?.some(({ id }) => id in payouts))
}

/** Corrects the settled operations that the subject's payouts, by their keys, show to be wrong. */
export async function correctByKeys(
  context: OperationContext,
  subject: string,
  payouts: Payout[],
): Promise<void> {
  for (const payout of payouts.filter(({ key }) => key).slice(-MAX_SETTLED_AT_ONCE)) {
    const operation = await context.operations.get(String(payout.key))
    const isSettled = operation?.status === 'done' || operation?.status === 'failed'
    if (isSettled && isSameSubject(operation.subject, subject) && isNewTo(operation, payout))
      await askAgain(context, operation)
  }
}

/** Brings a subject's ledger up to date with the backend, and gives it. */
export async function settleEarlierWrites(
  context: OperationContext,
  subject: string,
): Promise<LedgerEntry[]> {
  const { operations } = context
  // What the admin UI gave during an outage counts from the first write after it. A background job logs a failure.
  await context.unsavedReleases.save().catch(() => {})
  const entries = await operations.ledger({ subject })
  const own = entries.filter(({ isForeign }) => !isForeign)
  const awaited = own.filter((entry) => entry.status === 'accepted' || entry.unseen || entry.isInDoubt)
  const pending = own.filter(({ status }) => status === 'pending_approval')
  const lostAt = (pending.length > 0 && (await operations.lastLoss())) || 0
  const voided = pending.filter(({ since }) => since < lostAt)
  if (awaited.length + voided.length === 0) return entries

  for (const { id } of voided) await operations.change(id, (operation, tx) => tx.save(operation))
  for (const { id } of awaited.slice(-MAX_SETTLED_AT_ONCE)) {
    const operation = await operations.get(id)
    if (operation && isSameSubject(operation.subject, subject)) await reconcile(context, operation)
  }
  return operations.ledger({ subject })
}
