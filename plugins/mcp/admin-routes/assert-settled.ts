import { subjectKey, tenancyOf, type Subject, type Tenancy } from '../../core/call.js'
import { withHashedIds } from '../../core/personal-id.js'
import { blocks, refusalOf } from '../../operations/admin-lock.js'
import { aliasesOf, entriesOn } from '../../operations/subjects.js'
import type { Suite } from '../suite.js'

/** Looks under each key that a tool may have locked: the id as it is, in upper case, and hashed if it is personal. */
export async function assertSettled(
  { catalog, config, operations, signer }: Pick<Suite, 'catalog' | 'config' | 'operations' | 'signer'>,
  { tenant, actualTenant = tenant }: Tenancy,
  given: Subject,
  record?: object,
): Promise<void> {
  // A host's login may name the tenant otherwise than the store does.
  const caller = tenancyOf(actualTenant, config.tenant)
  const subject = { ...given, id: String(given.id) }
  const personal = [...catalog.personalIds]
  // Without a record, the whole id may be the personal one.
  const fields = record ?? Object.fromEntries(personal.map((name) => [name, subject.id]))
  for (const form of [subject, withHashedIds(signer, subject, personal, [fields])]) {
    const key = subjectKey(form, caller)
    const entries = await entriesOn(operations, [key, ...Object.values(aliasesOf([form], caller) ?? {})])
    const holder = entries.find((entry) => blocks(entry, { pays: true }))
    if (holder) throw refusalOf({ subject: key, holder })
  }
}
