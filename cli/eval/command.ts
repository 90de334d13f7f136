import type { Command } from 'commander'
import { examples, JSON_OPTION, type OutputOptions, show, table } from '../shell/output.js'
import { chosen, loadCases } from './case-files.js'
import { type CaseOptions, casesOption, reporter, type ReportOptions, withReportOptions } from './options.js'
import { readResults } from './report.js'
import { addModelMode } from './with-model.js'
import { addOutsideMode } from './with-outside-agent.js'

const EXAMPLES = examples(
  'eval --model <id> --repeat 3 --out today.json --baseline yesterday.json',
  'eval injection --provider openai-compatible --base-url http://127.0.0.1:8000/v1 --model <id>',
  'eval start refund-part-en',
  'eval turn <run> "Here is the preview. Shall I go ahead?"',
  'eval grade <run> --out results/refund-part-en.json',
  'eval report results/*.json',
)

export default function evaluate(command: Command): void {
  command
    .description('Run eval cases with a model or an outside agent, each on a fresh server.')
    .addHelpText('after', EXAMPLES)
  addModelMode(command)
  addOutsideMode(command)

  withReportOptions(command.command('report'))
    .description('merge saved reports into one')
    .argument('<files...>', 'saved with --out')
    .action(async (files: string[], options: ReportOptions) => {
      const report = await reporter(options)
      await report((await Promise.all(files.map(readResults))).flat())
    })

  command
    .command('list')
    .description('check the case files, and list the cases without their expectations')
    .argument('[names...]', 'only the cases with these ids or kinds')
    .addOption(casesOption())
    .option(...JSON_OPTION)
    .action(async (names: string[], options: CaseOptions & OutputOptions) => {
      const cases = chosen(await loadCases(options.cases), names).map(({ id, kind, account, turns }) => ({
        id,
        kind,
        account,
        turns: turns.length,
      }))
      show(options, { cases }, () => table(cases.map((each) => Object.values(each).map(String))))
    })
}
