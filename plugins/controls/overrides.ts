import { LRUCache } from 'lru-cache'
import type { Config } from '../core/config/config.js'
import type { ControlSet } from '../core/config/controls.js'
import { Refusal } from '../core/refusal.js'
import {
  VERSIONS_KEPT,
  type Level,
  type OperationStore,
  type Revision,
  type StoreTransaction,
} from '../store/operation-store.js'
import { StoreUnavailable } from '../store/store.js'
import { Controls } from './controls.js'

const MAX_AGE_MS = 1000

/** The controls that can change without a deploy. They are stored with the operations, so that a claim can check them. */
export class Overrides {
  readonly #copies = new LRUCache<string, { readAt: number; controls: Promise<Controls> }>({ max: 10_000 })

  constructor(
    private readonly store: OperationStore,
    private readonly config: Pick<Config, 'clock' | 'production' | 'baseline'>,
  ) {}

  /** For reads: up to a second old, and the last known while the store is down. */
  recent(tenant: string): Promise<Controls> {
    const copy = this.#copies.get(tenant)
    const now = this.config.clock()
    if (copy && now >= copy.readAt && now < copy.readAt + MAX_AGE_MS) return copy.controls
    const controls = this.current(tenant).catch((error: unknown) => {
      if (!(error instanceof StoreUnavailable)) throw error
      return copy?.controls ?? this.#combine([])
    })
    this.#copies.set(tenant, { readAt: now, controls })
    return controls
  }

  async current(tenant: string): Promise<Controls> {
    return this.#combine(await this.store.controls(['global', { tenant }]))
  }

  /** The transaction commits only if they are still in force then. */
  async within(tx: StoreTransaction, tenant: string): Promise<Controls> {
    return this.#combine(await Promise.all([tx.controls('global'), tx.controls({ tenant })]))
  }

  /** Newest first. */
  history(level: Level, limit = VERSIONS_KEPT): Promise<Revision[]> {
    return this.store.controlsHistory(level, limit)
  }

  async revise(
    level: Level,
    { by, note, basedOn }: { by: string; note?: string; basedOn?: number },
    change: (controls: ControlSet) => ControlSet,
  ): Promise<Revision> {
    const revision = await this.store.transaction(async (tx) => {
      const { version = 0, controls = {} } = (await tx.controls(level)) ?? {}
      if (basedOn !== undefined && basedOn !== version) {
        throw Refusal.rejected('CONTROLS_CHANGED', `The controls are at version ${version} now. Look again.`)
      }
      const next = { version: version + 1, controls: change(controls), by, at: tx.now, note }
      tx.saveControls(level, next)
      return next
    })
    for (const copy of this.#copies.values()) copy.readAt = -Infinity
    return revision
  }

  #combine([global, tenant]: (Revision | undefined)[]): Controls {
    const isArmed = !this.config.production || global?.controls.writes_enabled !== undefined
    return new Controls([this.config.baseline, global?.controls ?? {}, tenant?.controls ?? {}], isArmed)
  }
}
