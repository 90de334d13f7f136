import type { FastifyBaseLogger } from 'fastify'
import type { Principal } from '../call/call.js'
import { asRefusal, type Refusal } from '../call/refusal.js'
import { randomHex } from '../call/trace.js'
import type { Governed } from '../catalog/tool.js'
import { scrubError } from '../views/scrub.js'
import type { Audit } from './audit.js'
import type { Notes } from './row.js'

/** One request on its way to its one audit row. Each step notes what it learns. */
export class Visit {
  readonly id = randomHex()
  principal?: Principal
  refusal?: Refusal
  /** It changed an operation or the controls, so its row is kept with the writes. */
  changedState = false
  readonly #startedAt = performance.now()
  #isOver = false

  constructor(
    private readonly audit: Audit,
    private readonly log: FastifyBaseLogger,
    public traceId: string,
    readonly notes: Notes,
  ) {}

  note(notes: Partial<Notes>): void {
    Object.assign(this.notes, notes)
  }

  noteTool({ name, risk, domain }: Governed): void {
    this.note({ domain: domain.name, tool: name, version: domain.version, risk })
  }

  /** What the caller may be told about an error. Its cause goes to the log. */
  refuse(error: unknown): Refusal {
    const refusal = asRefusal(error)
    if (refusal !== this.refusal && refusal.cause !== undefined) this.logFailure(refusal)
    return (this.refusal = refusal)
  }

  logFailure(error: unknown): void {
    const level = asRefusal(error).code === 'INTERNAL_ERROR' ? 'error' : 'warn'
    this.log[level](
      { trace_id: this.traceId, tool: this.notes.tool, error: scrubError(error) },
      'ops-mcp: a call failed',
    )
  }

  alertContradiction({ id, tool }: { id: string; tool: string }): void {
    this.log.error(
      { trace_id: this.traceId, operation_id: id, tool },
      'ops-mcp: a write that was settled as failed has succeeded. Check that nobody repeated it',
    )
    for (const observe of this.audit.contradictionObservers) observe(tool)
  }

  end(): void {
    if (this.#isOver) return
    this.#isOver = true
    const { principal, refusal, notes } = this
    this.audit.record(
      {
        call_id: this.id,
        trace_id: this.traceId,
        user_id: principal?.userId ?? null,
        tenant: principal?.tenant ?? null,
        client_id: principal?.clientId ?? null,
        args: {},
        ...notes,
        ...(refusal && { summary: refusal.message, error_code: refusal.code }),
        result: refusal?.kind ?? 'ok',
        latency_ms: Math.round((performance.now() - this.#startedAt) * 10) / 10,
      },
      this.changedState ? 'writes' : notes.unmasked ? 'unmasked' : 'reads',
    )
  }
}
