import type { FastifyBaseLogger } from 'fastify'
import {
  RETENTION_CLASSES,
  withShownSubjects,
  type AuditEntry,
  type AuditRow,
  type Link,
  type RetentionClass,
} from '../core/audit-row.js'
import type { Config } from '../core/config/config.js'
import type { Signer } from '../core/signer.js'
import { scrubError } from '../core/views/scrub.js'
import type { AuditStore } from '../store/audit-store.js'
import { Chain } from './chain.js'
import { RefusalCounts } from './refusal-counts.js'
import { withinSize } from './row-size.js'

export type AuditSink = (row: AuditRow) => unknown

// Long enough to store a busy replica's rows in batches, too short for anyone to notice.
const GATHER_MS = 25

/** Sends each row to the host's logger at once, and to the store behind the answer. */
export class AuditLog {
  /** The suite's own, which change nothing and so need no copy. */
  readonly observers: ((row: AuditRow) => void)[] = []
  readonly #chains: Record<RetentionClass, Chain>
  readonly #checkpoints = new WeakSet<Link>()
  readonly #log: FastifyBaseLogger
  readonly #refusals = new RefusalCounts()
  /** The store did not take the last rows that it was given. */
  isFailing = false
  #gathering?: NodeJS.Timeout

  constructor(
    store: AuditStore,
    signer: Signer,
    private readonly config: Pick<Config, 'clock' | 'auditSinks'>,
    log: FastifyBaseLogger,
  ) {
    const chain = (retention: RetentionClass): Chain => new Chain(retention, store, signer)
    this.#chains = Object.fromEntries(RETENTION_CLASSES.map((each) => [each, chain(each)])) as Record<
      RetentionClass,
      Chain
    >
    // The log is the long-term copy, so a host that logs only warnings must still get it.
    this.#log = log.child({}, { level: log.level === 'silent' ? 'silent' : 'info' })
  }

  record(entry: AuditEntry, retention: RetentionClass): void {
    const isStored = retention !== 'reads' || !this.#refusals.fold(entry)
    const row = this.#chains[retention].append(
      withinSize(withShownSubjects(entry)),
      this.config.clock(),
      isStored,
    )
    this.#log.info({ audit: row }, 'ops-mcp audit')
    for (const observe of this.observers) observe(row)
    for (const sink of this.config.auditSinks ?? []) void this.#feed(sink, row)
    // If this fails, the rows wait for the next flush.
    this.#gathering ??= setTimeout(() => void this.flush().catch(() => {}), GATHER_MS).unref()
  }

  async flush(): Promise<void> {
    clearTimeout(this.#gathering)
    this.#gathering = undefined
    try {
      await Promise.all(Object.values(this.#chains).map((chain) => chain.flush()))
      this.isFailing = false
    } catch (error) {
      this.isFailing = true
      throw error
    }
  }

  /** Stores one row for each run of refusals that was counted, and starts counting again. */
  recordRefusalCounts(): void {
    for (const entry of this.#refusals.take()) this.record(entry, 'reads')
  }

  /** Logs how far each chain has been stored. Whoever can rewrite the store cannot take that back. */
  checkpoint(): void {
    for (const { retention, stored } of Object.values(this.#chains)) {
      if (!stored || this.#checkpoints.has(stored)) continue
      this.#checkpoints.add(stored)
      this.#log.info({ checkpoint: { retention, ...stored } }, 'ops-mcp audit checkpoint')
    }
  }

  async #feed(sink: AuditSink, row: AuditRow): Promise<void> {
    try {
      await sink(structuredClone(row))
    } catch (error) {
      this.#log.error({ error: scrubError(error) }, 'ops-mcp: an audit sink failed')
    }
  }
}
