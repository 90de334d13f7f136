import type { FastifyInstance } from 'fastify'
import type { Call, Subject } from '../core/call.js'
import { assertSettled } from './admin-routes/assert-settled.js'
import { operationsService, type OperationsService } from './operations-service.js'
import type { Suite } from './suite.js'

/** `fastify.mcp`, the suite's one decorator. */
export interface OpsMcp {
  operations: OperationsService
  /**
   * Refuses while a payment on the subject could be a second one. It takes no lock, so a route that writes uses
   * `guardRoute`. The refusal names the operation in the way, so check first that the caller may see the subject.
   */
  assertSettled(
    call: { principal: Pick<Call['principal'], 'tenant'> },
    subject: Subject,
    record?: object,
  ): Promise<void>
}

declare module 'fastify' {
  interface FastifyInstance {
    /** Absent where the core plugin is not registered. */
    mcp?: OpsMcp
  }
  interface FastifyContextConfig {
    /** Marks the routes that guard themselves, for a host's global auth and CSRF hooks to skip. */
    opsMcp?: true
  }
}

const suites = new WeakMap<OpsMcp, Suite>()

export function decorate(host: FastifyInstance, suite: Suite): void {
  const mcp: OpsMcp = {
    operations: operationsService(suite),
    assertSettled: ({ principal }, subject, record) => assertSettled(suite, principal, subject, record),
  }
  suites.set(mcp, suite)
  host.decorate('mcp', mcp)
}

export function suiteOf({ mcp }: FastifyInstance): Suite | undefined {
  return mcp && suites.get(mcp)
}
