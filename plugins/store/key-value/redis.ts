import type { FastifyRedis } from '@fastify/redis'
import { inTime } from '../../core/deadline.js'
import { StoreUnavailable } from '../store.js'
import type { Change, IndexEntry, KeyValueStore, Space } from './key-value.js'

// The host's client would queue a command for half a minute, and its options are not ours to set.
const WAIT_MS = 1000
// After one wait that ran out, the rest of that call, and its neighbours, fail at once.
const REST_MS = 500

// ARGV holds an action, a value and a time to live for each key. Expectations come first.
// An index's members come as one JSON list, as the client spends more on each argument than Redis does.
const COMMIT = `
for i, key in ipairs(KEYS) do
  local action, value, ttl = ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i]
  if action == 'expect' then
    if (redis.call('GET', key) or '') ~= value then return 0 end
  elseif action == 'index' then
    for _, member in ipairs(cjson.decode(value)) do redis.call('ZADD', key, 0, member) end
  elseif action == 'unindex' then
    for _, member in ipairs(cjson.decode(value)) do redis.call('ZREM', key, member) end
  elseif value == '' then redis.call('DEL', key)
  elseif ttl == '' then redis.call('SET', key, value)
  else redis.call('SET', key, value, 'PX', ttl) end
end
return 1`

type Command = [key: string, action: string, value: string, ttl?: string]

/** Borrows the host's client, and never closes or reconfigures it. */
export function redisKeyValue(redis: FastifyRedis, prefix: string): KeyValueStore {
  // On a Cluster, spaces may lie on different masters, and the loss of one need not stop the others.
  const restUntil = new Map<string, number>()
  const isUp = (server: string): boolean =>
    redis.status === 'ready' && performance.now() >= (restUntil.get(server) ?? 0)

  function space(name: string): Space {
    const server = redis.isCluster ? name : ''
    const keyOf = (key: string): string => `${prefix}{${name}}:${key}`

    // A command whose wait ran out may still run later. Callers treat that like a crash at that point.
    async function send<T>(command: () => Promise<T>): Promise<T> {
      if (!isUp(server)) throw new StoreUnavailable()
      try {
        return await inTime(WAIT_MS, command())
      } catch (error) {
        restUntil.set(server, performance.now() + REST_MS)
        throw new StoreUnavailable(error)
      }
    }

    return {
      async read(keys) {
        if (keys.length === 0) return []
        return (await send(() => redis.mget(keys.map(keyOf)))).map((value) => value ?? undefined)
      },
      async commit(change) {
        const commands = commandsOf(change)
        const keys = commands.map(([key]) => keyOf(key))
        const args = commands.flatMap(([, action, value, ttl = '']) => [action, value, ttl])
        return (await send(() => redis.call('eval', [COMMIT, keys.length, ...keys, ...args]))) === 1
      },
      range: (index, { after, before, limit, descending }) =>
        send(() =>
          descending
            ? redis.zrevrangebylex(keyOf(index), `(${before}`, `(${after}`, 'LIMIT', 0, limit)
            : redis.zrangebylex(keyOf(index), `(${after}`, `(${before}`, 'LIMIT', 0, limit),
        ),
      count: (index, { after, before }) =>
        send(() => redis.zlexcount(keyOf(index), `(${after}`, `(${before}`)),
      async has(index, members) {
        if (members.length === 0) return []
        return (await send(() => redis.zmscore(keyOf(index), members))).map((score) => score !== null)
      },
    }
  }

  return { space, isUp: () => ['', ...restUntil.keys()].every(isUp) }
}

function commandsOf({ expect = [], put = [], unindex = [], index = [] }: Change): Command[] {
  return [
    ...Array.from(expect, ([key, value = '']): Command => [key, 'expect', value]),
    ...Array.from(put, ([key, value = '', ttl]): Command => [
      key,
      'put',
      value,
      ttl ? `${Math.ceil(ttl)}` : '',
    ]),
    ...indexCommands('unindex', unindex),
    ...indexCommands('index', index),
  ]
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
