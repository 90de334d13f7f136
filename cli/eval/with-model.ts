// Runs cases with a model that this command calls itself.
import { type Command, Option } from 'commander'
import { PLAIN_HTTP_OPTION } from '../shell/address.js'
import { counted, warn } from '../shell/output.js'
import { chosen, loadCases } from './case-files.js'
import type { Case } from './case.js'
import { withClient } from './client.js'
import { grade, hasPassed, type Result } from './grade.js'
import { type Agent, modelAgent, type ModelOptions, PROVIDERS } from './model.js'
import {
  type CaseOptions,
  casesOption,
  positiveNumber,
  reporter,
  type ReportOptions,
  targetOption,
  withReportOptions,
} from './options.js'
import type { Recording } from './recording.js'
import { loadTarget, Run } from './run.js'
import type { EvalTarget } from '../../testing/eval-target.js'

type Options = CaseOptions & ModelOptions & ReportOptions & { repeat: number }

export function addModelMode(parent: Command): void {
  const command = parent
    .command('run', { isDefault: true })
    .summary('run cases with a model (the default)')
    .description('Run cases with a model. Its key is read from ANTHROPIC_API_KEY or OPENAI_API_KEY.')
    .argument('[names...]', 'only the cases with these ids or kinds')
    .requiredOption('--model <id>', 'as the provider names it')
    .addOption(new Option('--provider <name>', "the endpoint's API").choices(PROVIDERS).default('anthropic'))
    .option('--base-url <url>', 'the endpoint, up to and including its /v1')
    .option('--repeat <times>', 'how often to run each case', positiveNumber, 1)
    .option('--max-steps <count>', 'requests to the model in one turn', positiveNumber, 12)
    .addOption(casesOption())
    .addOption(targetOption())
    .option(...PLAIN_HTTP_OPTION)
  withReportOptions(command).action(runCases)
}

async function runCases(names: string[], options: Options): Promise<void> {
  const cases = chosen(await loadCases(options.cases), names)
  const report = await reporter(options)
  const agent = await modelAgent(options)
  const target = await loadTarget(options.target)
  const queue = cases.flatMap((each) => Array<Case>(options.repeat).fill(each))

  const results: Result[] = []
  try {
    for (const evalCase of queue) {
      const result = grade(evalCase, await runCase(target, evalCase, agent), options.model)
      results.push(result)
      const verdict = hasPassed(result) ? 'passed' : 'FAILED'
      warn(`[${results.length}/${queue.length}] ${verdict} ${result.id}, ${counted(result.steps, 'step')}`)
    }
  } finally {
    // If the endpoint fails, the runs that have finished (and were paid for) are still reported.
    if (results.length > 0) await report(results)
  }
}

export async function runCase(target: EvalTarget, evalCase: Case, agent: Agent): Promise<Recording> {
  const run = await Run.open(target, evalCase)
  try {
    await withClient(run.access, async (client) => {
      const answerTo = await agent(client)
      while (run.prompt !== undefined) await run.answer(await answerTo(run.prompt))
    })
    return await run.recording()
  } finally {
    await run.close()
  }
}
