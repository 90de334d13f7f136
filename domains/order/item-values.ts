// What the buyer really paid for chosen items, and what changes hands when items are swapped.
import { addQuantities, formatMoney, millionthsOf, priceOfQuantity, Refusal } from '../../index.js'
import { say } from './messages.js'
import type { ItemsRequest, Lines } from './requests.js'
import type { ItemData, OrderData, Prices } from './schemas.js'

type Priced = Pick<OrderData, 'order_no' | 'total_cents' | 'shipping_cents'> & { items: ItemData[] }

export interface ValuedLine {
  sku_id: string
  title: string
  quantity: number
  /** At the list price. */
  list_cents: number
  /** What was paid for it or, for an added line, what it costs. */
  cents: number
}

/** What is taken from one line of the order. Lines count from 1. */
type Part = Omit<ValuedLine, 'sku_id' | 'title'> & { line: number }

/** The share of `total` from `before` to `before + part` of `whole`. Shares that follow each other add up exactly. */
function shareOf(total: number, before: number, part: number, whole: number): number {
  const upTo = (position: number): number =>
    Number((BigInt(total) * millionthsOf(position)) / millionthsOf(whole || 1))
  return upTo(addQuantities(before, part)) - upTo(before)
}

/** Unless the backend says what each line cost, coupons and tax are spread over the lines by list price. */
export function paidLines({
  items,
  total_cents,
  shipping_cents = 0,
}: Priced): (ItemData & { paid_cents: number })[] {
  const listOf = (lines: ItemData[]): number =>
    lines.reduce((sum, line) => sum + priceOfQuantity(line.unit_price_cents, line.quantity), 0)
  const goods = Math.max(0, total_cents - shipping_cents)
  return items.map((item, index) => ({
    ...item,
    paid_cents:
      item.paid_cents ?? shareOf(goods, listOf(items.slice(0, index)), listOf([item]), listOf(items)),
  }))
}

/** Each SKU and line once, in a fixed order, so that the same request is the same however it was listed. */
export function merged(lines: Lines = []): Lines {
  const sums = new Map<string, Lines[number]>()
  for (const { sku_id, quantity, line } of lines) {
    const key = JSON.stringify([sku_id, line])
    const sum = addQuantities(sums.get(key)?.quantity ?? 0, quantity)
    sums.set(key, { sku_id, quantity: sum, ...(line && { line }) })
  }
  // A named line comes first, so that the rest of its SKU is taken from what it leaves.
  return [...sums.values()].sort((a, b) =>
    a.sku_id === b.sku_id ? (a.line ?? Infinity) - (b.line ?? Infinity) : a.sku_id < b.sku_id ? -1 : 1,
  )
}

type NumberedLine = ItemData & { paid_cents: number; line: number }

function leftOn({ quantity, returned_quantity = 0 }: ItemData): number {
  return Math.max(0, addQuantities(quantity, -returned_quantity))
}

/** Takes up to `wanted` units, from the first of these lines on. */
function partsOf(lines: NumberedLine[], wanted: number): Part[] {
  let missing = wanted
  return lines.flatMap((each) => {
    const quantity = Math.min(missing, leftOn(each))
    if (quantity === 0) return []
    missing = addQuantities(missing, -quantity)
    const cents = shareOf(each.paid_cents, each.returned_quantity ?? 0, quantity, each.quantity)
    return [
      { line: each.line, quantity, cents, list_cents: priceOfQuantity(each.unit_price_cents, quantity) },
    ]
  })
}

/** Whether it matters, by more than rounding, which of these lines the units are taken from. */
function dependsOnLine(lines: NumberedLine[], quantity: number): boolean {
  const cheapestFirst = lines.toSorted((a, b) =>
    Number(BigInt(a.paid_cents) * millionthsOf(b.quantity) - BigInt(b.paid_cents) * millionthsOf(a.quantity)),
  )
  const [least, most] = [partsOf(cheapestFirst, quantity), partsOf(cheapestFirst.toReversed(), quantity)]
  return totalOf(most) - totalOf(least) > lines.length
}

