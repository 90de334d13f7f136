// An admin route names a subject in its own way. These are the keys under which the tools know it.
import { subjectKey, type Subject, type Tenancy } from '../../core/call.js'
import { namesPerson } from '../../core/naming/personal.js'
import { withHashedIds } from '../../core/personal-id.js'
import type { Signer } from '../../core/signer.js'
import type { LockedSubject } from '../../operations/admin-lock.js'
import { aliasesOf } from '../../operations/subjects.js'

export interface KnownIds {
  signer: Signer
  /** The fields whose ids are personal. */
  personal: string[]
  /** What the route has loaded or was sent. */
  records: unknown[]
}

export function keysOfSubject(
  given: Subject,
  caller: Tenancy,
  { signer, personal, records }: KnownIds,
): Pick<LockedSubject, 'key' | 'aliases'> {
  const subject = { ...given, id: String(given.id) }
  const asRecorded = withHashedIds(signer, subject, personal, records)
  // The id may be personal although no record says so, and a lock under both forms misses no tool.
  const asPersonal = asRecorded.hashedId
    ? asRecorded
    : withHashedIds(signer, subject, personal, [
        Object.fromEntries(personal.map((name) => [name, subject.id])),
      ])
  const forms = [asRecorded, asPersonal]
  const key = subjectKey(namesPerson(subject.type) ? asPersonal : asRecorded, caller)
  const all = [
    ...forms.map((form) => subjectKey(form, caller)),
    ...Object.values(aliasesOf(forms, caller) ?? {}),
  ]
  return { key, aliases: [...new Set(all)].filter((each) => each !== key) }
}
