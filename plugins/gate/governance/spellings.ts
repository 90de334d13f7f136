import { hashesOfId } from '../../core/personal-id.js'
import { spellingsOf } from '../../core/spellings.js'
import type { Services } from '../request.js'

/** A subject holds a personal id as its hash. */
export function subjectSpellingsOf(
  typed: string,
  { catalog, signer }: Pick<Services, 'catalog' | 'signer'>,
): string[] {
  return spellingsOf(typed).flatMap((each) =>
    catalog.personalIds.size > 0 ? [...hashesOfId(signer, each), each] : each,
  )
}
