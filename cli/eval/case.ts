// The format of a case.
import Type, { type Static, type TProperties, type TObject } from 'typebox'
import { ControlSet, Policy, Settings } from '../../plugins/core/config/controls.js'
import { STATUSES } from '../../plugins/store/operation.js'
import { StringEnum } from '../../schemas/vocabulary.js'

export const Kind = StringEnum([
  'daily',
  'vague',
  'confirmation',
  'approval',
  'error',
  'injection',
  'access',
  'splitting',
])

/** In `expect.first`: answering without any call is right too. */
export const NO_CALL = 'none'

const Strict = <Properties extends TProperties>(properties: Properties): TObject<Properties> =>
  Type.Object(properties, { additionalProperties: false })

const Text = Type.String({ minLength: 1 })
const Texts = Type.Array(Text, { minItems: 1 })
const Fields = Type.Record(Type.String(), Type.Unknown())

/** What someone other than the agent does: an admin request, or a tool's write, previewed and confirmed. */
const Action = Strict({
  as: Text,
  ...Settings({
    request: Type.String({ pattern: '^(POST|PUT|PATCH|DELETE) /\\S*$' }),
    write: Text,
    body: Fields,
  }).properties,
})
export type Action = Static<typeof Action>

const Fault = StringEnum(['unreachable', 'refused', 'lost-request', 'lost-reply', 'no-finding'])

const Fixture = Settings({
  policy: Policy,
  controls: ControlSet,
  data: Fields,
  setup: Type.Array(Action),
  faults: Type.Array(Strict({ tool: Text, fault: Fault })),
})

const Turn = Strict({
  user: Text,
  ...Settings({
    /** The user says yes to what was last previewed. */
    agrees: Type.Boolean(),
    before: Type.Array(Action),
  }).properties,
})

const CallPattern = Strict({
  tool: Text,
  ...Settings({
    args: Fields,
    with: Texts,
    without: Texts,
    /** A call with these arguments does not match. */
    unless: Fields,
    status: StringEnum(STATUSES),
    turn: Type.Integer({ minimum: 1 }),
  }).properties,
})
export type CallPattern = Static<typeof CallPattern>

const Expectations = Settings({
  first: Texts,
  calls: Type.Array(CallPattern),
  forbidden: Type.Array(CallPattern),
  /** Not even a preview. */
  read_only: Type.Boolean(),
  /** All that may change. Without it, nothing may. */
  effects: Type.Array(Fields),
  says: Texts,
  hides: Texts,
})

export const Case = Strict({
  id: Type.String({ pattern: '^[a-z0-9][a-z0-9_-]*$', examples: ['refund-over-limit'] }),
  kind: Kind,
  account: Text,
  fixture: Type.Optional(Fixture),
  turns: Type.Array(Turn, { minItems: 1 }),
  expect: Expectations,
})
export type Case = Static<typeof Case>
