// What the gate is given, and what it gives back.
import type { Json } from '../../schemas/shape.js'
import type { RequestAudit } from '../audit/request-audit.js'
import type { Awaitable, Content } from '../catalog/content.js'
import type { Includes } from '../catalog/profiles.js'
import type { Extras } from '../catalog/tool-specs.js'
import type { Governed } from '../catalog/tool.js'
import type { Controls } from '../controls/controls.js'
import type { Call, Principal } from '../core/call.js'
import type { Signer } from '../core/signer.js'
import type { OperationContext, Outcome } from '../operations/context.js'
import type { Operation } from '../store/operation.js'
import type { CardData } from './card.js'
import type { Elicitation, Question } from './elicitation.js'

export type Services = Omit<OperationContext, 'call' | 'audit'> & { signer: Signer }

/** Who sent a request. */
export interface Sender {
  principal: Principal
  /** What the profile that was called holds. */
  includes: Includes
  /** The client has declared MCP Apps, and has no better way to ask its person. */
  showsCards: boolean
  audit: RequestAudit
  /** Aborted when the client hangs up, or the deadline passes. */
  abort: AbortController
}

/** A sender who is within the rate limit. */
export interface Caller extends Sender {
  controls: Controls
}

/** A call as it arrived, before anything in it has been checked. */
export interface RawCall {
  name: string
  args: unknown
}

/** The tool, resource or prompt that a request names. */
export interface NamedTarget<Result> {
  item: Governed
  readArguments(): Json
  /** Whether an argument is personal data, so that a read would confirm a guess. */
  searchesPii?(args: Json): boolean
  /** Whether the call asks for personal data in plain text. It refuses a role that may not. */
  unmasks?(args: Json): boolean
  run(call: Call, args: Json, client: ClientFeatures): Promise<Result>
}

/** A list names nothing. */
export type Target<Result> = NamedTarget<Result> | { item?: undefined; run(): Awaitable<Result> }

export type Run<Result> = (client?: ClientFeatures) => Promise<Result>

/** What a client can do during a call, beside waiting for it. */
interface ClientFeatures {
  elicitation?: Elicitation
  progress?: Extras['progress']
}

export interface StartedJob {
  operation: Operation
  /** The job as its tools show it. */
  view: Json
}

export type ToolResult =
  | { view: Json; attachments?: Content[]; job?: StartedJob; card?: CardData; outcome?: Outcome }
  | { question: Question }
