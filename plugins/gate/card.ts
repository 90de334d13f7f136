// The card is an MCP App on which a person confirms a write. It trusts the client to keep the model out, and no more.
import Type from 'typebox'
import { shapeOf, type Json } from '../../schemas/shape.js'
import type { DomainCard } from '../catalog/domain-card.js'
import type { WriteTool } from '../catalog/tool.js'
import type { Principal } from '../core/call.js'
import { Refusal } from '../core/refusal.js'
import { portableInput } from '../core/views/portable-schema.js'
import { scrubArguments } from '../core/views/scrub.js'
import { confirmInPerson } from '../operations/confirm-in-person.js'
import { isOwn, noteOperation } from '../operations/context.js'
import { say as ofOperations } from '../operations/messages.js'
import { responseOf } from '../operations/response.js'
import { suppliedValues } from '../operations/shown-arguments.js'
import { isOpen } from '../operations/state-machine.js'
import { withdraw } from '../operations/withdraw.js'
import type { Operation } from '../store/operation.js'
import { compileArguments } from './arguments.js'
import { CARD_URI } from './card-page.js'
import { say } from './messages.js'
import type { Caller, NamedTarget, Services, ToolResult } from './request.js'
import { isVisible, UnknownTool } from './visibility.js'

/** What the card gets in a result's `_meta`, which a client does not show to the model. */
export interface CardData {
  tool: string
  labels?: DomainCard['labels']
  /** With it, the card can confirm. */
  secret?: string
  supplied?: Json
}

const INPUT = shapeOf(
  Type.Object({
    operation_id: Type.String({ maxLength: 64 }),
    secret: Type.String({ maxLength: 100 }),
    confirm: Type.Boolean(),
    seen: Type.Optional(Type.String({ maxLength: 100 })),
  }),
)
const readInput = compileArguments(INPUT)

export const CARD_TOOL = {
  name: 'operation_confirm',
  description: "Carries the person's click on a card. A model cannot use it.",
  inputSchema: portableInput(INPUT),
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  _meta: { ui: { visibility: ['app'] } },
}

/** For the `_meta` of a tool whose results the card shows. */
export const SHOWN_ON_CARD = { ui: { resourceUri: CARD_URI } }

/** A policy that asks for an approver where there is no elicitation keeps that meaning. */
export function hasCard({ showsCards, controls, principal }: Caller, tool: WriteTool): boolean {
  return (
    showsCards &&
    ['elicit_or_link', 'elicit_or_approval'].includes(controls.confirmation(tool, principal.clientId)) &&
    controls.policies(tool.name).every(({ confirmation }) => confirmation !== 'elicit_or_approval')
  )
}

export function cardDataOf(
  { signer, config }: Services,
  principal: Principal,
  tool: WriteTool,
  operation: Operation,
): CardData {
  const { id, args, tenant } = operation
  const card = { tool: tool.name, labels: tool.domain.labels }
  // The answer may point to the same request by someone else.
  if (!isOpen(operation) || !isFromThisClient(principal, operation)) return card
  return {
    ...card,
    secret: signer.sign('card', id),
    supplied: suppliedValues(tool, args, config.settingsOf(tenant)),
  }
}

function isFromThisClient(principal: Principal, operation: Operation): boolean {
  return isOwn(principal, operation) && operation.clientId === principal.clientId
}

/** A click passes the gate as a call of the tool that it confirms, so it needs that tool's role and scope. */
export async function findClick(
  services: Services,
  caller: Caller,
  given: unknown,
): Promise<NamedTarget<ToolResult>> {
  const { operations, catalog, signer, config } = services
  const { principal, audit } = caller
  if (!caller.showsCards) throw new UnknownTool()
  audit.note({ phase: 'commit' })
  const click = readInput(given) as { operation_id: string; secret: string; confirm: boolean; seen?: string }
  const operation = signer.verify('card', click.operation_id, click.secret)
    ? await operations.get(click.operation_id)
    : undefined
  const tool = operation && catalog.tools.get(operation.tool)
  const isValid =
    operation &&
    isFromThisClient(principal, operation) &&
    tool?.kind === 'write' &&
    isVisible(tool, caller, config) &&
    hasCard(caller, tool)
  if (!isValid) throw Refusal.rejected('NOT_FROM_CARD', say.notFromCard)

  audit.noteTool(tool)
  audit.personal = { given: operation.args, input: tool.input, ids: catalog.personalIds }
  const args = scrubArguments(operation.args, tool.input, config.settingsOf(operation.tenant))
  audit.note({ operation_id: operation.id, subject: operation.subject, args })
  return {
    item: tool,
    readArguments: () => click,
    async run(call) {
      const context = { call, audit, ...services }
      const outcome = click.confirm
        ? await confirmInPerson(context, operation, { way: 'card', seen: click.seen })
        : await withdraw(context, operation.id, ofOperations.declined)
      audit.note({ summary: say.operationIs(noteOperation(audit, outcome.operation)).text })
      return { view: responseOf(context, outcome), outcome }
    },
  }
}
