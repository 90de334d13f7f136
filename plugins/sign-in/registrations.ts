// Anyone may register a client, so those that no person has allowed are few and are soon forgotten.
import type { AdapterPayload } from 'oidc-provider'
import { digest } from '../core/signer.js'
import type { RecordStore } from '../store/record-store.js'
import type { SignInConfig } from './options.js'

interface Registration {
  metadata: AdapterPayload
  createdAt: number
}

const DAY_MS = 86_400_000
const MAX_UNUSED = 500
const UNUSED = 'sign-in:unused-clients'
/** A client that comes back within this time after its connection has ended need not register again. */
const GRACE_MS = 90 * DAY_MS

const unusedKey = (id: string): string => `sign-in:unused-client:${digest(id)}`
const allowedKey = (id: string): string => `sign-in:client:${digest(id)}`

export class Registrations {
  constructor(
    private readonly records: RecordStore,
    private readonly config: Pick<SignInConfig, 'registration' | 'connectionSeconds'>,
    private readonly clock: () => number,
  ) {}

  /** The oldest make room, so that a flood cannot stop others from registering. */
  async add(id: string, metadata: AdapterPayload): Promise<void> {
    const unused = await this.records.list<Registration>(UNUSED)
    const surplus = unused.sort((a, b) => b.value.createdAt - a.value.createdAt).slice(MAX_UNUSED - 1)
    await Promise.all(surplus.map(({ key }) => this.records.remove(key)))
    const registration: Registration = { metadata, createdAt: this.clock() }
    await this.records.put(unusedKey(id), registration, { ttlMs: DAY_MS, group: UNUSED })
  }

  async find(id: string): Promise<AdapterPayload | undefined> {
    return (await this.#read(id))?.metadata
  }

  /** Call it at each consent. It does nothing for a client that did not register itself. */
  async keep(id: string): Promise<void> {
    const registration = await this.#read(id)
    if (!registration) return
    const ttlMs = this.config.connectionSeconds * 1000 + GRACE_MS
    await this.records.put(allowedKey(id), registration, { ttlMs })
    await this.records.remove(unusedKey(id))
  }

  async #read(id: string): Promise<Registration | undefined> {
    if (!this.config.registration) return undefined
    const { records } = this
    return (await records.get<Registration>(allowedKey(id))) ?? records.get<Registration>(unusedKey(id))
  }
}
