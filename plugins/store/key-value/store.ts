import type { Store } from '../store.js'
import { keyValueAudit } from './audit.js'
import type { KeyValueStore } from './key-value.js'
import { keyValueOperations } from './operations.js'
import { keyValueRecords } from './records.js'

export function keyValueStore(store: KeyValueStore, clock: () => number): Store {
  return {
    // One space, so that a claim is atomic on Redis Cluster too.
    operations: keyValueOperations(store.space('ops'), clock),
    audit: keyValueAudit(store, clock),
    records: keyValueRecords(store.space('records'), clock),
    time: () => store.time(),
    isUp: () => store.isUp(),
    slowAt: () => store.slowAt?.(),
  }
}
