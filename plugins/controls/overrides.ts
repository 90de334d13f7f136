import { LRUCache } from 'lru-cache'
import type { Config } from '../core/config/config.js'
import type { ControlSet } from '../core/config/controls.js'
import { Refusal } from '../core/refusal.js'
import { LossDetector } from '../store/loss-detector.js'
import {
  levelName,
  VERSIONS_KEPT,
  type Level,
  type OperationStore,
  type Revision,
  type StoreTransaction,
} from '../store/operation-store.js'
import { StoreUnavailable } from '../store/store.js'
import { Controls, hasId, type ConsentSettings } from './controls.js'
import { say } from './messages.js'

const MAX_AGE_MS = 1000

export const LOSS_NOTE = say.dataLost.text

/** The controls that can change without a deploy. They are stored with the operations, so that a claim can check them. */
export class Overrides {
  readonly #copies = new LRUCache<string, { readAt: number; controls: Promise<Controls> }>({ max: 10_000 })
  /** The newest revisions that this process has seen. They hold during an outage, and come back after a loss. */
  readonly #known = new Map<string, { level: Level; revision: Revision }>()
  #hasReadStore = false
  /** Called when the store turns out to have lost data. */
  onLoss = (): void => {}

  constructor(
    private readonly store: OperationStore,
    private readonly config: Pick<Config, 'clock' | 'production' | 'baseline'> & ConsentSettings,
    private readonly losses = new LossDetector(store, config.clock),
  ) {}

  /** For reads: up to a second old, and the last known while the store is down. */
  recent(tenant: string): Promise<Controls> {
    const copy = this.#copies.get(tenant)
    const now = this.config.clock()
    if (copy && now >= copy.readAt && now < copy.readAt + MAX_AGE_MS) return copy.controls
    const controls = this.current(tenant).catch((error: unknown) => {
      if (!(error instanceof StoreUnavailable)) throw error
      const known = ['global' as const, { tenant }].map(
        (level) => this.#known.get(levelName(level))?.revision,
      )
      return this.#hasReadStore
        ? this.#combine(known)
        : new Controls([this.config.baseline], 'unreachable', this.config)
    })
    this.#copies.set(tenant, { readAt: now, controls })
    return controls
  }

  async current(tenant: string): Promise<Controls> {
    return this.#combine(await this.#read(['global', { tenant }]))
  }

  /** The transaction commits only if they are still in force then. */
  async within(tx: StoreTransaction, tenant: string): Promise<Controls> {
    // A recovery changes the global controls, so the transaction then starts again.
    const [global, own] = await Promise.all([
      tx.controls('global'),
      tx.controls({ tenant }),
      this.#checkForLoss(),
    ])
    return this.#combine([global, own])
  }

