import { say } from '../core/messages/core.js'
import { NotSent } from '../core/refusal.js'
import type { AuditStore } from './audit-store.js'
import type { OperationStore } from './operation-store.js'
import type { RecordStore } from './record-store.js'

/** All that the suite asks of storage. The rules are written once, above it. */
export interface Store {
  operations: OperationStore
  audit: AuditStore
  records: RecordStore
  /** The server's own time, in milliseconds since the epoch. */
  time(): Promise<number>
  /** False while the store is known to be down, so that callers need not wait to find out. */
  isUp(): boolean
  /** When it last answered too late, by `performance.now()`. That tells a slow store from one that is down. */
  slowAt?(): number | undefined
  /** Frees the room of expired entries, in a store that does not do so by itself. No rule depends on it. */
  removeExpired?(): Promise<void>
}

/** Without its record, nobody can say that a write has not been made already. */
export class StoreFailure extends NotSent {
  override readonly nextStep: string =
    'This call sent nothing, but an earlier try may have. Repeat exactly this call in a moment; do not preview a write again or make it by hand.'
}

export class StoreUnavailable extends StoreFailure {
  constructor(cause?: unknown, message = say.storeUnreachable) {
    super('STORE_UNAVAILABLE', message, cause)
  }
}

/** A change was sent to the store, and no acknowledgement came back. */
export class StoreUnconfirmed extends StoreUnavailable {
  override readonly nextStep =
    'No write was sent to a backend by this call. Check whether the change was saved, or repeat exactly this call in a moment.'

  constructor(cause?: unknown) {
    super(cause, say.storeUnconfirmed)
  }
}
