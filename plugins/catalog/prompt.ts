// A message that a person picks in their client, to start a task with.
import Type, { type Static, type TObject } from 'typebox'
import type { Shape } from '../../schemas/shape.js'
import type { Call } from '../core/call.js'
import type { Awaitable, Content } from './content.js'
import type { DomainCard } from './domain-card.js'
import type { Guarded, Offered } from './resource.js'
import { rootShape, type Governed } from './tool.js'

interface Unguarded<Input extends TObject = TObject> extends Offered<Input> {
  /** Each piece becomes one message from the user. It passes no view, so keep personal data out of it. */
  run(call: Call, args: Static<Input>): Awaitable<Content[]>
}

export type PromptSpec = Unguarded & Guarded

export function definePrompt<Input extends TObject>(spec: Unguarded<Input> & Guarded): PromptSpec {
  return spec
}

export interface Prompt extends Governed {
  spec: Unguarded
  input: Shape
}

export function compilePrompt(spec: Unguarded & Partial<Guarded>, domain: DomainCard): Prompt {
  const { name, scope, roles, description, input = Type.Object({}) } = spec
  if (!description || typeof spec.run !== 'function')
    throw new Error('give it a "description" and a "run" function')
  return { name, risk: 'R0', domain, scope, roles, spec, input: rootShape('input', input) }
}
