import {
  chainOf,
  RETENTION_CLASSES,
  type AuditRow,
  type Link,
  type RetentionClass,
} from '../core/audit-row.js'
import type { Signer } from '../core/signer.js'
import type { AuditStore, StoredRow } from '../store/audit-store.js'
import { isSigned } from './markers.js'
import { isSealed } from './seal.js'

/** As the log has it. */
export interface Checkpoint extends Link {
  retention: RetentionClass
}

export interface Fault {
  id: string
  retention: RetentionClass
  problem: 'changed' | 'removed' | 'cut_off'
}

export interface Verification {
  ok: boolean
  rows_checked: number
  first_bad?: Fault
}

/** A row that no search can find is as good as removed. */
type RowState = AuditRow | 'changed' | 'removed'

const BATCH = 500

/** Checks every stored row. Checkpoints also expose a chain that was removed whole, or set back to an earlier end. */
export async function verifyAudit(
  store: AuditStore,
  signer: Signer,
  checkpoints: readonly Checkpoint[] = [],
): Promise<Verification> {
  const verifiers = RETENTION_CLASSES.map((retention) => new Verifier(retention, store, signer))
  const faults = await Promise.all(
    verifiers.map((verifier) =>
      verifier.firstFault(checkpoints.filter(({ retention }) => retention === verifier.retention)),
    ),
  )
  const [first_bad] = faults.filter((fault) => fault !== undefined).sort((a, b) => (a.id < b.id ? -1 : 1))
  return {
    ok: !first_bad,
    rows_checked: verifiers.reduce((sum, verifier) => sum + verifier.checked, 0),
    first_bad,
  }
}

/** One pass over a class, oldest first, while replicas go on adding rows and retention removing them. */
class Verifier {
  checked = 0
  readonly #heads = new Map<string, Link>()
  readonly #reached = new Map<string, Link>()

  constructor(
    readonly retention: RetentionClass,
    private readonly store: AuditStore,
    private readonly signer: Signer,
  ) {}

  async firstFault(checkpoints: readonly Link[]): Promise<Fault | undefined> {
    for (const chain of await this.store.chains(this.retention)) await this.#readHead(chain)
    for await (const stored of this.#rows()) {
      const state = this.#stateOf(stored)
      const fault = await (typeof state === 'string' ? this.#fault(stored.id, state) : this.#follow(state))
      if (fault) return fault
    }
    for (const link of [...this.#heads.values(), ...checkpoints]) {
      const fault = await this.#unlessPresent(link, 'cut_off')
      if (fault) return fault
    }
    return undefined
  }

  async *#rows(): AsyncGenerator<StoredRow> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const batch: StoredRow[] = await this.store.scan(this.retention, after, BATCH)
      yield* batch
      after = batch[BATCH - 1]?.id
    }
  }

  /** A row must have a head at or after it, and the row that it names before it. */
  async #follow(row: AuditRow): Promise<Fault | undefined> {
    const chain = chainOf(row.id)
    const isPastHead = (): boolean => row.id > (this.#heads.get(chain)?.id ?? '')
    if (isPastHead()) await this.#readHead(chain)
    if (isPastHead()) return this.#fault(row.id, 'cut_off')

    const before = this.#reached.get(chain)
    this.#reached.set(chain, row)
    this.checked++
    // It is looked up, as it may have been stored after the scan had passed its place.
    return row.previous && row.previous.hash !== before?.hash
      ? this.#unlessPresent(row.previous, 'removed')
      : undefined
  }

  async #unlessPresent({ id, hash }: Link, ifAbsent: Fault['problem']): Promise<Fault | undefined> {
    const state = this.#stateOf(await this.store.find(this.retention, id))
    if (state === 'removed') return this.#fault(id, ifAbsent)
    return typeof state === 'object' && state.hash === hash ? undefined : this.#fault(id, 'changed')
  }

  #stateOf({ id, row, isIndexed }: StoredRow): RowState {
    if (row === undefined) return 'removed'
    if (typeof row !== 'object' || row.id !== id || !isSealed(this.signer, row)) return 'changed'
    return isIndexed ? row : 'removed'
  }

  async #readHead(chain: string): Promise<void> {
    const head = await this.store.head(this.retention, chain)
    if (head && isSigned(this.signer, `${this.retention} head`, head)) this.#heads.set(chain, head)
  }

  /** None, if the row is missing because retention has removed it. */
  async #fault(id: string, problem: Fault['problem']): Promise<Fault | undefined> {
    const floor = problem === 'changed' ? undefined : await this.store.floor(this.retention)
    const isPruned = floor && isSigned(this.signer, `${this.retention} floor`, floor) && id <= floor.id
    return isPruned ? undefined : { id, retention: this.retention, problem }
  }
}