  /** The tenants that this process has seen with overrides of their own. */
  get knownTenants(): string[] {
    return [...this.#known.values()].flatMap(({ level }) => (level === 'global' ? [] : level.tenant))
  }

  /** Keeps an idle process up to date. Gives whether writes are off because the store has lost data. */
  async refresh(tenants: string[]): Promise<boolean> {
    const [global] = await this.#read(['global', ...tenants.map((tenant) => ({ tenant }))])
    await this.losses.witness()
    return global?.isAfterLoss === true
  }

  /** When the store was last found to have lost data. It checks for a new loss first. */
  async lastLoss(): Promise<number | undefined> {
    const [global] = await this.#read(['global'])
    return global?.lostAt
  }

  /** Newest first. */
  history(level: Level, limit = VERSIONS_KEPT): Promise<Revision[]> {
    return this.store.controlsHistory(level, limit)
  }

  /** By the configuration, or by someone else's revision at one of these levels. */
  async isSwitchedOffByOthers(userId: string, levels: Level[]): Promise<boolean> {
    const lists = (controls: ControlSet = {}): boolean => hasId(controls.disabled_users, userId)
    if (lists(this.config.baseline)) return true
    const latest = await this.store.controls(levels)
    for (const level of levels.filter((_, position) => lists(latest[position]?.controls))) {
      const history = await this.history(level)
      const first = history.find((_, position) => !lists(history[position + 1]?.controls))
      if (first?.by !== userId) return true
    }
    return false
  }

  /** The revision that switched writes off at a level, if they are still off. A loss of data is a new stop. */
  async stopAt(level: Level): Promise<Revision | undefined> {
    const [latest] = await this.history(level, 1)
    if (latest?.controls.writes_enabled !== false) return undefined
    const history = await this.history(level)
    const isStart = ({ at, lostAt }: Revision, position: number): boolean =>
      at === lostAt || history[position + 1]?.controls.writes_enabled !== false
    return history.find(isStart) ?? latest
  }

  async revise(
    level: Level,
    { by, note, basedOn }: { by: string; note?: string; basedOn?: number },
    change: (controls: ControlSet) => ControlSet | Promise<ControlSet>,
  ): Promise<Revision> {
    await this.#checkForLoss()
    const revision = await this.losses.transaction(async (tx, count) => {
      const { version = 0, controls: before = {}, isAfterLoss, lostAt } = (await tx.controls(level)) ?? {}
      if (basedOn !== undefined && basedOn !== version) {
        throw Refusal.rejected('CONTROLS_CHANGED', say.changedSince({ version }))
      }
      const controls = await change(before)
      const next = {
        version: version + 1,
        controls,
        by,
        at: tx.now,
        note,
        isAfterLoss: controls.writes_enabled ? undefined : isAfterLoss,
        lostAt,
      }
      tx.saveControls(level, next)
      count()
      return next
    })
    this.#remember(level, revision)
    this.#expireCopies()
    return revision
  }

  async #read(levels: Level[]): Promise<(Revision | undefined)[]> {
    const [read, hadLoss] = await Promise.all([this.store.controls(levels), this.#checkForLoss()])
    const revisions = hadLoss ? await this.store.controls(levels) : read
    levels.forEach((level, position) => this.#remember(level, revisions[position]))
    this.#hasReadStore = true
    return revisions
  }

  #remember(level: Level, revision: Revision | undefined): void {
    const known = this.#known.get(levelName(level))?.revision
    if (revision && revision.version >= (known?.version ?? 0))
      this.#known.set(levelName(level), { level, revision })
  }

  /** Budgets and locks may be gone, so writes go off. The switches that this process knew come back. */
  #checkForLoss(): Promise<boolean> {
    return this.losses.check(async (lastWholeAt) => {
      const isNew = await this.store.transaction(async (tx) => {
        let global = await tx.controls('global')
        for (const { level, revision } of this.#known.values()) {
          if (revision.version <= ((await tx.controls(level))?.version ?? 0)) continue
          if (level === 'global') global = revision
          else tx.saveControls(level, revision)
        }
        if (this.#wasDealtWith(global, lastWholeAt)) return false
        const { version = 0, controls } = global ?? {}
        const stop = { controls: { ...controls, writes_enabled: false }, by: 'ops-mcp', note: LOSS_NOTE }
        tx.saveControls('global', {
          ...stop,
          version: version + 1,
          at: tx.now,
          isAfterLoss: true,
          lostAt: tx.now,
        })
        return true
      })
      this.#expireCopies()
      if (isNew) this.onLoss()
    })
  }

  /** While this process was away, another found the loss and a person enabled writes again. */
  #wasDealtWith(global: Revision | undefined, lastWholeAt: number): boolean {
    const { lostAt = 0, isAfterLoss } = global ?? {}
    const known = this.#known.get(levelName('global'))?.revision
    return !isAfterLoss && lostAt > Math.max(lastWholeAt, known?.lostAt ?? 0)
  }

  #expireCopies(): void {
    for (const copy of this.#copies.values()) copy.readAt = -Infinity
  }

  #combine([global, tenant]: (Revision | undefined)[]): Controls {
    const layers = [this.config.baseline, global?.controls ?? {}, tenant?.controls ?? {}]
    if (global?.isAfterLoss) return new Controls(layers, 'lost', this.config)
    if (!this.config.production || global?.controls.writes_enabled !== undefined)
      return new Controls(layers, 'ready', this.config)
    return new Controls(layers, global ? 'not_enabled' : 'empty', this.config)
  }
}
