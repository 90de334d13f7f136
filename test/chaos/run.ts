// `npm run chaos -- [--seed N] [--attempts N] [--shop keyed|plain] [--redis single|cluster|sentinel] [--broken]`
import { randomInt } from 'node:crypto'
import { parseArgs } from 'node:util'
import type { TopologyName } from '../support/redis-topologies.js'
import { runChaos } from './chaos.js'
import { SETUPS } from './setups.js'
import { hasPassed, summarize } from './summary.js'

const REDISES: Record<TopologyName, string> = {
  single: 'one Redis',
  cluster: 'a Redis Cluster of three masters',
  sentinel: 'a Redis under Sentinel',
}

function readOptions() {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: String(randomInt(1_000_000)) },
      attempts: { type: 'string', default: '10000' },
      shop: { type: 'string', default: 'keyed' },
      redis: { type: 'string', default: 'single' },
      broken: { type: 'boolean', default: false },
    },
  })
  function wholeNumber(name: 'seed' | 'attempts'): number {
    if (/^\d{1,15}$/.test(values[name])) return Number(values[name])
    throw new Error(`--${name} must be a whole number.`)
  }
  const redis = values.redis as TopologyName
  if (!Object.hasOwn(REDISES, redis)) throw new Error('--redis must be single, cluster or sentinel.')
  if (values.broken && redis !== 'single') throw new Error('--broken needs --redis single.')
  if (values.shop !== 'keyed' && values.shop !== 'plain') throw new Error('--shop must be keyed or plain.')
  const setup = SETUPS[values.shop][values.broken ? 'broken' : 'sound']
  return { seed: wholeNumber('seed'), attempts: wholeNumber('attempts'), redis, setup }
}

const interruption = new AbortController()
const interrupt = (): void => interruption.abort(new Error('Interrupted.'))
process.on('SIGINT', interrupt).on('SIGTERM', interrupt)

try {
  const options = readOptions()
  const { seed, attempts, redis, setup } = options
  console.log(`Seed ${seed}: ${attempts} write attempts on three replicas and ${REDISES[redis]},`)
  console.log(`against ${setup.description}.\n`)
  const outcome = await runChaos({ ...options, signal: interruption.signal })
  console.log(`${summarize(outcome)} after ${Math.round(process.uptime())} s`)
  process.exitCode = hasPassed(outcome) ? 0 : 1
} catch (error) {
  console.error(`The run did not finish: ${(error as Error).message}`)
  process.exitCode = 2
}
