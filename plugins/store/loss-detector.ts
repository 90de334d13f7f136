// Notices a store that has gone back or been emptied. The store counts important commits, and so does each process.
import { randomHex } from '../core/trace.js'
import { COMMIT_COUNT_MS, type OperationStore, type StoreTransaction } from './operation-store.js'

/** Well within the time for which the store keeps a process's count. */
const MAX_IDLE_MS = COMMIT_COUNT_MS / 2

/** One process's count. It starts again after a loss, and before the store can drop it as idle. */
class Tally {
  readonly process = randomHex()
  started = 0
  ended = 0
  /** The store must hold at least this many commits of this process. */
  own = 0
  /** The count of all commits up to this process's last one. If one of them is lost, so is that last one. */
  witnessed = 0
  /** A count of all commits that may not be on disk yet. */
  unflushed = { all: 0, seenAt: -Infinity }

  constructor(
    /** When it began or last grew, by the store's clock. That also runs while the process is asleep. */
    public activeAt: number,
    /** The store must hold at least this many commits of all processes. */
    public all = 0,
  ) {}

  add(witnessed: number, at: number): void {
    this.own++
    this.witnessed = Math.max(this.witnessed, witnessed)
    this.all = Math.max(this.all, witnessed)
    this.activeAt = at
  }
}

export class LossDetector {
  #tally: Tally
  #recovery?: Promise<void>
  #lastWholeAt = Infinity

  constructor(
    private readonly store: OperationStore,
    private readonly clock: () => number,
  ) {
    this.#tally = new Tally(clock())
  }

  /** `work` calls `count` if it changes something whose loss must be noticed. */
  async transaction<T>(
    work: (tx: StoreTransaction, count: () => void) => Promise<T>,
    { isWitness = false } = {},
  ): Promise<T> {
    const activeAt = this.clock()
    let counted: Tally | undefined
    let witnessed = 0
    const finish = (): void => {
      if (counted) counted.ended++
    }
    try {
      const result = await this.store.transaction((tx) => {
        finish()
        counted = undefined
        return work(tx, () => {
          if (counted) return
          counted = this.#currentTally()
          counted.started++
          witnessed = counted.all + (isWitness ? 0 : 1)
          tx.countCommit(counted.process, { isWitness })
        })
      })
      counted?.add(witnessed, activeAt)
      return result
    } finally {
      finish()
    }
  }

  /**
   * If the store lacks a commit that it once had, runs `recover` and gives true. A failed recovery is tried again.
   * `recover` is told when this process last found nothing missing.
   */
  async check(recover: (lastWholeAt: number) => Promise<void>): Promise<boolean> {
    const tally = this.#currentTally()
    const { own, all, ended } = tally
    const stored = await this.store.commitCounts(tally.process)
    if (stored.own >= own && stored.all >= all) {
      tally.all = Math.max(tally.all, this.#flushed(tally, stored.all))
      // A commit that timed out may have been applied. Its count would otherwise hide the loss of another.
      if (tally.started === ended) tally.own = stored.own
      this.#lastWholeAt = this.clock()
      return false
    }
    if (tally === this.#currentTally()) {
      this.#recovery ??= recover(this.#lastWholeAt)
        .then(() => {
          this.#tally = new Tally(this.clock())
          // So that losing the recovery itself is noticed too.
          return this.transaction(async (_tx, count) => count())
        })
        .finally(() => (this.#recovery = undefined))
    } else {
      // The count started again during the read, so the answer was of no use.
      await this.check(recover)
    }
    await this.#recovery
    return true
  }

  /**
   * Follows the others' commits with one of its own, which is lost whenever they are. After a loss, a new process can
   * make up the count of all commits, but not this process's count.
   */
  async witness(): Promise<void> {
    const { all, witnessed } = this.#currentTally()
    if (all > witnessed) await this.transaction(async (_tx, count) => count(), { isWitness: true })
  }

  #currentTally(): Tally {
    const now = this.clock()
    if (now > this.#tally.activeAt + MAX_IDLE_MS) this.#tally = new Tally(now, this.#tally.all)
    return this.#tally
  }

  /** How many of the commits that are seen now must outlast a crash. One that nobody was told of is no loss. */
  #flushed(tally: Tally, all: number): number {
    const [{ flushLagMs }, earlier, now] = [this.store, tally.unflushed, performance.now()]
    if (!flushLagMs) return all
    if (now < earlier.seenAt + flushLagMs) return 0
    tally.unflushed = { all, seenAt: now }
    return Math.min(earlier.all, all)
  }
}
