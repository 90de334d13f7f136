import type { FastifyRedis } from '@fastify/redis'
import { inTime } from '../../core/deadline.js'
import { randomHex } from '../../core/trace.js'
import { StoreUnavailable, StoreUnconfirmed } from '../store.js'
import type { Change, IndexEntry, KeyValueStore, Space } from './key-value.js'

// The host's client would queue a command for half a minute, and its options are not ours to set.
const WAIT_MS = 1000
// After one wait that ran out, the rest of that call, and its neighbours, fail at once.
const REST_MS = 500

// Long enough for a client to reconnect and send an unanswered command again.
const COMMIT_ID_MS = 120_000
const REPLICA_WAIT_MS = 500

// ARGV holds an action, a value and a time to live for each key. Expectations come first.
// An index's members come as one JSON list, as the client spends more on each argument than Redis does.
const COMMIT = `
local function readTotal(key) return cjson.decode(redis.call('GET', key) or '{"format":1,"record":{}}') end
for i, key in ipairs(KEYS) do
  local action, value, ttl = ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i]
  if action == 'once' then
    if redis.call('EXISTS', key) == 1 then return 1 end
  elseif action == 'expect' then
    if (redis.call('GET', key) or '') ~= value then return 0 end
  elseif action == 'expectTotal' then
    local left, now = unpack(cjson.decode(value))
    for ends, amount in pairs(readTotal(key).record) do
      if tonumber(ends) > now then left = left - amount end
    end
    if left < 0 then return 0 end
  elseif action == 'addToTotal' then
    local amount, ends, dropUntil = unpack(cjson.decode(value))
    local total = readTotal(key)
    total.record[ends] = string.format('%.0f', math.max(0, (total.record[ends] or 0) + amount))
    for each in pairs(total.record) do
      if tonumber(each) <= dropUntil then total.record[each] = nil end
    end
    redis.call('SET', key, cjson.encode(total))
  elseif action == 'index' then
    for _, member in ipairs(cjson.decode(value)) do redis.call('ZADD', key, 0, member) end
  elseif action == 'unindex' then
    for _, member in ipairs(cjson.decode(value)) do redis.call('ZREM', key, member) end
  elseif action == 'count' then
    redis.call('INCR', key)
    if ttl ~= '' then redis.call('PEXPIRE', key, ttl) end
  elseif value == '' then redis.call('DEL', key)
  elseif ttl == '' then redis.call('SET', key, value)
  else redis.call('SET', key, value, 'PX', ttl) end
end
return 1`

const UNREPLICATED = Symbol('unreplicated')

type Command = [key: string, action: string, value: string, ttl?: string]

