export type Env = Record<string, string | undefined>

type Address = { host: string; port: number }

export type RedisConfig = { url: string } | { cluster: Address[] } | { sentinels: Address[]; name: string }

type DatabaseConfig = { store: 'postgres' | 'mysql'; url: string } | { store: 'sqlite'; file: string }

export interface CompanyConfig {
  host: string
  port: number
  /** The BFF's origin as clients see it. Replicas share it. */
  publicUrl: string
  idpUrl: string
  shopUrl: string
  redis?: RedisConfig
  /** With it the suite's store is that database, and Redis only counts requests. */
  database?: DatabaseConfig
  /** How long a closing BFF goes on serving while it tells its proxy to look elsewhere. */
  drainSeconds: number
  mcpConfigFile?: string
  logLevel: string
  sessionSecret: string
  oidcClientSecret: string
  mcpSecret: string
}

/** How far each part's port lies from the BFF's. */
export const PORT_OFFSETS = { bff: 0, idp: 1, shop: 2 }
export type Part = keyof typeof PORT_OFFSETS

export class InvalidSetting extends Error {}

const LOG_LEVELS = ['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent']
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/
const MIN_SECRET_LENGTH = 32
const MAX_DRAIN_SECONDS = 30

/** `PORT` belongs to `listener`, and the other parts are by default at their usual distance from it. */
export function readConfig(env: Env, listener: Part = 'bff'): CompanyConfig {
  const port = readPort(env)
  const urlOf = (part: Part, name: string): string =>
    readHttpUrl(env, name) ?? loopbackUrl(port - PORT_OFFSETS[listener] + PORT_OFFSETS[part], name)

  const publicUrl = urlOf('bff', 'PUBLIC_URL')
  const { origin, hostname } = new URL(publicUrl)
  if (publicUrl !== origin) throw new InvalidSetting(`PUBLIC_URL must have no path, as in ${origin}.`)
  const isDevelopment = LOOPBACK.test(hostname)

  return {
    host: read(env, 'HOST') ?? '127.0.0.1',
    port,
    publicUrl,
    idpUrl: urlOf('idp', 'IDP_URL'),
    shopUrl: urlOf('shop', 'SHOP_URL'),
    redis: readRedis(env),
    database: readDatabase(env),
    drainSeconds: readDrainSeconds(env),
    mcpConfigFile: read(env, 'MCP_CONFIG'),
    logLevel: readLogLevel(env),
    sessionSecret: readSecret(env, 'SESSION_SECRET', isDevelopment),
    oidcClientSecret: readSecret(env, 'OIDC_CLIENT_SECRET', isDevelopment),
    mcpSecret: readSecret(env, 'MCP_SECRET', isDevelopment),
  }
}

function read(env: Env, name: string): string | undefined {
  return env[name]?.trim() || undefined
}

function isPort(port: number): boolean {
  return port >= 1 && port <= 65_535
}

function readPort(env: Env): number {
  const text = read(env, 'PORT') ?? '3000'
  if (/^\d+$/.test(text) && isPort(Number(text))) return Number(text)
  throw new InvalidSetting('PORT must be a whole number from 1 to 65535.')
}

function loopbackUrl(port: number, name: string): string {
  if (isPort(port)) return new URL(`http://127.0.0.1:${port}`).origin
  throw new InvalidSetting(`PORT leaves no room for the default ${name}. Choose another, or set ${name}.`)
}

function readHttpUrl(env: Env, name: string): string | undefined {
  const text = read(env, name)
  if (!text) return undefined
  const url = URL.parse(text)
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new InvalidSetting(`${name} must be an http or https URL with no credentials, query or fragment.`)
  }
  return url.href.replace(/\/+$/, '')
}

function readRedis(env: Env): RedisConfig | undefined {
  const url = readRedisUrl(env)
  const cluster = readAddresses(env, 'REDIS_CLUSTER')
  const sentinels = readAddresses(env, 'REDIS_SENTINELS')
  if ([url, cluster, sentinels].filter(Boolean).length > 1)
    throw new InvalidSetting('Set only one of REDIS_URL, REDIS_CLUSTER and REDIS_SENTINELS.')
  if (cluster) return { cluster }
  if (sentinels) return { sentinels, name: read(env, 'REDIS_MASTER') ?? 'mymaster' }
  return url ? { url } : undefined
}

function readAddresses(env: Env, name: string): Address[] | undefined {
  return read(env, name)
    ?.split(',')
    .map((address) => {
      const [, host, port] = /^([\w.-]+):(\d+)$/.exec(address.trim()) ?? []
      if (host && isPort(Number(port))) return { host, port: Number(port) }
      throw new InvalidSetting(`${name} must list hosts with their ports, as in redis-1:6379,redis-2:6379.`)
    })
}

function readRedisUrl(env: Env): string | undefined {
  const text = read(env, 'REDIS_URL')
  if (!text || (/^rediss?:\/\//.test(text) && URL.canParse(text))) return text
  throw new InvalidSetting('REDIS_URL must be a redis or rediss URL, as in redis://127.0.0.1:6379.')
}

function readDatabase(env: Env): DatabaseConfig | undefined {
  const url = read(env, 'DATABASE_URL')
  if (!url) return undefined
  if (/^postgres(?:ql)?:\/\//.test(url)) return { store: 'postgres', url }
  if (/^(?:mysql|mariadb):\/\//.test(url) && URL.canParse(url)) return { store: 'mysql', url }
  const file = /^sqlite:(?:\/\/)?(.+)/.exec(url)?.[1]
  if (file) return { store: 'sqlite', file }
  throw new InvalidSetting(
    'DATABASE_URL must look like postgres://ops@127.0.0.1:5432/ops, mysql://ops@127.0.0.1:3306/ops or sqlite:ops.sqlite.',
  )
}

function readDrainSeconds(env: Env): number {
  const seconds = Number(read(env, 'DRAIN_SECONDS') ?? 0)
  if (seconds >= 0 && seconds <= MAX_DRAIN_SECONDS) return seconds
  throw new InvalidSetting(`DRAIN_SECONDS must be a number from 0 to ${MAX_DRAIN_SECONDS}.`)
}

function readLogLevel(env: Env): string {
  const level = read(env, 'LOG_LEVEL') ?? 'info'
  if (LOG_LEVELS.includes(level)) return level
  throw new InvalidSetting(`LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}.`)
}

function readSecret(env: Env, name: string, isDevelopment: boolean): string {
  // Fixed rather than random, so that replicas and parts started alone agree.
  const secret = read(env, name) ?? (isDevelopment ? `for-development-on-loopback-only-${name}` : undefined)
  if (!secret) throw new InvalidSetting(`${name} must be set when PUBLIC_URL is not a loopback address.`)
  if (secret.length >= MIN_SECRET_LENGTH) return secret
  throw new InvalidSetting(`${name} must have at least ${MIN_SECRET_LENGTH} characters.`)
}
