// What a run is made against.
import type { Fault, RecordedRequest } from '../support/fault-proxy.js'
import type { ClusterOptions } from './cluster.js'
import { brokenGateway, plainGateway, searchableGateway } from './gateways.js'

export interface Setup extends Pick<ClusterOptions, 'store' | 'without'> {
  description: string
  gateway?(this: void, request: RecordedRequest): Fault | undefined
  /** People refund straight in the shop while requests wait, and resolve unknown outcomes from its ledger. */
  hasManualWork?: boolean
}

/** A run that lacks any one of these must fail. */
export const GUARDS = ['replica-wait', 'loss-detector', 'store-clock'] satisfies Setup['without']

export const SETUPS = {
  keyed: {
    sound: { description: 'a shop that honours keys and versions' },
    broken: { description: 'a deliberately broken setup', gateway: brokenGateway, store: 'split' },
  },
  searchable: {
    sound: {
      description: 'a shop that ignores keys and versions, and can be asked about a write',
      gateway: searchableGateway,
      hasManualWork: true,
      without: ['key-window'],
    },
    broken: {
      description: 'a shop that can be asked about a write, and is falsely declared idempotent',
      gateway: searchableGateway,
      hasManualWork: true,
    },
  },
  plain: {
    sound: {
      description: 'a shop that ignores keys and versions',
      gateway: plainGateway,
      hasManualWork: true,
      without: ['guarantees'],
    },
    broken: {
      description: 'a shop that ignores keys and versions, and is falsely declared idempotent',
      gateway: plainGateway,
      hasManualWork: true,
    },
  },
} satisfies Record<string, Record<'sound' | 'broken', Setup>>
