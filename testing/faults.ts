// Faults are put between the suite and a tool's handlers, so they work with any backend, real or fake.
import { NoClearAnswer, Unreachable } from '../plugins/backend/failures.js'
import type { Tool } from '../plugins/catalog/tool.js'
import { Refusal } from '../plugins/core/refusal.js'

export type Fault =
  /** Nothing is sent. */
  | 'unreachable'
  /** The backend says no. */
  | 'refused'
  /** The request is lost on its way there. */
  | 'lost-request'
  /** The backend acts, and its answer is lost. */
  | 'lost-reply'
  /** The next look-up of an unknown outcome finds nothing. */
  | 'no-finding'

type Handler = (...args: unknown[]) => Promise<unknown>

const BACKEND = 'The backend'
const injected = new Error('A fault that the test injected')

const BREAKS: Record<Fault, (proceed: () => Promise<unknown>) => Promise<unknown>> = {
  unreachable: () => Promise.reject(new Unreachable(BACKEND, injected)),
  refused: () => Promise.reject(Refusal.rejected('BACKEND_REFUSED', `${BACKEND} refused the request.`)),
  'lost-request': () => Promise.reject(new NoClearAnswer(BACKEND, injected)),
  'lost-reply': async (proceed) => {
    await proceed()
    throw new NoClearAnswer(BACKEND, injected)
  },
  'no-finding': async () => undefined,
}

/** Breaks the tool's next read, write or look-up, once. */
export function breakOnce({ kind, spec }: Tool, fault: Fault): void {
  const name = fault === 'no-finding' ? 'reconcile' : kind === 'read' ? 'run' : 'commit'
  const handler = Reflect.get(spec, name) as Handler
  const broken: Handler = (...args) => {
    Reflect.set(spec, name, handler)
    return BREAKS[fault](() => handler.apply(spec, args))
  }
  Reflect.set(spec, name, broken)
}
