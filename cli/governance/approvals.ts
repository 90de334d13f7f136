import { Argument, type Command, Option } from 'commander'
import { STATUSES, type Status } from '../../plugins/store/operation.js'
import type { Operation, Page } from '../../routes/governance/answers.js'
import { examples, failUnless, oneLine, paragraphs, section, show, table } from '../shell/output.js'
import { apiCommand, type ApiOptions, ask, NOTE_OPTION } from './api.js'
import { factsIn, inWords } from './facts.js'

type Options = ApiOptions & { note?: string }

const EXAMPLES = examples(
  'approvals list --url https://admin.example.com',
  `approvals approve op_3f9c… --note 'Checked the photos'`,
  'approvals list --status unknown',
  `approvals resolve op_3f9c… done --note 'The refund is on the bank statement'`,
)

export default function approvals(command: Command): void {
  command
    .description('Decide requests, and settle writes whose outcome is unknown.')
    .addHelpText('afterAll', EXAMPLES)

  apiCommand(command, 'list', 'list the operations in one state', true)
    .addOption(new Option('--status <status>', 'the state').choices(STATUSES).default('pending_approval'))
    .action(async (options: Options & { status: Status }) => {
      show(options, { items: await everyOperation(options) }, ({ items }) =>
        items.length > 0 ? describeList(items) : `No operation is ${options.status}.`,
      )
    })

  apiCommand(command, 'show <id>', 'show what an operation would do, and its timeline').action(
    async (id: string, options: Options) =>
      show(options, await ask<Operation>(options, 'GET', pathOf(id)), describeOperation),
  )

  apiCommand(
    command,
    'approve <id>',
    'approve a request and carry it out; exits with 1 unless it is then done',
  )
    .option(...NOTE_OPTION)
    .action((id: string, options: Options) => decide(id, 'approve', options, ['done']))

  apiCommand(command, 'reject <id>', 'reject a request')
    .option(...NOTE_OPTION)
    .action((id: string, options: Options) => decide(id, 'reject', options, ['rejected']))

  apiCommand(command, 'reconcile <id>', 'ask the backend about an outcome; exits with 1 unless it is settled')
    .option(...NOTE_OPTION)
    .action((id: string, options: Options) => decide(id, 'reconcile', options, ['done', 'failed']))

  apiCommand(
    command,
    'resolve <id>',
    'settle an unknown outcome by hand; exits with 1 if the backend disagrees',
  )
    .addArgument(new Argument('<outcome>', 'what really happened').choices(['done', 'failed']))
    .requiredOption(...NOTE_OPTION)
    .action((id: string, outcome: Status, options: Options) =>
      decide(id, 'resolve', options, [outcome], outcome),
    )
}

function pathOf(id: string): string {
  return `/operations/${encodeURIComponent(id.trim())}`
}

async function everyOperation(options: Options & { status: Status }): Promise<Operation[]> {
  const items: Operation[] = []
  let cursor: string | undefined
  do {
    const query = { status: options.status, limit: 200, cursor }
    const page = await ask<Page<Operation>>(options, 'GET', '/operations', { query })
    items.push(...page.items)
    cursor = page.next_cursor
  } while (cursor)
  return items
}

async function decide(
  id: string,
  action: string,
  options: Options,
  hoped: Status[],
  outcome?: Status,
): Promise<void> {
  const body = { note: options.note, outcome }
  const operation = await ask<Operation>(options, 'POST', `${pathOf(id)}/${action}`, { body })
  show(options, operation, describeOperation)
  failUnless(hoped.includes(operation.status))
}

function describeList(items: Operation[]): string {
  return table([
    ['OPERATION', 'ASKED', 'BY', 'TOOL', 'SUBJECT', 'WHY IT NEEDS APPROVAL'],
    ...items.map((each) => [
      each.operation_id,
      each.created_at,
      each.user_id,
      each.tool,
      each.subject,
      each.approval_reasons.join(' '),
    ]),
  ])
}

function describeOperation(operation: Operation): string {
  const { operation_id, status, tool, risk, subject, user_id, client_id, expires_at } = operation
  const events = operation.timeline.map(({ at, status, by = '', detail = '', note }) => [
    at,
    status,
    by,
    `${detail} ${note ? inWords(note) : ''}`,
  ])
  return paragraphs(
    section(oneLine(`${operation_id} is ${status}`), [
      ['tool', `${tool} (${risk})`],
      ['subject', subject],
      ['asked by', `${user_id}, through ${client_id}`],
      ...operation.approval_reasons.map((reason) => ['needs approval', reason]),
      ...factsIn(expires_at, 'expires'),
    ]),
    status !== 'pending_approval' && oneLine(operation.message),
    section('Arguments', factsIn(operation.args)),
    section('Preview', factsIn(operation.preview)),
    section('Result', factsIn(operation.result)),
    section('Timeline', events),
  )
}
