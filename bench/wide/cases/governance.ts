// Each route of the governance API. A name starts with its route.
import assert from 'node:assert/strict'
import { sortableTime } from '../../../plugins/core/audit-row.js'
import type { Operation } from '../../../plugins/store/operation.js'
import { employee, rulesOf, SCOPES, TENANT } from '../company.js'
import {
  ADMIN,
  AMOUNTS,
  AUDITOR,
  LEAD,
  refundOf,
  STAFF,
  type Answer,
  type Case,
  type Stage,
} from '../stage.js'

type Check = (answer: Answer, size: number) => boolean

const hasItems: Check = ({ items }) => items.length > 0
const isEmpty: Check = ({ items }) => items.length === 0
const hasStatus =
  (expected: string): Check =>
  ({ status }) =>
    status === expected
/** The tenant has eight in ten of the operations. */
const isMostOfAll = (count: number, size: number): boolean => count > size / 2
const hasManyLines: Check = (text: string, size) => isMostOfAll(text.split('\n').length, size)

const NAME = encodeURIComponent(employee(STAFF).name)
const wholeHistory = ({ setting }: Stage): string => new Date(Date.now() - setting.history.spanMs).toJSON()

/** `prepare` gives the request, and its body if it has one. */
function asking(
  user: string,
  prepare: string | ((stage: Stage) => Promise<[string, object?]> | [string, object?]),
  isRight: Check,
): Case {
  return async (stage, timed) => {
    const [request, body] = typeof prepare === 'string' ? [prepare] : await prepare(stage)
    const answer = await timed(() => stage.ask(user, request, body))
    assert(isRight(answer, stage.setting.history.size), JSON.stringify(answer).slice(0, 500))
  }
}

/** A case for `/operations/:id` and what follows it. */
function about(
  make: (stage: Stage) => Promise<string>,
  [user, request, body]: [string, string, object?],
  isRight: Check,
): Record<string, Case> {
  return {
    [request]: asking(user, async (stage) => [request.replace(':id', await make(stage)), body], isRight),
  }
}

function plain(user: string, request: string, isRight: Check, body?: object): Record<string, Case> {
  return { [`${request} as ${user.split('-')[0]}`]: asking(user, () => [request, body], isRight) }
}

/** One from the middle of the history. */
async function oldOperation({ setting: { history } }: Stage): Promise<Operation> {
  const cursor = sortableTime(Date.now() - history.spanMs / 2)
  const query = { status: 'done', cursor, limit: 1, skipsTotal: true } as const
  const [operation] = (await history.store.operations.list({ tenant: TENANT }, query)).items
  assert(operation)
  return operation
}

function findingOld(
  request: string,
  valueOf: (operation: Operation) => unknown,
  isRight = hasItems,
): Record<string, Case> {
  const prepare = async (stage: Stage): Promise<[string]> => [
    request.replace(/<.*>/, String(valueOf(await oldOperation(stage)))),
  ]
  return { [request]: asking(AUDITOR, prepare, isRight) }
}

const orderOf = ({ args }: Operation): unknown => args.order_no
/** A search that reads a bounded number of items may have to be asked again. */
const hasItemsOrMore: Check = ({ items, next_cursor }) => items.length > 0 || next_cursor !== undefined
const [pending, unknown, done] = (['pending', 'unknown', 'done'] as const).map(
  (kind) => (stage: Stage) => stage[kind](),
) as [Make, Make, Make]
type Make = (stage: Stage) => Promise<string>
const awaitingRequester: Make = async (stage) =>
  stage.write(
    'order_refund',
    refundOf(AMOUNTS.withinLimit),
    'pending_approval',
    await stage.token({ client_id: 'chat' }),
  )
const note = 'Checked in the books'
let versions = 0

