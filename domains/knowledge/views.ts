// What the resources and the search both show of a policy.
import Type, { type Static } from 'typebox'
import { Timestamp } from '../../index.js'
import { PolicyData, Sensitivity } from './schemas.js'

/** Whether, and how, a policy may be relied on. */
export const Citation = Type.Object({
  uri: Type.String(),
  citation: Type.String({ description: 'Give it with whatever you take from the policy.' }),
  updated_at: Type.Optional(Timestamp()),
  sensitivity: Sensitivity,
  quotable: PolicyData.properties.quotable,
  is_expired: Type.Boolean(),
  warning: Type.Optional(Type.String()),
})

/** `place` is what a citation starts with: a title, and perhaps a section. */
export function citationOf(policy: PolicyData, place: string): Static<typeof Citation> {
  const { type, policy_id, version, updated_at, sensitivity, quotable, is_expired = false } = policy
  const uri = `policy://${type}/${encodeURIComponent(policy_id)}`
  const citation = `${[place, version !== undefined && `v${version}`, is_expired && 'expired'].filter(Boolean).join(', ')} (${uri})`
  return { uri, citation, updated_at, sensitivity, quotable, is_expired, warning: warningAbout(policy) }
}

function warningAbout({ is_expired, quotable }: PolicyData): string | undefined {
  const warnings = [
    is_expired && 'This policy has expired and no longer applies.',
    !quotable && 'Do not quote or paraphrase it to a customer.',
  ]
  return warnings.filter(Boolean).join(' ') || undefined
}