/** Borrows the host's client, and never closes or reconfigures it. */
export function redisKeyValue(redis: FastifyRedis, prefix: string, replicas = 0): KeyValueStore {
  // On a Cluster, spaces may lie on different masters, and the loss of one need not stop the others.
  const restUntil = new Map<string, number>()
  let slowAt: number | undefined
  const isUp = (server: string): boolean =>
    redis.status === 'ready' && performance.now() >= (restUntil.get(server) ?? 0)

  function space(name: string): Space & Pick<KeyValueStore, 'time'> {
    const server = redis.isCluster ? name : ''
    const keyOf = (key: string): string => `${prefix}{${name}}:${key}`

    // A command whose wait ran out may still run later. Callers treat that like a crash at that point.
    async function send<T>(command: () => Promise<T>, Failure = StoreUnavailable): Promise<T> {
      if (!isUp(server)) throw new StoreUnavailable()
      let answer: Promise<T> | undefined
      try {
        return await inTime(WAIT_MS, (answer = command()))
      } catch (error) {
        answer?.then(() => (slowAt = performance.now())).catch(() => {})
        // A full Redis has refused the whole command, and still answers reads.
        if (/\bOOM\b/.test(String(error))) throw new StoreUnavailable(error)
        restUntil.set(server, performance.now() + REST_MS)
        throw new Failure(error)
      }
    }

    async function evalAndWait(script: (string | number)[]): Promise<unknown> {
      // One pipeline, so that on a Cluster both go to the same master.
      const replies = await redis
        .pipeline([
          ['eval', ...script],
          ['wait', replicas, REPLICA_WAIT_MS],
        ])
        .exec()
      const [[error, result] = [], [, acknowledged] = []] = replies ?? []
      if (error) throw error
      return Number(result) === 1 && !(Number(acknowledged) >= replicas) ? UNREPLICATED : result
    }

    return {
      async time() {
        // With a key, so that a Cluster's answer comes from this space's master.
        const time = await send(() => redis.eval("return redis.call('TIME')", 1, keyOf('time')))
        const [seconds = 0, micros = 0] = (time as string[]).map(Number)
        return seconds * 1000 + Math.floor(micros / 1000)
      },
      async read(keys) {
        if (keys.length === 0) return []
        return (await send(() => redis.mget(keys.map(keyOf)))).map((value) => value ?? undefined)
      },
      async commit(change) {
        const commands = commandsOf(change)
        const keys = commands.map(([key]) => keyOf(key))
        const args = commands.flatMap(([, action, value, ttl = '']) => [action, value, ttl])
        const script = [COMMIT, keys.length, ...keys, ...args]
        const mustWait = replicas > 0 && change.waitsForReplicas
        const isWrite = commands.some(([, action]) => !action.startsWith('expect'))
        const result = await send(
          () => (mustWait ? evalAndWait(script) : redis.call('eval', script)),
          isWrite ? StoreUnconfirmed : StoreUnavailable,
        )
        if (result === UNREPLICATED)
          throw new StoreUnconfirmed(new Error(`Fewer than ${replicas} replicas acknowledged it`))
        // With the client's `stringNumbers`, numbers come as text.
        return Number(result) === 1
      },
      range: (index, { after, before, limit, descending }) =>
        send(() =>
          descending
            ? redis.zrevrangebylex(keyOf(index), `(${before}`, `(${after}`, 'LIMIT', 0, limit)
            : redis.zrangebylex(keyOf(index), `(${after}`, `(${before}`, 'LIMIT', 0, limit),
        ),
      count: (index, { after, before }) =>
        send(() => redis.zlexcount(keyOf(index), `(${after}`, `(${before}`)).then(Number),
      async has(index, members) {
        if (members.length === 0) return []
        return (await send(() => redis.zmscore(keyOf(index), members))).map((score) => score !== null)
      },
    }
  }

  return {
    space,
    time: () => space('ops').time(),
    isUp: () => ['', ...restUntil.keys()].every(isUp),
    slowAt: () => slowAt,
  }
}

function commandsOf(change: Change): Command[] {
  const {
    expect = [],
    expectTotal = [],
    addToTotal = [],
    put = [],
    unindex = [],
    index = [],
    count = [],
  } = change
  const ttlOf = (ms?: number): string => (ms ? `${Math.ceil(ms)}` : '')
  const checks = [
    ...Array.from(expect, ([key, value = '']): Command => [key, 'expect', value]),
    ...expectTotal.map(([key, ...bound]): Command => [key, 'expectTotal', JSON.stringify(bound)]),
  ]
  const writes = [
    ...addToTotal.map(([key, amount, until, dropUntil]): Command => [
      key,
      'addToTotal',
      JSON.stringify([amount, String(until), dropUntil]),
    ]),
    ...Array.from(put, ([key, value = '', ttl]): Command => [key, 'put', value, ttlOf(ttl)]),
    ...indexCommands('unindex', unindex),
    ...indexCommands('index', index),
    ...count.map(([key, ttl]): Command => [key, 'count', '', ttlOf(ttl)]),
  ]
  if (writes.length === 0 || checks.length + count.length + addToTotal.length === 0)
    return [...checks, ...writes]
  // The client sends a command again if its reply is lost. The second run must not take the first for a rival.
  const id = `commit:${randomHex()}`
  return [[id, 'once', ''], ...checks, ...writes, [id, 'put', '1', ttlOf(COMMIT_ID_MS)]]
}

function indexCommands(action: string, entries: Iterable<IndexEntry>): Command[] {
  const members = new Map<string, string[]>()
  for (const [index, member] of entries) {
    const list = members.get(index) ?? []
    // cjson would stop the script halfway at half a surrogate pair.
    list.push(member.toWellFormed())
    members.set(index, list)
  }
  return Array.from(members, ([index, list]) => [index, action, JSON.stringify(list)])
}
