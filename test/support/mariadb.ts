import { existsSync, rmSync } from 'node:fs'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { createConnection } from 'mysql2/promise'
import { freePort } from './ports.js'
import { end, launch, serverFolder } from './postgres.js'
import { run, skipWithout } from './programs.js'

/** The folder of a MySQL's `mysqld`. With it, every test that starts MariaDB starts that MySQL instead. */
export const { MYSQL_BIN } = process.env

/** Debian keeps the server off a user's PATH. */
const MARIADB = existsSync('/usr/sbin/mariadbd') ? '/usr/sbin/mariadbd' : 'mariadbd'
const SERVER = MYSQL_BIN ? join(MYSQL_BIN, 'mysqld') : MARIADB

/** For tap's `skip` option. */
export const mariaDbSkip = skipWithout(MYSQL_BIN ? SERVER : 'mariadb-install-db')

/** A server of the test's own. */
export async function startMariaDb(settings: string[] = []) {
  const [port, dir] = [await freePort(), serverFolder()]
  const own = MYSQL_BIN ? ['--mysqlx=OFF'] : ['--innodb-log-file-size=4M']
  // A server that starts deletes every temporary table in its `tmpdir`, another server's too.
  const common = ['--no-defaults', `--datadir=${dir}`, `--tmpdir=${dir}`, ...own]
  // Under root, `launch` runs the server as nobody.
  const owner = userInfo().uid === 0 ? ['--user=nobody'] : []
  const accounts = ['--auth-root-authentication-method=normal', '--skip-name-resolve']
  if (MYSQL_BIN) await run(SERVER, [...common, ...owner, '--initialize-insecure'])
  else await run('mariadb-install-db', [...common, ...owner, ...accounts])
  const address = ['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${dir}/socket`]
  const launchServer = () =>
    launch(SERVER, [...common, ...address, ...settings], dir, /ready for connections/)
  let server = await launchServer()
  let databases = 0
  const urlOf = (database: string): string => `mysql://root@127.0.0.1:${port}/${database}`
  await runMysql(urlOf(''), 'CREATE DATABASE IF NOT EXISTS test')
  return {
    url: urlOf('test'),
    /** Gives the URL of a new, empty database. */
    async createDatabase(this: void, options = ''): Promise<string> {
      const name = `test_${++databases}`
      await runMysql(urlOf('test'), `CREATE DATABASE ${name} ${options}`)
      return urlOf(name)
    },
    /** Its connections stay open, and nothing answers on them. */
    freeze: (): void => void server.kill('SIGSTOP'),
    thaw: (): void => void server.kill('SIGCONT'),
    /** Ends it as a crash would, and keeps its data. */
    kill: (): Promise<void> => end(server, 'SIGKILL'),
    async start(this: void): Promise<void> {
      server = await launchServer()
    },
    async stop(this: void): Promise<void> {
      await end(server, 'SIGKILL')
      rmSync(dir, { recursive: true, force: true })
    },
  }
}

/** Runs SQL on a connection of its own, as an analyst or a DBA would. */
export async function runMysql(url: string, text: string): Promise<any[]> {
  const connection = await createConnection({ uri: url, multipleStatements: true, dateStrings: true })
  try {
    return (await connection.query(text))[0] as any[]
  } finally {
    await connection.end()
  }
}
