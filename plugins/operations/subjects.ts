// A write may have several subjects. It is paid from the first, and it locks and counts on each.
import { isOwnTenant, isSameSubject, subjectKey, type HostSubject, type Tenancy } from '../core/call.js'
import type { LedgerEntry, StoreTransaction } from '../store/operation-store.js'
import type { Operation } from '../store/operation.js'
import { withoutTenant } from './shared-subjects.js'

export type Subjects = Pick<Operation, 'subject' | 'otherSubjects' | 'aliases' | 'charge'>

/** The keys of the subjects that it names, its own first. */
export function subjectsOf({ subject, otherSubjects, charge }: Subjects): string[] {
  return [subject, ...(otherSubjects ?? (charge?.alsoOn ? [charge.alsoOn] : []))]
}

/** The keys of all the ledgers that it locks and counts in, or of those for some of its subjects. */
export function ledgerKeysOf(write: Subjects, subjects = subjectsOf(write)): string[] {
  return [...new Set([...subjects, ...subjects.flatMap((subject) => write.aliases?.[subject] ?? [])])]
}

/**
 * A backend may take an id in any letter case, so every spelling also counts under the upper-case one.
 * If they are different records after all, they only share a limit and a lock.
 * A subject that names the host's only tenant likewise counts with one that names none.
 */
export function aliasesOf(subjects: HostSubject[], caller: Tenancy): Operation['aliases'] {
  const pairs = subjects
    .map((subject) => {
      const { type, id, hashedUpperCaseId: hashedId } = subject
      const tenant = isOwnTenant({ principal: caller }, subject.tenant) ? undefined : subject.tenant
      const usual = { tenant, type, id: id.toUpperCase(), hashedId }
      return [subjectKey(subject, caller), subjectKey(usual, caller)] as const
    })
    .filter(([key, alias]) => key !== alias)
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined
}

/** The entries of several subjects' ledgers, each once, the latest change last. */
export async function entriesOn(
  tx: Pick<StoreTransaction, 'ledger'>,
  keys: string[],
): Promise<LedgerEntry[]> {
  const ledgers = await Promise.all(keys.map((subject) => tx.ledger({ subject })))
  const entries = [...new Map(ledgers.flat().map((entry) => [entry.id, entry])).values()]
  return keys.length > 1 ? entries.sort((a, b) => a.since - b.since) : entries
}

/** False for an entry that only counts on this subject, as a coupon does on the order that it makes up for. */
export function isMadeOn(subject: string, { subjects, charge }: LedgerEntry): boolean {
  const isThis = (key = ''): boolean => isSameSubject(withoutTenant(key), withoutTenant(subject))
  return subjects ? isThis(subjects[0]) : !isThis(charge?.alsoOn)
}

/** Whether an entry's write named a subject that this write leaves out, or spells in another way. */
export function namesOtherSubjects({ subjects, charge }: LedgerEntry, write: Subjects): boolean {
  const named = subjects ?? [write.subject, charge?.alsoOn ?? write.subject]
  return named.some((key) => !subjectsOf(write).some((own) => isSameSubject(own, key)))
}
