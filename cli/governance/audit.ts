import { open } from 'node:fs/promises'
import type { Command } from 'commander'
import type { Checkpoint, Fault, Verification } from '../../plugins/audit/verify.js'
import { chainOf, RETENTION_CLASSES } from '../../plugins/core/audit-row.js'
import { Failure, reasonOf } from '../shell/failure.js'
import { counted, examples, failUnless, show, warn } from '../shell/output.js'
import { asRecord, asText, jsonOrText } from '../shell/words.js'
import { apiCommand, type ApiOptions, ask } from './api.js'

const PROBLEMS: Record<Fault['problem'], string> = {
  changed: 'was changed',
  removed: 'was removed',
  cut_off: 'is past the stored end of its chain, which was cut off',
}

export default function audit(command: Command): void {
  command
    .description('Check the audit trail.')
    .addHelpText(
      'afterAll',
      examples('audit verify --url https://admin.example.com --log bff-1.log bff-2.log'),
    )

  apiCommand(command, 'verify', 'check that no stored row was changed, removed or cut off')
    .option('--log <files...>', "the host's JSON logs, whose checkpoints also expose a chain removed whole")
    .action(async (options: ApiOptions & { log?: string[] }) => {
      const checkpoints = newestOfEachChain(
        (await Promise.all((options.log ?? []).map(checkpointsIn))).flat(),
      )
      if (options.log && checkpoints.length === 0) {
        throw new Failure('usage', `${options.log.join(', ')}: no JSON line holds an audit checkpoint.`)
      }
      const verified = await ask<Verification>(options, 'POST', '/audit/verify', { body: { checkpoints } })
      show(options, { ...verified, checkpoints: checkpoints.length }, describe)
      failUnless(verified.ok)
    })
}

async function checkpointsIn(file: string): Promise<Checkpoint[]> {
  const checkpoints: Checkpoint[] = []
  let number = 0
  try {
    for await (const line of (await open(file)).readLines()) {
      number++
      if (!line.includes('"checkpoint":')) continue
      // A log collector may put a time or a container's name first.
      const fields = asRecord(asRecord(jsonOrText(line.slice(line.indexOf('{')))).checkpoint)
      const retention = RETENTION_CLASSES.find((each) => each === fields.retention)
      const [id, hash] = [asText(fields.id), asText(fields.hash)]
      if (retention && id && hash) checkpoints.push({ retention, id, hash })
      else warn(`${file}:${number}: not a whole checkpoint; left out.`)
    }
  } catch (error) {
    throw new Failure('usage', `${file}: ${reasonOf(error)}`)
  }
  return checkpoints
}

/** Each row's hash covers the row before it, so a chain's newest checkpoint is enough. */
function newestOfEachChain(checkpoints: Checkpoint[]): Checkpoint[] {
  const oldestFirst = checkpoints.toSorted((a, b) => (a.id < b.id ? -1 : 1))
  return [...new Map(oldestFirst.map((checkpoint) => [chainOf(checkpoint.id), checkpoint])).values()]
}

function describe(result: Verification & { checkpoints: number }): string {
  const { faults, acknowledged, rows_checked, checkpoints } = result
  const accepted = acknowledged.length > 0 ? ` Acknowledged: ${counted(acknowledged.length, 'gap')}.` : ''
  const checked = `Checked ${counted(rows_checked, 'row')} and ${counted(checkpoints, 'checkpoint')}.${accepted}`
  if (faults.length === 0) return `The audit is intact. ${checked}`
  const problems = faults.map(({ id, retention, problem }) => `row ${id} (${retention}) ${PROBLEMS[problem]}`)
  return `The audit is NOT intact: ${problems.join(';\n')}. The host's log has its own copy. ${checked}`
}
