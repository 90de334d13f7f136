// The knowledge service's DTOs, shared by the REST routes, the resources and the tool.
import Type, { type Static } from 'typebox'
import { Id, StringEnum, Timestamp, Untrusted, Version } from '../../index.js'

export const PolicyId = Id({ example: 'refund-times' })

export const PolicyType = StringEnum([
  'refund',
  'shipping',
  'warranty',
  'compensation',
  'privacy',
  'marketing',
])
export const Sensitivity = StringEnum(['public', 'internal', 'confidential'])
const Language = StringEnum(['en', 'zh'])

/** The policy in one language. A section's number is its place in the list, from 1. */
export const PolicyText = Type.Object({
  language: Language,
  title: Type.String({ minLength: 1, maxLength: 100 }),
  sections: Type.Array(Type.String({ minLength: 1, maxLength: 400 }), { minItems: 1, maxItems: 12 }),
})
export type PolicyText = Static<typeof PolicyText>

/** What the librarian writes. */
export const PolicyRequest = Type.Object({
  type: PolicyType,
  roles: Type.Array(Type.String({ minLength: 1, maxLength: 64 }), {
    minItems: 1,
    maxItems: 20,
    description: 'Who may read it.',
  }),
  site: Type.Optional(Type.String({ description: 'Absent if it holds on every site.' })),
  sensitivity: Sensitivity,
  quotable: Type.Boolean({ description: 'Whether it may be quoted to a customer.' }),
  expires_at: Type.Optional(Timestamp()),
  texts: Type.Array(PolicyText, { minItems: 1, maxItems: 2 }),
})
export type PolicyRequest = Static<typeof PolicyRequest>

export const Policy = Type.Object({
  policy_id: Type.String(),
  ...PolicyRequest.properties,
  version: Type.Integer(),
  updated_at: Timestamp(),
  is_expired: Type.Boolean(),
  cache_seconds: Type.Integer({ description: 'How long a copy may be kept.' }),
})
export type Policy = Static<typeof Policy>

export const PolicyList = Type.Object({ items: Type.Array(Policy) })
export type PolicyList = Static<typeof PolicyList>

/** The least that the domain needs to know of a policy. */
export const PolicyData = Type.Object({
  ...Type.Partial(Policy).properties,
  ...Type.Pick(Policy, ['policy_id', 'type', 'sensitivity', 'quotable']).properties,
  version: Version(),
  texts: Type.Array(Type.Object({ ...PolicyText.properties, language: Type.String() }), { maxItems: 10 }),
})
export type PolicyData = Static<typeof PolicyData>

export const PolicyDataList = Type.Object({ items: Type.Array(PolicyData) })
export type PolicyDataList = Static<typeof PolicyDataList>

export const MAX_PASSAGES = 8

export const PassageQuery = Type.Object({
  query: Untrusted(200, { description: 'A question or some words, in Chinese or English.' }),
  type: Type.Optional(PolicyType),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: MAX_PASSAGES, default: 5 })),
})
export type PassageQuery = Static<typeof PassageQuery>

export const Passage = Type.Object({
  policy: Policy,
  language: Language,
  title: Type.String(),
  section: Type.Integer(),
  text: Type.String(),
})
export type Passage = Static<typeof Passage>

/** The best first. */
export const PassageList = Type.Object({ items: Type.Array(Passage) })
export type PassageList = Static<typeof PassageList>

export const PassageData = Type.Object({ ...Passage.properties, policy: PolicyData, language: Type.String() })
export type PassageData = Static<typeof PassageData>

export const PassageDataList = Type.Object({ items: Type.Array(PassageData) })
export type PassageDataList = Static<typeof PassageDataList>
