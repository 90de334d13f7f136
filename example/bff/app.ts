// The example company's admin BFF: the kind of host that a team already runs before it adds the suite.
import { fileURLToPath } from 'node:url'
import autoload from '@fastify/autoload'
import Fastify, { type FastifyInstance, type FastifyPluginAsync, type FastifyServerOptions } from 'fastify'
import type { OpsMcpOptions } from '../../index.js'
import type { CompanyConfig } from '../config.js'
import { answerError } from './common/errors.js'
import { withSafeSerializers } from './common/logging.js'

declare module 'fastify' {
  interface FastifyInstance {
    config: CompanyConfig
    overrides: Partial<OpsMcpOptions>
    platform: Platform | undefined
  }
}

/** Another system in place of the example's shop: its domains, and the settings that name their tools. */
export interface Platform extends Pick<OpsMcpOptions, 'policy' | 'profiles'> {
  domains: FastifyPluginAsync
}

export interface BffOptions {
  logger?: FastifyServerOptions['logger']
  /** False gives the host as it was before the suite. */
  withSuite?: boolean
  /** Options of the core plugin, in place of the example's. */
  overrides?: Partial<OpsMcpOptions>
  platform?: Platform
}

// Autoload does not notice `node --import tsx`, and would refuse TypeScript files.
process.env.FASTIFY_AUTOLOAD_TYPESCRIPT = '1'

// A first start compiles everything that autoload imports, within one plugin's time.
const PLUGIN_TIMEOUT_MS = 60_000

const folder = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

export function buildBff(
  config: CompanyConfig,
  { logger = false, withSuite = true, overrides = {}, platform }: BffOptions = {},
): FastifyInstance {
  const app = Fastify({
    logger: withSafeSerializers(logger),
    pluginTimeout: PLUGIN_TIMEOUT_MS,
    frameworkErrors: answerError,
    // A proxy goes on sending requests until it has seen /healthz fail.
    return503OnClosing: false,
  })
  app.decorate('config', config)
  app.decorate('overrides', overrides)
  app.decorate('platform', platform)
  // A route keeps the handler that was set when it was added, and some plugins add routes.
  app.setErrorHandler(answerError)

  // Without `options`, autoload fails on an `autoConfig` that is a function.
  app.register(autoload, { dir: folder('plugins/external'), options: {} })
  app.register(autoload, {
    dir: folder('plugins/app'),
    ignorePattern: withSuite ? undefined : /^ops-mcp\.[jt]s$/,
  })
  app.register(autoload, { dir: folder('routes'), ignorePattern: platform && /\bdomains\.[jt]s$/ })
  if (platform) app.register(platform.domains, { prefix: '/admin/api' })
  return app
}
