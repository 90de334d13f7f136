// What a domain does with each record from its backend, so that it is safe with a backend that checks nothing.
import { currencyCode } from '../../schemas/money.js'
import { isRecord } from '../../schemas/shape.js'
import { isOwnTenant, type Call } from '../core/call.js'
import type { Finding, SentWrite } from '../core/delivery.js'
import { asRefusal, Refusal } from '../core/refusal.js'

type DateField = 'at' | 'until' | 'version' | 'expected_by' | `${string}_${'at' | 'from' | 'to'}`

/** A DTO as a database driver gives it: a time may be a `Date`, and what is optional may be null. */
export type Loose<Data> = Data extends readonly (infer Item)[]
  ? Loose<Item>[]
  : Data extends object
    ? {
        [Key in keyof Data]:
          | Loose<Data[Key]>
          | (Key extends DateField ? Date : never)
          | (undefined extends Data[Key] ? null : never)
      }
    : Data

export interface RecordPage<Item> {
  items: Item[]
  total: number
  next_cursor?: string
}

export interface RecordRules<Data, Item> {
  /** Undefined if the backend has no tenants. */
  tenantOf?(data: Data): string | undefined
  /** A further check, such as that a customer owns it. */
  isVisible?(call: Call, data: Data): boolean
  /** Fills in defaults, and removes what this caller must not see. */
  present?(data: Data, call: Call): Item
}

export interface Recovery<Reply, Intent = unknown> {
  reconcile?(this: void, call: Call, key: string, write: SentWrite<Intent>): Promise<Finding<Reply>>
  idempotencyKeySeconds?: number
}

export interface RecordGuard<Data, Item> {
  /** Answers "not found" for a record that is missing or that the caller may not see. */
  one(call: Call, data: Loose<Data> | null | undefined): Item
  /** Leaves out the records that the caller may not see. */
  page(
    call: Call,
    page: { items: Loose<Data>[]; total: number; next_cursor?: string | null },
  ): RecordPage<Item>
  /** The same check as `one`, for a write that has no preview. If the read fails, the write was never sent. */
  beforeWrite(call: Call, read: () => Promise<Loose<Data> | null | undefined>): Promise<Item>
  /** The reply to a write, whose subject was checked before it was sent. */
  reply(call: Call, data: Loose<Data>): Item
  /** What to spread into a write tool, so that `report` gets a `reply`. `recovery` comes from `recoveryOf`. */
  sending<Intent>(
    send: (call: Call, intent: Intent) => Promise<Loose<Data>>,
    recovery: Recovery<Loose<Data>>,
  ): Recovery<Item, Intent> & { commit(this: void, call: Call, intent: Intent): Promise<Item> }
}

/** Each method also turns a `Date` into text, drops nulls and puts currency codes in upper case. */
export function guardRecords<Data, Item = Data>(rules: RecordRules<Data, Item>): RecordGuard<Data, Item> {
  const present = (data: Data, call: Call): Item => rules.present?.(data, call) ?? (data as unknown as Item)
  const isVisible = (call: Call, data: Data): boolean =>
    isOwnTenant(call, rules.tenantOf?.(data)) && (rules.isVisible?.(call, data) ?? true)

  function one(call: Call, given: Loose<Data> | null | undefined): Item {
    const data = normalized(given ?? undefined) as Data | undefined
    if (!data || !isVisible(call, data)) throw Refusal.notFound()
    return present(data, call)
  }

  const reply = (call: Call, data: Loose<Data>): Item => present(normalized(data) as Data, call)

  return {
    one,
    reply,
    page(call, { items, total, next_cursor }) {
      const kept = (normalized(items) as Data[]).filter((data) => isVisible(call, data))
      return {
        items: kept.map((data) => present(data, call)),
        // A backend that lists other people's records has counted them too.
        total: kept.length < items.length ? kept.length : total,
        next_cursor: next_cursor ?? undefined,
      }
    },
    async beforeWrite(call, read) {
      try {
        return one(call, await read())
      } catch (error) {
        const { kind, message } = asRefusal(error)
        throw kind === 'unavailable' ? Object.assign(Refusal.notSent(message), { cause: error }) : error
      }
    },
    sending: (send, { reconcile, idempotencyKeySeconds }) => ({
      commit: async (call, intent) => reply(call, await send(call, intent)),
      reconcile:
        reconcile &&
        (async (call, key, write) => {
          const finding = await reconcile(call, key, write)
          return finding && 'done' in finding ? { done: reply(call, finding.done) } : finding
        }),
      idempotencyKeySeconds,
    }),
  }
}

function normalized(value: unknown, key?: string): unknown {
  if (value instanceof Date) return value.toJSON() ?? undefined
  if (Array.isArray(value)) return value.map((item) => normalized(item))
  if (key === 'currency' && typeof value === 'string') return currencyCode(value)
  if (!isRecord(value)) return value
  const fields = Object.entries(value).filter(([, field]) => field !== null && field !== undefined)
  return Object.fromEntries(fields.map(([name, field]) => [name, normalized(field, name)]))
}
