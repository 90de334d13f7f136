import { NotSent } from '../core/refusal.js'

const REPORT_EVERY_MS = 1000
const ADAPT_EVERY_MS = 100
/** Enough to keep one core busy behind quick backends, and few enough for the host's own requests to get through. */
const LEAST_ROOM = 32
const SATURATED = 0.95

export class Overloaded extends NotSent {
  readonly retryAfterSeconds = 1

  constructor() {
    super('OVERLOADED', 'This server has more calls than it can handle.')
  }
}

/**
 * Turns away what the endpoint cannot keep up with, so that the host's own routes are still served.
 * A burst gets the whole limit. But while calls are being refused and the CPU is the cause, more of them at
 * once would only make each one slower, so the room shrinks.
 */
export class LoadShedder {
  #running = 0
  #room: number
  #hasRefused = false
  #lastLook = { at: 0, loop: performance.eventLoopUtilization() }
  #nextReport = 0

  constructor(private readonly limit: number) {
    this.#room = limit
  }

  hasRoom(): boolean {
    this.#adapt()
    if (this.#running < this.#room) return true
    this.#hasRefused = true
    return false
  }

  /** An audit row for each refusal would cost as much as the work that is being shed. */
  isReportDue(): boolean {
    if (performance.now() < this.#nextReport) return false
    this.#nextReport = performance.now() + REPORT_EVERY_MS
    return true
  }

  async track<T>(work: () => Promise<T>): Promise<T> {
    this.#running++
    try {
      return await work()
    } finally {
      this.#running--
    }
  }

  #adapt(): void {
    const at = performance.now()
    if (at < this.#lastLook.at + ADAPT_EVERY_MS) return
    const loop = performance.eventLoopUtilization()
    const { utilization } = performance.eventLoopUtilization(loop, this.#lastLook.loop)
    const isStrained = this.#hasRefused && utilization >= SATURATED
    this.#room = Math.min(this.limit, isStrained ? Math.max(LEAST_ROOM, this.#room / 2) : this.#room * 2)
    this.#hasRefused = false
    this.#lastLook = { at, loop }
  }
}
