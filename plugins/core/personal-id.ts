import { isRecord } from '../../schemas/shape.js'
import type { HashedId, HostSubject, Subject } from './call.js'
import { digest, type Signer } from './signer.js'

const HASH_LENGTH = 16

/** What stands for a personal id wherever one is shown or logged. */
export function hashOfId(signer: Signer, id: string): string {
  return shortened(signer.sign('personal id', id))
}

/** All that records may hold for an id: its hash under each secret, and without one, as release 0.2 showed it. */
export function hashesOfId(signer: Signer, id: string): string[] {
  return [...signer.signatures('personal id', id).map(shortened), stableHashOf(id)]
}

/** A host's database may hold an id as a number. */
export function idIn(value: unknown): string | undefined {
  const isId = typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint'
  return isId && value !== '' ? String(value) : undefined
}

/** The ids that the records hold in these fields, alone or in a list. */
export function idsIn(records: unknown[], fields: string[]): string[] {
  return records
    .filter(isRecord)
    .flatMap((record) => fields.flatMap((name) => record[name]))
    .flatMap((value) => idIn(value) ?? [])
}

function stableHashOf(id: string): string {
  return shortened(digest(id))
}

function shortened(base64url: string): string {
  return Buffer.from(base64url, 'base64url').toString('hex').slice(0, HASH_LENGTH)
}

/**
 * Adds the hashes for a subject whose id holds personal ids. `records` say what those are, under the names in
 * `personal`. Tools and admin routes both use this, so that their locks and totals meet.
 */
export function withHashedIds(
  signer: Signer,
  subject: Subject,
  personal: string[],
  records: unknown[],
): HostSubject {
  const { type, id } = subject
  // Order 12 is not customer 12.
  const ownNames = [`${type}_no`, `${type}_id`].filter((name) => !personal.includes(name))
  if (idsIn(records, ownNames).includes(id)) return subject
  const ids = idsIn(records, personal)
  const upperCaseIds = ids.map((each) => each.toUpperCase())
  const hashed = (whole: string, parts: string[]): HashedId => [
    hashParts(whole, parts, (part) => hashOfId(signer, part)),
    hashParts(whole, parts, stableHashOf),
  ]
  const hashedId = hashed(id, ids)
  if (hashedId[0] === id) return subject
  return { ...subject, hashedId, hashedUpperCaseId: hashed(id.toUpperCase(), upperCaseIds) }
}

/** An id may be made of several. A piece of a longer number or word, as 7 is of 1007, is not one of them. */
function hashParts(id: string, parts: string[], hash: (part: string) => string): string {
  if (parts.length === 0) return id
  const choices = parts
    .toSorted((a, b) => b.length - a.length)
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const boundary = /(?!(?<=\d)\d|(?<=[a-z])[a-z])/.source
  return id.replace(new RegExp(`${boundary}(?:${choices.join('|')})${boundary}`, 'gi'), hash)
}
