// Runs cases with an outside agent. These commands start a run, pass on each answer, and grade it.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { extname } from 'node:path'
import { text } from 'node:stream/consumers'
import type { Command } from 'commander'
import { Failure } from '../shell/failure.js'
import { JSON_OPTION, type OutputOptions, show } from '../shell/output.js'
import { asRecord, asText, type Json } from '../shell/words.js'
import { loadCases } from './case-files.js'
import type { Result } from './grade.js'
import type { RunRequest, OpenRun } from './run-server.js'
import {
  type CaseOptions,
  casesOption,
  positiveNumber,
  reporter,
  type ReportOptions,
  targetOption,
  withReportOptions,
} from './options.js'

const RUN_SERVER = new URL(`run-server${extname(import.meta.url)}`, import.meta.url)
const RUN = 'the id that "eval start" printed'

type StartOptions = CaseOptions & OutputOptions & Pick<RunRequest, 'agent' | 'seconds'>

export function addOutsideMode(parent: Command): void {
  parent
    .command('start')
    .description('start a case for an outside agent, and print its URL, token and first prompt')
    .argument('<case>', 'an id from "eval list"')
    .option('--agent <name>', 'what the report calls it', 'outside agent')
    .option('--seconds <limit>', 'after this the run stops by itself, ungraded', positiveNumber, 1800)
    .addOption(casesOption())
    .addOption(targetOption())
    .option(...JSON_OPTION)
    .action(start)

  parent
    .command('turn')
    .description("give the agent's answer, and print what the user says next")
    .argument('<run>', RUN)
    .argument('[answer]', 'all that the agent told the user in this turn; by default standard input')
    .option(...JSON_OPTION)
    .action(async (run: string, answer: string | undefined, options: OutputOptions) => {
      const next = await ask(run, 'turn', { answer: answer ?? (await text(process.stdin)) })
      show(options, next, ({ prompt }) => (prompt ? `User: ${asText(prompt)}` : 'The conversation is over.'))
    })

  withReportOptions(parent.command('grade'))
    .description('grade a run from what the server recorded, and end it')
    .argument('<run>', RUN)
    .action(async (run: string, options: ReportOptions) => {
      const report = await reporter(options)
      await report([(await ask(run, 'grade')) as Result])
    })
}

async function start(id: string, options: StartOptions): Promise<void> {
  const evalCase = (await loadCases(options.cases)).find((each) => each.id === id)
  if (!evalCase) throw new Failure('usage', `No case has the id "${id}". See "ops-mcp eval list".`)
  const { target, agent, seconds } = options
  show(options, await startRunServer({ evalCase, target, agent, seconds }), ({ run, url, token, prompt }) =>
    [`RUN=${run}`, `OPS_MCP_URL=${url}`, `OPS_MCP_TOKEN=${token}`, `User: ${prompt}`].join('\n'),
  )
}

async function startRunServer(request: RunRequest): Promise<OpenRun> {
  const child = fork(RUN_SERVER, { detached: true, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] })
  child.send(request)
  const [message] = await Promise.race([once(child, 'message'), once(child, 'disconnect')])
  if (child.connected) child.disconnect()
  child.unref()
  const { run, problem } = asRecord(message)
  if (run) return message as OpenRun
  throw new Failure('usage', asText(problem) || `${request.target} stopped before its server was ready.`)
}

async function ask(run: string, action: 'turn' | 'grade', body: Json = {}): Promise<Json> {
  const [, port, secret] = /^(\d{1,5})-([0-9a-f]{16})$/.exec(run) ?? []
  if (!port) throw new Failure('usage', `"${run}" is not ${RUN}.`)
  const response = await fetch(`http://127.0.0.1:${port}/${secret}/${action}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }).catch(() => undefined)
  if (!response || response.status === 404)
    throw new Failure('unreachable', `The run ${run} is not open: it was graded, or its time ran out.`)
  const answer = asRecord(await response.json())
  if (!response.ok) throw new Failure('failed', asText(answer.message))
  return answer
}