export const GOVERNANCE_CASES: Record<string, Case> = {
  ...plain(LEAD, 'GET /overview', (answer, size) => answer.pending_approval.count > size / 100),
  ...plain(AUDITOR, 'GET /overview', (answer) => answer.unknown.count > 0 && answer.spend.length > 0),
  ...plain(STAFF, 'GET /catalog', ({ domains }) => domains.length > 0),

  ...plain(AUDITOR, 'GET /operations?limit=200', ({ items }) => items.length === 200),
  ...plain(LEAD, 'GET /operations?status=pending_approval', hasItems),
  ...plain(LEAD, 'GET /operations?status=unknown', hasItems),
  ...plain(LEAD, 'GET /operations?review=open', hasItems),
  ...plain(LEAD, 'GET /operations?q=late', hasItems),
  ...plain(AUDITOR, 'GET /operations?q=nowhere', isEmpty),
  ...plain(AUDITOR, `GET /operations?user_id=${NAME}`, hasItemsOrMore),
  ...findingOld('GET /operations?subject=<order>', orderOf, hasItemsOrMore),
  ...about(pending, [LEAD, 'GET /operations/:id'], hasStatus('pending_approval')),
  ...about(pending, [LEAD, 'GET /operations/:id/present'], ({ is_unchanged }) => is_unchanged),
  ...about(pending, [LEAD, 'GET /operations/:id/related'], ({ waiting }) => waiting.total === 0),
  ...about(
    pending,
    [LEAD, 'POST /operations/:id/reveal', {}],
    ({ preview }) => preview.buyer === 'Alice Example',
  ),
  ...about(pending, [LEAD, 'POST /operations/:id/approve', {}], hasStatus('done')),
  ...about(pending, [LEAD, 'POST /operations/:id/reject', { note }], hasStatus('rejected')),
  ...about(pending, [STAFF, 'POST /operations/:id/withdraw', {}], hasStatus('withdrawn')),
  ...about(awaitingRequester, [STAFF, 'POST /operations/:id/confirm', {}], hasStatus('done')),
  ...about(
    unknown,
    [LEAD, 'POST /operations/:id/reconcile', {}],
    (answer) => answer.status === 'unknown' && !answer.backend_problem,
  ),
  ...about(unknown, [LEAD, 'POST /operations/:id/resolve', { outcome: 'done', note }], hasStatus('done')),
  ...about(
    done,
    [LEAD, 'POST /operations/:id/review', { verdict: 'signed_off' }],
    ({ review }) => review.verdict === 'signed_off',
  ),

  ...plain(AUDITOR, 'GET /audit?limit=200', ({ items }) => items.length === 200),
  ...plain(AUDITOR, `GET /audit?q=${NAME}`, hasItems),
  ...plain(AUDITOR, 'GET /audit?q=nowhere', isEmpty),
  ...plain(AUDITOR, 'GET /audit?user_id=nobody', isEmpty),
  ...plain(AUDITOR, 'GET /audit?result=refused', hasItemsOrMore),
  ...findingOld('GET /audit?q=<order>', orderOf),
  ...findingOld('GET /audit?trace_id=<trace>', ({ events }) => events.at(-1)?.trace_id),
  ...plain(AUDITOR, 'GET /audit/export?format=jsonl', hasManyLines),
  ...plain(AUDITOR, 'GET /audit/export?format=csv', hasManyLines),
  ...plain(ADMIN, 'POST /audit/verify', ({ ok, rows_checked }, size) => ok && rows_checked > size, {}),
  'POST /audit/acknowledge': asking(
    ADMIN,
    () => {
      // The log names a row that the store does not have.
      const id = `${sortableTime(Date.now())}-000000000000-000000000`
      return [
        'POST /audit/acknowledge',
        { ids: [id], note, checkpoints: [{ retention: 'writes', id, hash: 'lost' }] },
      ]
    },
    ({ acknowledged }) => acknowledged.length === 1,
  ),

  'GET /reports/spend, all history': asking(
    AUDITOR,
    (stage) => [`GET /reports/spend?from=${wholeHistory(stage)}`],
    ({ by_user }) => by_user.length > 0,
  ),
  'GET /reports/spend, all history as CSV': asking(
    AUDITOR,
    (stage) => [`GET /reports/spend?format=csv&from=${wholeHistory(stage)}`],
    hasManyLines,
  ),
  'POST /controls/simulate, all history': asking(
    AUDITOR,
    (stage) => [
      'POST /controls/simulate',
      { from: wholeHistory(stage), policy: { order_refund: { rules: rulesOf(20, 100) } } },
    ],
    ({ replayed, newly_approved }, size) => replayed > size / 10 && newly_approved.count > 0,
  ),

  'PATCH /controls': asking(
    ADMIN,
    () => ['PATCH /controls', { disabled_clients: [`retired-${++versions}`], note }],
    ({ version }) => version > 0,
  ),
  ...plain(AUDITOR, 'GET /controls', ({ allowances }) => allowances.length > 0),
  ...plain(ADMIN, 'GET /controls/history', hasItems),
  ...plain(ADMIN, 'POST /controls/rollback', ({ version }) => version > 1, { to_version: 1 }),

  ...plain(AUDITOR, 'GET /directory?party=user&q=ann', hasItems),
  ...plain(ADMIN, 'GET /connections', hasItems),
  ...plain(ADMIN, 'GET /connections?q=nowhere', isEmpty),
  'POST /connections/revoke': asking(
    ADMIN,
    async ({ oauth }) => {
      const { client_id } = await oauth.connect('staff-4', { scope: SCOPES })
      return ['POST /connections/revoke', { user_id: 'staff-4', client_id }]
    },
    ({ revoked }) => revoked === 1,
  ),
}
