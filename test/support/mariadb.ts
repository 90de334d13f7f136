import { existsSync, rmSync } from 'node:fs'
import { userInfo } from 'node:os'
import { freePort } from './ports.js'
import { end, launch, serverFolder } from './postgres.js'
import { run, skipWithout } from './programs.js'

/** Debian keeps the server off a user's PATH. */
const SERVER = existsSync('/usr/sbin/mariadbd') ? '/usr/sbin/mariadbd' : 'mariadbd'

/** For tap's `skip` option. */
export const mariaDbSkip = skipWithout('mariadb-install-db')

/** A server of the test's own. */
export async function startMariaDb() {
  const [port, dir] = [await freePort(), serverFolder()]
  const common = ['--no-defaults', `--datadir=${dir}`, '--innodb-log-file-size=4M']
  // Under root, `launch` runs the server as nobody.
  const owner = userInfo().uid === 0 ? ['--user=nobody'] : []
  const accounts = ['--auth-root-authentication-method=normal', '--skip-name-resolve']
  await run('mariadb-install-db', [...common, ...owner, ...accounts])
  const address = ['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${dir}/socket`]
  const server = await launch(SERVER, [...common, ...address], dir, /ready for connections/)
  return {
    url: `mysql://root@127.0.0.1:${port}/test`,
    async stop(this: void): Promise<void> {
      await end(server, 'SIGKILL')
      rmSync(dir, { recursive: true, force: true })
    },
  }
}
