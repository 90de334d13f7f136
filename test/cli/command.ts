// Runs `ops-mcp` with only the environment that a test gives it, so that the developer's own sign-ins are not used.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import type { Test } from 'tap'
import { runCommand } from '../../cli/program.js'
import { nodeCommand, runnable } from '../support/programs.js'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const COMMAND = nodeCommand('cli/main.ts')

export interface RunOptions {
  env?: Record<string, string>
  /** Plays the browser, given each sign-in link. */
  onLink?: (link: string) => Promise<unknown>
}

let previous: Promise<unknown> = Promise.resolve()

/** Runs the command in this process. Calls run one after another, as they share its environment and console. */
export function opsMcp(args: string[], options: RunOptions = {}) {
  // `check` ends its process, and a host module is evaluated only once in each.
  if (args[0] === 'check') {
    const compiled = args.map((arg) => (/^[\w-]+\/.*\.ts$/.test(arg) ? runnable(arg) : arg))
    return opsMcpProcess(compiled, options)
  }
  const result = previous.then(() => runHere(args, options))
  previous = result.catch(() => undefined)
  return result
}

async function runHere(args: string[], { env, onLink = refuseSignIn }: RunOptions) {
  const saved = { env: process.env, exitCode: process.exitCode, log: console.log, error: console.error }
  let [stdout, stderr] = ['', '']
  try {
    await new Promise((resolve, reject) => {
      process.env = { PATH: saved.env.PATH, ...env }
      process.exitCode = 0
      console.log = (line) => void (stdout += `${line}\n`)
      console.error = (line) => {
        stderr += `${line}\n`
        const [, link] = /Sign in at (\S+)/.exec(line) ?? []
        if (link) onLink(link).catch(reject)
      }
      runCommand(args).then(resolve, reject)
    })
    return resultOf(Number(process.exitCode), stdout, stderr)
  } finally {
    Object.assign(process, { env: saved.env, exitCode: saved.exitCode })
    Object.assign(console, { log: saved.log, error: saved.error })
  }
}

const refuseSignIn = () => Promise.reject(new Error('Unexpected sign-in'))

/** Runs the command as a process of its own, for tests of its input, its exit or how it loads modules. */
export async function opsMcpProcess(args: string[], { env, input }: { env?: object; input?: string } = {}) {
  const [node, ...nodeArgs] = COMMAND
  const child = spawn(node, [...nodeArgs, ...args], { cwd: ROOT, env: { PATH: process.env.PATH, ...env } })
  child.stdin.end(input)
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  return resultOf(code, stdout, stderr)
}

function resultOf(code: number, stdout: string, stderr: string) {
  return {
    code,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout)
    },
  }
}

/** A folder that is removed when `t` ends, and a function that writes a file in it. */
export function scratch(t: Test) {
  const folder = mkdtempSync(join(tmpdir(), 'ops-mcp-cli-'))
  t.teardown(() => rmSync(folder, { recursive: true, force: true }))
  function write(name: string, content: string | Uint8Array): string {
    writeFileSync(join(folder, name), content)
    return join(folder, name)
  }
  return { folder, write }
}
