import { tenancyOf, type Subject, type Tenancy } from '../../core/call.js'
import { blocks, refusalOf } from '../../operations/admin-lock.js'
import { entriesOn } from '../../operations/subjects.js'
import type { Suite } from '../suite.js'
import { keysOfSubject } from './subject-keys.js'

export async function assertSettled(
  { catalog, config, operations, signer }: Pick<Suite, 'catalog' | 'config' | 'operations' | 'signer'>,
  { tenant, actualTenant = tenant }: Tenancy,
  subject: Subject,
  record?: object,
): Promise<void> {
  // A host's login may name the tenant otherwise than the store does.
  const caller = tenancyOf(actualTenant, config.tenant)
  const known = { signer, personal: [...catalog.personalIds], records: [record] }
  const { key, aliases } = keysOfSubject(subject, caller, known)
  const holder = (await entriesOn(operations, [key, ...aliases])).find((entry) =>
    blocks(entry, { pays: true }),
  )
  if (holder) throw refusalOf({ subject: key, holder })
}
