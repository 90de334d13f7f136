import type { FastifyReply } from 'fastify'

/** The requests that shutdown must wait for. The server waits only for those whose client is still there. */
export class InFlight {
  readonly #requests = new Set<Promise<unknown>>()

  /** Holds shutdown until `work` has ended and its reply has left. */
  track<T>(reply: FastifyReply, work: Promise<T>): Promise<T> {
    const { raw } = reply
    const replied =
      raw.destroyed ||
      raw.writableFinished ||
      new Promise((resolve) => raw.once('finish', resolve).once('close', resolve))
    const over: Promise<unknown> = Promise.allSettled([work, replied]).then(() => this.#requests.delete(over))
    this.#requests.add(over)
    return work
  }

  async drain(): Promise<void> {
    while (this.#requests.size > 0) await Promise.all(this.#requests)
  }
}
