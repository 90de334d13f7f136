import Type, { type Static } from 'typebox'
import { Refusal } from '../../index.js'

export const STOCK_FIELDS = 'trackInventory stockLevels { stockLocationId stockOnHand }'

export const Stock = Type.Object({
  trackInventory: Type.String(),
  stockLevels: Type.Array(Type.Object({ stockLocationId: Type.String(), stockOnHand: Type.Integer() })),
})
type Stock = Static<typeof Stock>

/** On hand in all locations, with what is set aside for orders that have not shipped. Undefined if not tracked. */
export function stockOf({ trackInventory, stockLevels }: Stock): number | undefined {
  if (trackInventory === 'FALSE') return undefined
  return stockLevels.reduce((total, { stockOnHand }) => total + stockOnHand, 0)
}

export function stockChange({ stockLevels }: Stock, change: (onHand: number) => number): object {
  const [level, ...others] = stockLevels
  if (!level || others.length > 0)
    throw Refusal.rejected(
      'STOCK_LOCATION_UNCLEAR',
      'This SKU does not have exactly one stock location.',
      'Change its stock in Vendure.',
    )
  const stockOnHand = change(level.stockOnHand)
  if (stockOnHand < 0) throw Refusal.rejected('INSUFFICIENT_STOCK', `Only ${level.stockOnHand} are in stock.`)
  return { stockLevels: [{ stockLocationId: level.stockLocationId, stockOnHand }] }
}
