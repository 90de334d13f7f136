import { INITDB, runSql as runTypedSql } from '../../example/platform/postgres.js'
import { skipWithout } from './programs.js'

export { end, launch, serverFolder, startPostgres } from '../../example/platform/postgres.js'

export const runSql = runTypedSql<any>

/** For tap's `skip` option. */
export const postgresSkip = skipWithout(INITDB)
