// The Tasks extension over jobs. A task's id is that of its operation, so any replica can answer for it.
import {
  CancelTaskParamsSchema,
  GetTaskParamsSchema,
  TASKS_EXTENSION_ID,
} from '@modelcontextprotocol/core/ext/tasks'
import {
  METHOD_NOT_FOUND,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  type CallToolResult,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { declaresTasksExtension, type DetailedTask, type Task } from '@modelcontextprotocol/server/ext/tasks'
import { Refusal } from '../../core/refusal.js'
import type { StartedJob } from '../../gate/request.js'
import { findJobTool } from '../../gate/tools.js'
import { statusMessage } from '../../operations/response.js'
import { asText, defineMethod, failure, success, type Exchange, type Method } from './method.js'

const POLL_MS = 1000
const COMPLETE = { resultType: 'complete' }

export const TASKS = { [TASKS_EXTENSION_ID]: {} }

export const taskMethods = {
  'tasks/get': taskMethod('status', detailsOf),
  'tasks/cancel': taskMethod('cancel'),
  // A job never asks for input, so there is only its existence to confirm.
  'tasks/update': taskMethod('status'),
}

/** Nothing for a client that has not declared the extension: it follows the job with ordinary tools. */
export function asTask(
  exchange: Exchange,
  job: StartedJob,
  context: ServerContext,
): CallToolResult | undefined {
  return declaresTasksExtension(context)
    ? { resultType: 'task', content: [], ...taskOf(exchange, job) }
    : undefined
}

function taskMethod(action: 'status' | 'cancel', resultOf?: typeof detailsOf): Method {
  return defineMethod({
    params: action === 'cancel' ? CancelTaskParamsSchema : GetTaskParamsSchema,
    find: (registry, caller, { taskId }) => findJobTool(registry, caller, asText(taskId), action),
    async answer(run, exchange, context) {
      if (!context.mcpReq.envelope) throw new ProtocolError(METHOD_NOT_FOUND, 'Method not found')
      if (!declaresTasksExtension(context))
        throw new MissingRequiredClientCapabilityError({ requiredCapabilities: { extensions: TASKS } })
      const job = await run()
      return { ...COMPLETE, ...resultOf?.(exchange, job) }
    },
  })
}

function taskOf({ registry }: Exchange, { operation, view }: StartedJob): Task {
  return {
    taskId: operation.id,
    status: 'working',
    statusMessage: String(view.status_text),
    createdAt: new Date(operation.createdAt).toISOString(),
    lastUpdatedAt: String(view.updated_at),
    ttlMs: Math.round(registry.config.ms.operation),
    pollIntervalMs: POLL_MS,
  }
}

function detailsOf(exchange: Exchange, job: StartedJob): DetailedTask {
  const { operation, view } = job
  const task = taskOf(exchange, job)
  if (view.state === 'working' || view.state === 'cancelled') return { ...task, status: view.state }
  // To the protocol a failed job is a completed call whose result is an error.
  const result =
    view.state === 'completed'
      ? success({
          status: operation.status,
          operation_id: operation.id,
          message: statusMessage(operation),
          result: view,
        })
      : failure(Refusal.rejected('JOB_FAILED', String(view.status_text)), exchange.audit.traceId)
  return { ...task, status: 'completed', result: { ...COMPLETE, ...result } }
}