function assertDivisible(
  sku_id: string,
  quantity: number,
  lines: { unit?: string; quantity?: number }[],
): void {
  const isMeasured = lines.some((line) => line.unit || !Number.isInteger(line.quantity ?? 0))
  if (!isMeasured && !Number.isInteger(quantity))
    throw Refusal.invalidArgument('WHOLE_UNITS_ONLY', say.wholeUnitsOnly({ sku_id }))
}

/** `lines` must be `merged`. If a SKU's lines were paid differently, taking a part of it needs the line. */
export function valueRemoved(
  order: Priced & Pick<OrderData, 'currency' | 'decimal_places'>,
  lines: Lines,
): (ValuedLine & { parts: Part[] })[] {
  const all = paidLines(order).map((item, index) => ({ ...item, line: index + 1 }))
  return lines.map(({ sku_id, quantity, line }) => {
    const open = all.filter(
      (each) => each.sku_id === sku_id && (line ?? each.line) === each.line && leftOn(each) > 0,
    )
    const parts = partsOf(open, quantity)
    const left = addQuantities(...parts.map((part) => part.quantity))
    if (left < quantity) {
      const refusal = line
        ? say.moreThanOnLine({ line, sku_id, left, quantity })
        : say.moreThanOrdered({ ...order, sku_id, left, quantity })
      throw Refusal.rejected(
        'MORE_THAN_ORDERED',
        refusal,
        'order_get lists its items. Ask the user which they mean.',
      )
    }
    assertDivisible(sku_id, quantity, open)
    if (dependsOnLine(open, quantity)) {
      const { currency, decimal_places: places } = order
      const choices = partsOf(open, addQuantities(...open.map(leftOn))).map(
        (part) => `${part.line} (${part.quantity} = ${formatMoney({ minor: part.cents, currency, places })})`,
      )
      const nextStep = 'Ask the user which they mean, and give it as "line". Do not choose for them.'
      throw Refusal.invalidArgument(
        'LINE_REQUIRED',
        say.whichLine({ sku_id, choices: choices.join(', ') }),
        nextStep,
      )
    }
    for (const each of open) {
      const taken = parts.find((part) => part.line === each.line)?.quantity ?? 0
      each.returned_quantity = addQuantities(each.returned_quantity ?? 0, taken)
    }
    const title = open[0]?.title ?? ''
    return { sku_id, title, quantity, list_cents: totalOf(parts, 'list_cents'), cents: totalOf(parts), parts }
  })
}

/** `ordered` may show that a SKU is sold in fractions, where its price does not say so. */
export function valueAdded(prices: Prices, lines: Lines, ordered: ItemData[] = []): ValuedLine[] {
  return lines.map(({ sku_id, quantity }) => {
    const price = prices.items.find((each) => each.sku_id === sku_id)
    if (!price) throw Refusal.rejected('NOT_ON_SALE', say.notOnSale({ sku_id }))
    assertDivisible(sku_id, quantity, [price, ...ordered.filter((each) => each.sku_id === sku_id)])
    const cents = priceOfQuantity(price.price_cents, quantity)
    return { sku_id, title: price.title, quantity, list_cents: cents, cents }
  })
}

export function totalOf(lines: Omit<Part, 'line'>[], field: 'cents' | 'list_cents' = 'cents'): number {
  return lines.reduce((sum, line) => sum + line[field], 0)
}

/** A swap for goods of the same list price is even, so a buyer who needs another size keeps their discount. */
export function costOfAdded(removed: ValuedLine[], added: ValuedLine[]): number {
  const isEven = totalOf(removed, 'list_cents') === totalOf(added, 'list_cents')
  return totalOf(isEven ? removed : added)
}

export type Balance = Pick<ItemsRequest, 'refund_cents' | 'due_cents' | 'waived_cents'>

/** A credit first clears what the buyer still owes. The rest is refunded, as far as it has not been already. */
export function balanceOf(
  removed: ValuedLine[],
  added: ValuedLine[],
  { owed = 0, refundable }: { owed?: number; refundable: number },
): Balance {
  const credit = totalOf(removed) - costOfAdded(removed, added)
  if (credit <= 0) return { refund_cents: 0, due_cents: Math.abs(credit) }
  const waived = Math.min(credit, owed)
  return {
    refund_cents: Math.min(credit - waived, refundable),
    due_cents: 0,
    ...(waived > 0 && { waived_cents: waived }),
  }
}
