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
import { lacks, stopAfterLoss } from './after-loss.js'
import { Controls, hasId, type ConsentSettings } from './controls.js'
import { say } from './messages.js'

const MAX_AGE_MS = 1000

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
    return this.#combine(await this.#read([tenant]))
  }

  /** The transaction commits only if they are still in force then. */
  async within(tx: StoreTransaction, tenant: string): Promise<Controls> {
    // A recovery changes the global controls, so the transaction then starts again.
    const global = tx.controls('global')
    const [own] = await Promise.all([tx.controls({ tenant }), this.#checkForLoss(global)])
    return this.#combine([await global, own])
  }

  /** The tenants that this process has seen with overrides of their own. */
  get knownTenants(): string[] {
    return [...this.#known.values()].flatMap(({ level }) => (level === 'global' ? [] : level.tenant))
  }

  /** Keeps an idle process up to date. Gives whether writes are off because the store has lost data. */
  async refresh(tenants: string[]): Promise<boolean> {
    const [global] = await this.#read(tenants)
    await this.losses.witness()
    return global?.isAfterLoss === true
  }

  /** When the store was last found to have lost data. It checks for a new loss first. */
  async lastLoss(): Promise<number | undefined> {
    const [global] = await this.#read([])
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
    await this.#read([])
    const revision = await this.losses.transaction(async (tx, count) => {
      const stored = await tx.controls(level)
      const { version = 0, controls: before = {}, isAfterLoss, lostAt, keptUntil } = stored ?? {}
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
        keptUntil,
      }
      tx.saveControls(level, next)
      count()
      return next
    })
    this.#remember(level, revision)
    this.#expireCopies()
    return revision
  }

  /** The global revision, then those of these tenants. */
  async #read(tenants: string[]): Promise<(Revision | undefined)[]> {
    const levels: Level[] = ['global', ...tenants.map((tenant) => ({ tenant }))]
    const read = this.store.controls(levels)
    const hadLoss = await this.#checkForLoss(read.then(([global]) => global))
    const revisions = await (hadLoss ? this.store.controls(levels) : read)
    levels.forEach((level, position) => this.#remember(level, revisions[position]))
    this.#hasReadStore = true
    return revisions
  }

  #remember(level: Level, revision: Revision | undefined): void {
    const known = this.#known.get(levelName(level))?.revision
    if (revision && revision.version >= (known?.version ?? 0))
      this.#known.set(levelName(level), { level, revision })
  }

  /** Gives whether there was one. `global` is a read of the global controls that has just begun. */
  async #checkForLoss(global: Promise<Revision | undefined>): Promise<boolean> {
    const knownLoss = this.#knownGlobal?.lostAt ?? 0
    // While this process was away, another may have found the loss, and a person may have enabled writes again.
    const recover = (lastWholeAt: number): Promise<void> =>
      this.#recover(
        ({ isAfterLoss, lostAt = 0 }) => !isAfterLoss && lostAt > Math.max(lastWholeAt, knownLoss),
      )
    const [stored, hadLoss] = await Promise.all([global, this.losses.check(recover)])
    if (hadLoss || (stored?.lostAt ?? 0) >= knownLoss) return hadLoss
    // A restore that goes table by table can overwrite the stop, and leave the counts of commits.
    await this.#recover(({ lostAt = 0 }) => lostAt >= knownLoss)
    return true
  }

  /** Brings back the switches that this process knew, and stops writes unless the loss is already recorded. */
  async #recover(isRecorded: (global: Revision) => boolean): Promise<void> {
    const stop = await this.store.transaction(async (tx) => {
      for (const { level, revision } of this.#known.values())
        if (level !== 'global' && lacks(await tx.controls(level), revision)) tx.saveControls(level, revision)
      const [stored, known] = [await tx.controls('global'), this.#knownGlobal]
      const lost = known && lacks(stored, known) ? known : undefined
      if (!lost && stored && isRecorded(stored)) return undefined
      const next = stopAfterLoss(tx.now, stored, lost)
      tx.saveControls('global', next)
      return next
    })
    this.#remember('global', stop)
    this.#expireCopies()
    if (stop) this.onLoss()
  }

  get #knownGlobal(): Revision | undefined {
    return this.#known.get(levelName('global'))?.revision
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
