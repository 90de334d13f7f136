// Injects the faults of a run. The name is Jepsen's.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Dice } from '../../example/shop/seed/dice.js'
import type { Fault, RecordedRequest } from '../support/fault-proxy.js'
import type { Cluster } from './cluster.js'
import { diceFor } from './dice.js'
import type { Replica } from './replica.js'
import { LEASE_MS } from './settings.js'
import { Tally } from './tally.js'

/** Past the 3 s for which a replica waits for the shop. */
export const LATE_MS = 3500
export const FREEZE_MS = LEASE_MS + 1000

const NETWORK_FAULTS = {
  'requests dropped': 'drop-request',
  'replies dropped': 'drop-reply',
  'requests landing late': { delayRequest: LATE_MS },
  'replies coming late': { delayReply: LATE_MS },
  'replies slowed': { delayReply: 300 },
  'gateway errors': { status: 502 },
} satisfies Record<string, Fault>
const OUTAGES = ['replica kills', 'Redis kills', 'replica freezes'] as const

type NetworkFault = keyof typeof NETWORK_FAULTS
type Outage = (typeof OUTAGES)[number]
const NETWORK_FAULT_NAMES = Object.keys(NETWORK_FAULTS) as NetworkFault[]
export const FAULT_NAMES = [...OUTAGES, ...NETWORK_FAULT_NAMES]

const ATTEMPTS_BETWEEN_OUTAGES = { least: 30, most: 200 }
const ONE_WRITE_IN = 7
const ONE_READ_IN = 100

export class Nemesis {
  readonly faults = new Tally<Outage | NetworkFault>()
  /** Counted apart, because a failed read cannot change anything. */
  readFaults = 0
  readonly #dice: Record<'outages' | 'reads' | 'writes', Dice>
  #isHealed = false
  #onNextWrite?: (sender: Replica) => void

  constructor(
    private readonly cluster: Cluster,
    seed: number,
  ) {
    this.#dice = {
      outages: diceFor(seed, 'outages'),
      reads: diceFor(seed, 'reads'),
      writes: diceFor(seed, 'writes'),
    }
  }

  get hasTriedEverything(): boolean {
    return FAULT_NAMES.every((name) => this.faults.of(name) > 0)
  }

  /** The fault, if any, for one request to the shop. */
  faultFor(sender: Replica, { method }: RecordedRequest): Fault | undefined {
    if (this.#isHealed) return undefined
    return method === 'GET' ? this.#faultForRead() : this.#faultForWrite(sender)
  }

  /** One outage after another until `heal`, paced by the load so that a slow machine sees the same run. */
  async causeOutages(progress: () => number): Promise<void> {
    const { least, most } = ATTEMPTS_BETWEEN_OUTAGES
    for (let round = 0; !this.#isHealed; round++) {
      // The first of each kind come close together, so that a short run has them all.
      const due = progress() + this.#dice.outages.between(least, round < OUTAGES.length ? least : most)
      while (progress() < due && !this.#isHealed) await sleep(20)
      await this.#causeMidWrite(OUTAGES[round] ?? this.#dice.outages.pick(OUTAGES))
    }
  }

  heal(): void {
    this.#isHealed = true
  }

  #faultForRead(): Fault | undefined {
    if (!this.#dice.reads.oneIn(ONE_READ_IN)) return undefined
    this.readFaults++
    return NETWORK_FAULTS[this.#dice.reads.pick(NETWORK_FAULT_NAMES)]
  }

  #faultForWrite(sender: Replica): Fault | undefined {
    this.#onNextWrite?.(sender)
    if (!this.#dice.writes.oneIn(ONE_WRITE_IN)) return undefined
    const name = this.#dice.writes.pick(NETWORK_FAULT_NAMES)
    this.faults.add(name)
    return NETWORK_FAULTS[name]
  }

  /** The worst moment: a write has been claimed and sent, and its outcome is not yet stored. */
  async #causeMidWrite(outage: Outage): Promise<void> {
    let started: Promise<void> | undefined
    this.#onNextWrite = (sender) => {
      if (sender.isServing) started ??= this.#cause(outage, sender)
    }
    while (!started && !this.#isHealed) await sleep(1)
    await started
  }

  async #cause(outage: Outage, replica: Replica): Promise<void> {
    this.faults.add(outage)
    if (outage === 'replica freezes') return replica.freezeDuring(() => sleep(FREEZE_MS))
    const victim = outage === 'Redis kills' ? this.cluster.redis : replica
    await victim.kill()
    await sleep(this.#dice.outages.between(0, 1000))
    await victim.start()
  }
}
