import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { FastifyInstance } from 'fastify'
import { suiteOf } from '../../plugins/mcp/decorator.js'
import type { Suite } from '../../plugins/mcp/suite.js'
import { Failure, reasonOf } from '../shell/failure.js'
import { unreadable } from '../shell/files.js'
import { asRecord, asText, type Json } from '../shell/words.js'

export interface Host {
  suite: Suite
  /** Lint findings by their id, each with the reason why it may stay. */
  accepted: Json
}

/** Boots the host without listening, and closes it again. */
export async function loadHost(file: string): Promise<Host> {
  const exports = await importModule(file)
  const accepted = asRecord(exports.accepted)
  const unexplained = Object.keys(accepted).find((id) => !asText(accepted[id]).trim())
  if (unexplained) throw unreadable(file, `"accepted" gives no reason for "${unexplained}"`)

  const suite = await boot(file, exports.default).catch((error: unknown) => {
    throw error instanceof Failure
      ? error
      : new Failure('failed', `${file} does not boot: ${reasonOf(error)}`)
  })
  return { suite, accepted }
}

async function boot(file: string, exported: unknown): Promise<Suite> {
  const built: unknown = typeof exported === 'function' ? await exported() : exported
  if (typeof asRecord(built).ready !== 'function') {
    throw unreadable(file, 'its default export must be a Fastify instance, or a function that builds one')
  }
  const app = built as FastifyInstance
  try {
    // Its log would mix with the report.
    app.log.level = 'silent'
    await app.ready()
    const suite = suiteOf(app)
    if (suite) return suite
    throw unreadable(
      file,
      'the core plugin is not registered on this instance, or comes from another installation than this command',
    )
  } finally {
    await app.close()
  }
}

export async function importModule(file: string): Promise<Json> {
  const path = resolve(file)
  if (!existsSync(path)) throw unreadable(file, 'there is no such file')
  const tsx = /\.[cm]?tsx?$/.test(path) ? tsxBeside(path) : undefined
  try {
    if (tsx) await loadTsx(tsx)
    return await import(pathToFileURL(path).href)
  } catch (error) {
    const advice =
      tsx === false ? '\nFor TypeScript, run "npm install -D tsx", or check the compiled JavaScript.' : ''
    throw unreadable(file, reasonOf(error) + advice)
  }
}

async function loadTsx(path: string): Promise<void> {
  await import(pathToFileURL(path).href)
  // @fastify/autoload notices only a tsx that the process was started with.
  process.env.FASTIFY_AUTOLOAD_TYPESCRIPT ??= '1'
}

/** False if the project has none. A newer Node may manage without. */
function tsxBeside(path: string): string | false {
  try {
    return createRequire(path).resolve('tsx')
  } catch {
    return false
  }
}
