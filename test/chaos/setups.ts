// What a run is made against.
import type { Fault, RecordedRequest } from '../support/fault-proxy.js'
import type { ClusterOptions } from './cluster.js'
import { brokenGateway, plainGateway } from './gateways.js'

export interface Setup extends Pick<ClusterOptions, 'hasSplitStore' | 'entry'> {
  description: string
  gateway?(this: void, request: RecordedRequest): Fault | undefined
  /** People refund straight in the shop while requests wait, and resolve unknown outcomes from its ledger. */
  hasManualWork?: boolean
}

export const SETUPS = {
  keyed: {
    sound: { description: 'a shop that honours keys and versions' },
    broken: { description: 'a deliberately broken setup', gateway: brokenGateway, hasSplitStore: true },
  },
  plain: {
    sound: {
      description: 'a shop that ignores keys and versions',
      gateway: plainGateway,
      hasManualWork: true,
      entry: 'test/chaos/undeclared-bff.ts',
    },
    broken: {
      description: 'a shop that ignores keys and versions, and is falsely declared idempotent',
      gateway: plainGateway,
      hasManualWork: true,
    },
  },
} satisfies Record<string, Record<'sound' | 'broken', Setup>>
