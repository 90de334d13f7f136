import type { ItemsRequest } from '../../domains/order/index.js'
import { Refusal } from '../../index.js'
import type { VendureOrder } from './order-documents.js'

interface LineInput {
  orderLineId: string
  quantity: number
}

/** A variant may be on several lines. Its units are taken from the first line on, as the domain valued them. */
export function linesToCancel({ lines }: VendureOrder, { remove, add }: ItemsRequest): LineInput[] {
  if (add.length > 0 || remove.length === 0)
    throw Refusal.rejected('NOT_SUPPORTED', 'Items can only be taken off an order in Vendure.')
  const wanted = new Map<string, number>()
  for (const { sku_id, quantity } of remove) wanted.set(sku_id, (wanted.get(sku_id) ?? 0) + quantity)
  const taken = lines.flatMap(({ id, quantity: present, productVariant }) => {
    const left = wanted.get(productVariant.id) ?? 0
    const quantity = Math.min(left, present)
    wanted.set(productVariant.id, left - quantity)
    return quantity > 0 ? [{ orderLineId: id, quantity }] : []
  })
  if ([...wanted.values()].some((left) => left > 0))
    throw Refusal.rejected('MORE_THAN_ORDERED', 'The order has fewer of these items.')
  return taken
}
