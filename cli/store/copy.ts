import type { Database } from '../../plugins/store/postgres/database.js'
import { migrate } from '../../plugins/store/postgres/migrations.js'
import { postgresStore } from '../../plugins/store/postgres/store.js'
import type { RecordStore } from '../../plugins/store/record-store.js'
import { Failure } from '../shell/failure.js'
import { copyAudit, newestRowId } from './copy-audit.js'
import { copyControls, copyOperations, copyRecent } from './copy-operations.js'
import { countCopies, type Count } from './count.js'
import { NOTHING_EXPIRED, type RedisSource } from './redis-source.js'

export interface CopyReport {
  counts: Partial<Record<'controls' | 'operations' | 'audit_rows' | 'records', Count>>
  unreadable_audit_rows: number
  warnings: string[]
}

/** It only reads Redis. A run that was cut short is finished by the next. */
export async function copyStore(
  source: RedisSource,
  database: Database,
  auditOnly: boolean,
): Promise<CopyReport> {
  const newestInSource = await newestRowId(source.store.audit)
  const holds = async (kind: string): Promise<boolean> => (await source.names('ops', kind)).length > 0
  if (!newestInSource && !(await holds('controls')) && !(await holds('operation'))) {
    throw new Failure(
      'failed',
      'That Redis holds no store. Check the URL, its database number and --key-prefix.',
    )
  }
  await migrate(database)
  const target = postgresStore(database, NOTHING_EXPIRED)
  const counts: CopyReport['counts'] = {}
  const warnings = []

  if (!auditOnly) {
    counts.controls = await copyControls(source, target.operations)
    counts.operations = await copyOperations(source, target.operations)
    await copyRecent(source, target.operations)
    const keys = await source.names('records', 'record')
    // A sign-in that was ended in PostgreSQL must not come back from Redis.
    const isInUse = (await newestRowId(target.audit)) > newestInSource
    if (!isInUse) counts.records = await replaceRecords(source, keys, target.records, database)
    else if (keys.length > 0)
      warnings.push(
        'Records, such as sign-ins, were not copied, as a BFF has used PostgreSQL since it last used Redis.',
      )
  }

  const { unreadable, ...rows } = await copyAudit(source.store.audit, database)
  if (unreadable > 0)
    warnings.push('Audit rows that are damaged in Redis were left out. Verifying names them.')
  if ((await newestRowId(source.store.audit)) !== newestInSource)
    warnings.push('A BFF is still using Redis. Stop it and copy again before you switch.')
  return { counts: { ...counts, audit_rows: rows }, unreadable_audit_rows: unreadable, warnings }
}

/** An earlier run may have copied a sign-in that has been ended since, so all records are replaced. */
async function replaceRecords(
  source: RedisSource,
  keys: string[],
  records: RecordStore,
  database: Database,
): Promise<Count> {
  await database.query(`DELETE FROM ${database.schema}.records`)
  return countCopies(keys, async (key) => {
    const stored = await source.read<{ value: unknown; expiresAt: number; group?: string }>(
      'records',
      `record:${key}`,
    )
    if (stored)
      await records.put(key, stored.value, {
        ttlMs: stored.expiresAt - NOTHING_EXPIRED(),
        group: stored.group,
      })
    return stored !== undefined
  })
}
