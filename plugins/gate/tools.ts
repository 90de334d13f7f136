import { isRecord, type Json, type Shape } from '../../schemas/shape.js'
import type { RequestAudit } from '../audit/request-audit.js'
import type { AuditNotes, Phase } from '../core/audit-row.js'
import { hasRole, shownKey, type Principal } from '../core/call.js'
import type { Message } from '../core/messages/message.js'
import { Refusal } from '../core/refusal.js'
import { safeText } from '../core/views/free-text.js'
import { jsonOf, withCachedJson } from '../core/views/cached-json.js'
import { scrubArguments } from '../core/views/scrub.js'
import { isOwn } from '../operations/context.js'
import { hasConfirmToken } from './arguments.js'
import { CARD_TOOL, hasCard } from './card.js'
import { cursorsFor } from './cursors.js'
import { say } from './messages.js'
import { subjectNamedIn } from './named-subject.js'
import { noteSubject, runRead } from './read-tool.js'
import type { Registry } from './registry.js'
import type { Caller, NamedTarget, RawCall, StartedJob, ToolResult } from './request.js'
import type { AnyTool } from './tool-definitions.js'
import { UnknownTool } from './visibility.js'
import { runWrite } from './write-tool.js'

export function listTools({ tools }: Registry, caller: Caller): Json[] {
  const visible = [...tools.values()].filter((published) => published.isVisibleTo(caller))
  const entries = visible.map(({ item: tool, listEntry }) =>
    listEntry(caller, mayUnmask(tool, caller.principal)),
  )
  if (visible.some(({ item }) => item.kind === 'write' && hasCard(caller, item))) entries.push(CARD_TOOL)
  return withCachedJson(entries, `[${entries.map(jsonOf).join(',')}]`)
}

/** Tells the audit what was asked for, before any step can refuse it. */
export function noteToolCall(
  { tools, catalog, config, signer }: Registry,
  audit: RequestAudit,
  { name, args }: RawCall,
): void {
  const published = tools.get(name)
  const tool = published?.item
  audit.subjectInArguments = published && ((caller) => subjectNamedIn(published, args, caller, signer))
  audit.personal = { given: args, input: tool?.input, ids: catalog.personalIds }
  if (tool) audit.noteTool(tool)
  else audit.note({ tool: safeText(name, 64) })
  const settings = audit.principal && config.settingsOf(audit.principal.tenant)
  audit.note({ phase: phaseOf(tool, args), args: scrubArguments(args, tool?.input, settings) })
}

export function findTool(
  registry: Registry,
  caller: Caller,
  { name, args: given }: RawCall,
): NamedTarget<ToolResult> {
  const published = registry.tools.get(name)
  if (!published?.isVisibleTo(caller)) throw new UnknownTool()
  const { item: tool } = published
  const { principal, audit } = caller
  return {
    item: tool,
    readArguments() {
      const args = published.readArguments(given, caller)
      if (tool.kind === 'read') noteSubject(caller, tool, args)
      return args
    },
    searchesPii: (args) => holdsPii(tool.input, args),
    unmasks({ unmask_reason }) {
      // The role comes first: a person who can never have the scope should not be sent to sign in for it.
      if (unmask_reason === undefined || mayUnmask(tool, principal)) return unmask_reason !== undefined
      throw new Refusal(
        'forbidden',
        'UNMASK_FORBIDDEN',
        say.mayNotUnmask,
        'Call again without unmask_reason.',
      )
    },
    async run(call, args, client) {
      const result =
        tool.kind === 'read'
          ? await runRead(registry, caller, call, { tool, args, progress: client.progress })
          : tool.kind === 'own'
            ? await tool.run({ call, audit, ...registry }, cursorsFor(registry.signer, principal, tool, args))
            : await runWrite({ call, audit, ...registry }, caller, tool, {
                args,
                elicitation: client.elicitation,
              })
      audit.note({ summary: summaryOf(result, audit.notes).text })
      return result
    },
  }
}

/** The tool that follows or cancels the job that an operation started. */
export async function findJobTool(
  registry: Registry,
  caller: Caller,
  operationId: string,
  action: 'status' | 'cancel',
): Promise<NamedTarget<StartedJob>> {
  const operation = await registry.operations.get(operationId)
  const starter = operation && registry.catalog.tools.get(operation.tool)
  const name = starter?.kind === 'instant' ? starter.spec.job?.[action] : undefined
  const started = operation?.result
  if (!name || !started || !isOwn(caller.principal, operation)) throw Refusal.notFound()

  const toolCall = { name, args: { job_id: started.job_id } }
  noteToolCall(registry, caller.audit, toolCall)
  const target = findTool(registry, caller, toolCall)
  return {
    ...target,
    run: (call, args, client) =>
      target
        .run(call, args, client)
        .then((result) => ({ operation, view: 'view' in result ? result.view : started })),
  }
}

function holdsPii({ mark, items, properties = {} }: Shape, value: unknown): boolean {
  if (items) return Array.isArray(value) && value.some((item) => holdsPii(items, item))
  if (!isRecord(value)) return value !== undefined && mark?.is === 'pii'
  return Object.entries(properties).some(([key, field]) => holdsPii(field, value[key]))
}

function mayUnmask(tool: AnyTool, principal: Principal): boolean {
  return tool.kind === 'read' && hasRole(principal, tool.spec.unmaskRoles)
}

function phaseOf(tool: AnyTool | undefined, args: unknown): Phase {
  if (!tool || tool.risk === 'R0') return 'read'
  return tool.kind === 'write' && !hasConfirmToken(args) ? 'preview' : 'commit'
}

/** Never the content, which the audit has no need to keep. */
function summaryOf(result: ToolResult, { status, subject }: AuditNotes): Message {
  if ('question' in result) return say.asked
  if (status) return status === 'preview' ? say.previewed : say.operationIs({ status })
  const { items, total } = result.view
  if (Array.isArray(items) && typeof total === 'number') return say.listed({ count: items.length, total })
  return subject ? say.readSubject({ subject: shownKey(subject) }) : say.read
}
