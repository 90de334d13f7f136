import Type from 'typebox'
import { addQuantities, defineWrite, Refusal, type ToolSpec } from '../../../index.js'
import { valueAdded, valueRemoved } from '../item-values.js'
import {
  balanceOn,
  BalanceView,
  balanceView,
  collectionView,
  expectedOf,
  ItemsResult,
  LineViews,
  lineViews,
  loadItems,
  NamedLines,
  previewedLines,
  refundOfItems,
  resultOf,
  spendOf,
  termsOf,
} from '../item-writes.js'
import type { LoadedOrder, Orders } from '../backend.js'
import { chargedCents, plannedCharge } from '../charges.js'
import { methodFacts } from '../destination.js'
import { orderFacts } from '../facts.js'
import { say } from '../messages.js'
import { methodArgument } from '../payment-methods.js'
import { payoutsOf, withRefundOf } from '../refunds.js'
import { forSeniors } from '../roles.js'
import { Lines, NewLines } from '../requests.js'
import { Note, OrderNo } from '../schemas.js'
import { assertAllowed, holdReasons, subjectOf } from '../views.js'

const ANY_CHANGE = {
  does: 'Removes, adds or swaps items of an order that has not shipped, and works out the difference.',
  useWhen: 'the buyer wants fewer, more or other items. To swap, give both remove and add.',
}
const ONLY_REMOVING = {
  does: 'Removes items of an order that has not shipped, and works out the difference. It cannot add any.',
  useWhen: 'the buyer wants fewer items.',
}

const Quantities = Type.Array(Type.Object({ sku_id: Type.String(), quantity: Type.Number() }), {
  maxItems: 40,
})

const WAITS = 'The order waits, and does not ship until the difference is paid.'

export const orderChangeItems = (orders: Orders): ToolSpec =>
  defineWrite({
    name: 'order_change_items',
    risk: 'R3',
    scope: 'order:items',
    ...forSeniors,
    budget: 'money',
    description: {
      ...(orders.has('prices') ? ANY_CHANGE : ONLY_REMOVING),
      notWhen: 'it has shipped (use order_return), or nothing is wanted any more (use order_cancel).',
      returns: 'a preview of the items and of what is refunded or due, then the outcome.',
    },
    input: Type.Object({
      order_no: OrderNo,
      remove: Type.Optional(Lines),
      add: Type.Optional(NewLines),
      ...methodArgument(orders, {
        description:
          'From order_get. Pays the difference, or gets the refund in place of the original method.',
      }),
      reason: Note,
    }),
    preview: Type.Object({
      remove: LineViews,
      add: LineViews,
      quantities_after: Quantities,
      ...BalanceView.properties,
    }),
    derived: ['quantities_after'],
    result: Type.Object({
      ...ItemsResult.properties,
      removed: NamedLines,
      added: NamedLines,
    }),
    facts: { ...orderFacts(orders), ...methodFacts(refundOfItems) },
    undo: {
      none: orders.has('prices')
        ? 'The items can be changed again, but a refund cannot be called back.'
        : 'Removed items cannot be put back, and a refund cannot be called back.',
    },
    load: (call, { remove, add, ...choice }) => loadItems(orders, call, choice, { remove, add }),
    plan({ prices, remove, add, ...order }, args) {
      assertAllowed(order, 'change_items')
      const [removed, added] = [valueRemoved(order, remove), valueAdded(prices, add, order.items)]
      assertIsChange(orders, order, remove, add)
      const request = { remove, add, ...termsOf(order, balanceOn(order, removed, added), args) }
      const charged = chargedCents(request)
      return {
        subject: subjectOf(order),
        version: order.version,
        intent: { order_no: order.order_no, request, charge: plannedCharge(order, request) },
        effect: { remove, add },
        // Added goods take the place of the removed ones, which have not left. The rest is charged, or unpaid.
        spend: spendOf(order, request, { charged, unshipped: request.due_cents - charged }),
        approvalReasons: holdReasons(order),
        preview: {
          remove: lineViews(order, removed),
          add: lineViews(order, added),
          quantities_after: quantitiesAfter(order, remove, add),
          ...balanceView(order, removed, added, request),
          ...collectionView(orders, order, request, WAITS),
        },
      }
    },
    ...orders.writesWith('changeItems'),
    commit: (call, { order_no, request }) => orders.changeItems(call, order_no, request),
    payouts: payoutsOf,
    // The key is on the refund, which does not prove that the items were changed too.
    findWrite: (order, { key, preview }) =>
      hasQuantities(order, preview.quantities_after) ? withRefundOf(order, key) : undefined,
    expects: (intent, preview) => expectedOf(intent, preview),
    report: (order, intent, paid, preview) => ({
      ...resultOf(order, intent, paid, preview),
      removed: previewedLines(preview?.remove),
      added: previewedLines(preview?.add),
    }),
  })

function quantityOf(lines: Lines, skuId: string): number {
  return addQuantities(...lines.filter(({ sku_id }) => sku_id === skuId).map(({ quantity }) => quantity))
}

/** Of each SKU that the change is about. */
function quantitiesAfter({ items }: LoadedOrder, remove: Lines, add: Lines): Lines {
  return Array.from(new Set([...remove, ...add].map(({ sku_id }) => sku_id)), (sku_id) => ({
    sku_id,
    quantity: addQuantities(quantityOf([...items, ...add], sku_id), -quantityOf(remove, sku_id)),
  }))
}

function hasQuantities({ items }: LoadedOrder, previewed: unknown): boolean {
  if (!Array.isArray(previewed)) return false
  return (previewed as Lines).every(({ sku_id, quantity }) => quantityOf(items, sku_id) === quantity)
}

function assertIsChange(orders: Orders, { items }: LoadedOrder, remove: Lines, add: Lines): void {
  if (JSON.stringify(remove) === JSON.stringify(add)) throw Refusal.invalidArgument('NO_CHANGE', say.noItems)
  const countOf = (lines: Lines): number => addQuantities(...lines.map(({ quantity }) => quantity))
  if (add.length === 0 && countOf(remove) === countOf(items))
    throw Refusal.rejected(
      'NOTHING_LEFT',
      say.nothingLeft,
      orders.has('cancel') ? 'If the user wants that, use order_cancel.' : 'Tell the user.',
    )
}
