// Installs Vendure on first use, outside the package's dependencies, and runs it in a process of its own.
import { exec, fork } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { InvalidSetting } from '../config.js'
import type { Running } from '../parts.js'
import { PASSWORD } from './api.js'

// From the repository's root, so that the tests' compiled copy of this file uses the same install.
const FOLDER = resolve('example/vendure/server')
// Without the first two flags, an optional package compiles for over ten minutes.
const INSTALL = 'npm ci --omit=optional --ignore-scripts --no-audit --no-fund --loglevel=error'

export async function installVendure(): Promise<void> {
  const lock = readFileSync(join(FOLDER, 'package-lock.json'), 'utf8')
  // Written last, so that an interrupted install is made again.
  const installed = join(FOLDER, 'node_modules/.installed-lock.json')
  if (existsSync(installed) && readFileSync(installed, 'utf8') === lock) return
  console.error(`Installing Vendure in ${FOLDER} (about 180 MB, once)…`)
  await promisify(exec)(INSTALL, { cwd: FOLDER }).catch((error: Error) => {
    throw new InvalidSetting(`Vendure could not be installed. It needs the npm registry.\n${error.message}`)
  })
  writeFileSync(installed, lock)
}

export async function runVendure(port: number): Promise<Running> {
  await assertFree(port)
  const child = fork(join(FOLDER, 'main.js'), {
    cwd: FOLDER,
    env: { PORT: String(port), SUPERADMIN_PASSWORD: PASSWORD, VENDURE_DISABLE_TELEMETRY: 'true' },
    execArgv: [],
    stdio: ['ignore', 2, 2, 'ipc'],
    // Ctrl-C must not reach it before the BFF has finished its writes.
    detached: true,
  })
  const exited = once(child, 'exit')
  const isReady = await Promise.race([once(child, 'message').then(() => true), exited.then(() => false)])
  if (!isReady) {
    throw new InvalidSetting(`Vendure did not start. To install it again, delete ${FOLDER}/node_modules.`)
  }
  return {
    close() {
      if (child.connected) child.disconnect()
      return exited
    },
  }
}

/** Vendure itself would find out only after its slow start. */
async function assertFree(port: number): Promise<void> {
  const server = createServer().listen(port, '127.0.0.1')
  await once(server, 'listening')
  await once(server.close(), 'close')
}
