// What an operation records about money: what it counts for, and what it paid.

/** What a write counts for in a budget: an amount in minor units, a count, or a price move. */
export type Charge = {
  part?: string
  currency?: string
  /** What release 0.2 stored in place of `otherSubjects`. */
  alsoOn?: string
} & ({ amount: number } | { from: number; to: number })

/** Minor units by currency. A count stands under the empty name. */
export type Totals = Record<string, number>

export interface ListedPayout {
  id: string
  amount: number
  currency: string
  /** The operation id that it carries. */
  key?: string
}

/** What a money write was expected to pay, and what it did. Amounts are in the minor unit of its charge. */
export interface Payment {
  expected: number
  /** The worth of goods that leave with it. */
  goods?: number
  /** The worth of unpaid goods that it promises, and that may never be sent. */
  unshipped?: number
  /** The debt that it cancels. */
  waived?: number
  /** The write does more than pay, so its payout alone says neither that it is done nor that it failed. */
  isPart?: boolean
  /** The amount of each payout that the backend listed before it was sent. */
  before?: Record<string, number>
  /** By operation, the payouts that others were found to have made since. It outlasts their ledger entries. */
  taken?: Record<string, Record<string, number>>
  /** Its own payouts. Empty while the backend lists none, and absent if the tool cannot tell. */
  entries?: BookEntry[]
  /** Its entries were only the new ones: neither a key nor the amount of one shows that they are its own. */
  isGuess?: true
  /** New payouts that may be its own, for the person who resolves it. */
  lookAlikes?: BookEntry[]
  /** It was only promised when the write was done. The write's result is of that time. */
  wasPromised?: true
  /** What has left, once that is known. */
  paid?: number
}

export interface BookEntry {
  id: string
  amount: number
  state: 'promised' | 'pending' | 'settled' | 'failed'
  at?: number
}

/** Operations of releases 0.1 and 0.2 have only their charge. */
export function paymentOf({ payment, charge }: { payment?: Payment; charge?: Charge }): Payment | undefined {
  return payment ?? (isMoneyCharge(charge) ? { expected: charge.amount, isPart: true } : undefined)
}

export function isMoneyCharge(charge?: Charge): charge is Charge & { amount: number; currency: string } {
  return charge?.currency !== undefined && 'amount' in charge
}
