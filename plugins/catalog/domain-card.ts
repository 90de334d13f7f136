import Type, { type Static } from 'typebox'
import { Names } from '../core/config/controls.js'

const Text = Type.String({ minLength: 1 })

/** What a reviewer wants to know about a domain. */
export const DomainCard = Type.Object(
  {
    name: Type.String({ pattern: '^[a-z][a-z0-9_]*$' }),
    /** The business area, in a few words. */
    area: Text,
    owner: Text,
    version: Text,
    /** Whose data it reaches. */
    data_scope: Text,
    /** What an auditor must be able to find out about its use. Every call is audited in any case. */
    audit_needs: Type.Optional(Text),
    /** If given, its tools are hidden from every other OAuth client. */
    clients: Type.Optional(Names),
    /** If given, its tools are hidden from every other tenant. */
    tenants: Type.Optional(Names),
    /** For the console, by language (`en`, `zh-CN`): labels for the names of tools and fields, and for sentences. */
    labels: Type.Optional(Type.Record(Type.String(), Type.Record(Type.String(), Text))),
  },
  { additionalProperties: false },
)
export type DomainCard = Static<typeof DomainCard>
