import {
  INVALID_PARAMS,
  ProtocolError,
  type CallToolResult,
  type InputRequiredResult,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server'
import type { Extras } from '../../catalog/tool-specs.js'
import type { Run, ToolResult } from '../../gate/request.js'
import { findTool, listTools } from '../../gate/tools.js'
import { UnknownTool } from '../../gate/visibility.js'
import { elicit, elicitationIn } from './elicitation.js'
import { asText, defineMethod, failure, protocolError, success, type Exchange } from './method.js'
import { asTask } from './tasks.js'

export const toolMethods = {
  'tools/list': defineMethod({
    find: (registry, caller) => ({ run: () => listTools(registry, caller) as Tool[] }),
    handle: (server, run, { audit }) =>
      server.setRequestHandler('tools/list', async () => ({
        tools: await run().catch(protocolError(audit)),
      })),
  }),
  'tools/call': defineMethod({
    find: (registry, caller, params) =>
      findTool(registry, caller, { name: asText(params.name), args: params.arguments }),
    handle: (server, run, exchange) =>
      server.setRequestHandler('tools/call', (_request, context) => callTool(run, exchange, context)),
  }),
}

async function callTool(
  run: Run<ToolResult>,
  exchange: Exchange,
  context: ServerContext,
): Promise<CallToolResult | InputRequiredResult> {
  const { audit, takesProgress } = exchange
  try {
    const result = await run({
      elicitation: elicitationIn(context),
      progress: takesProgress ? progressTo(context) : undefined,
    })
    if ('question' in result) return elicit(result.question)
    return (result.job && asTask(exchange, result.job, context)) ?? success(result.view, result.attachments)
  } catch (error) {
    // A refusal is a result, so that the model can read it.
    const refusal = audit.refuse(error)
    if (refusal instanceof UnknownTool) throw new ProtocolError(INVALID_PARAMS, refusal.message)
    return failure(refusal, audit.traceId)
  }
}

function progressTo({ mcpReq }: ServerContext): Extras['progress'] {
  const progressToken = mcpReq._meta?.progressToken ?? ''
  // A client that has gone is no reason for the work to fail.
  return (progress, total) =>
    mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress, total } })
      .catch(() => {})
}
