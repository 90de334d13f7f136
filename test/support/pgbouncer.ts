import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from './ports.js'
import { end, launch, serverFolder } from './postgres.js'
import { skipWithout } from './programs.js'

export const pgBouncerSkip = skipWithout('pgbouncer')

/** In transaction mode. Each transaction gets another of the server's connections, wiped of all session state. */
export async function startPgBouncer(serverUrl: string) {
  const [port, dir, url] = [await freePort(), serverFolder(), new URL(serverUrl)]
  const settings = `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_reset_query_always = 1
`
  writeFileSync(join(dir, 'pgbouncer.ini'), settings)
  const bouncer = await launch('pgbouncer', ['pgbouncer.ini'], dir, /process up/)
  url.port = String(port)
  return {
    url: url.href,
    async stop(this: void): Promise<void> {
      await end(bouncer, 'SIGKILL')
      rmSync(dir, { recursive: true, force: true })
    },
  }
}
