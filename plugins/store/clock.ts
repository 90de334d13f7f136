import type { Store } from './store.js'

/** The store's time, which every replica shares. Between syncs it runs on a timer that setting the date cannot move. */
export class StoreClock {
  #offset?: number

  /** The machine's own time until the first sync. */
  readonly now = (): number =>
    this.#offset === undefined ? Date.now() : Math.floor(performance.now() + this.#offset)

  async sync(store: Pick<Store, 'time'>): Promise<void> {
    const askedAt = performance.now()
    const time = await store.time()
    // The store read its clock somewhere between the question and the answer. An offset that fits that stays.
    const [least, most] = [time - performance.now(), time + 1 - askedAt]
    this.#offset = Math.min(Math.max(this.#offset ?? least, least), most)
  }

  get isSynced(): boolean {
    return this.#offset !== undefined
  }
}
