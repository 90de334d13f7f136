// Starts the example as a replica of a run: with a clock that the run can set, and without the parts that it names.
import { subscribe } from 'node:diagnostics_channel'
import type { FastifyInstance } from 'fastify'
import type { Recoverable } from '../../index.js'
import { StoreClock } from '../../plugins/store/clock.js'
import { LossDetector } from '../../plugins/store/loss-detector.js'

const REMOVALS = {
  /** With no `outcome` method in their backends, the tools declare no guarantee. */
  guarantees: () =>
    onRegister((options: { backend?: Recoverable<unknown> }) => delete options.backend?.outcome),
  /** An `outcome` method that names no time for which keys are kept makes the tools searchable. */
  'key-window': () =>
    onRegister(({ backend }: { backend?: Recoverable<unknown> }) => {
      const lookUp = backend?.outcome?.bind(backend)
      if (backend && lookUp)
        backend.outcome = (call, ...write) => lookUp({ ...call, write: undefined }, ...write)
    }),
  'loss-detector': () => (LossDetector.prototype.check = async () => false),
  'store-clock': () =>
    Object.defineProperties(StoreClock.prototype, {
      sync: { value: async () => {} },
      isSynced: { value: true },
    }),
}
export type Removal = keyof typeof REMOVALS

function onRegister(change: (options: object) => unknown): void {
  subscribe('fastify.initialization', (message) => {
    const { fastify } = message as { fastify: FastifyInstance }
    fastify.addHook('onRegister', (_instance, options) => void change(options))
  })
}

/** Each message from the run says by how many milliseconds the date is wrong. Timers are not affected. */
function letRunSetDate(): void {
  const trueNow = Date.now
  let skewMs = 0
  Date.now = () => trueNow() + skewMs
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, kind) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], kind),
  })
  process.on('message', (ms: number) => (skewMs = ms)).channel?.unref()
}

letRunSetDate()
for (const name of JSON.parse(process.env.CHAOS_WITHOUT ?? '[]') as Removal[]) REMOVALS[name]()
await import('../../example/start.js')
