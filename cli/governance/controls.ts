import { hostname, userInfo } from 'node:os'
import { Argument, type Command, Option } from 'commander'
import type { Answer } from '../../routes/governance/routes.js'
import { Failure } from '../shell/failure.js'
import { examples, failUnless, paragraphs, section, show, warn } from '../shell/output.js'
import { asRecord, type Json, jsonOrText, readAssignments, wholeNumber } from '../shell/words.js'
import {
  DATABASE_URLS,
  keyPrefixOption,
  schemaOption,
  tablePrefixOption,
  type Placement,
} from '../store/options.js'
import { apiCommand, type ApiOptions, ask, NOTE_OPTION } from './api.js'
import { rowsOf, formatValue, withName, type Named } from './rows.js'

type Controls = Answer<'GET /controls'> & Named
type History = Answer<'GET /controls/history'> & Named

interface Options extends ApiOptions {
  level?: Controls['level']
  note?: string
  ifVersion?: number
}

interface WritesOptions extends Options, Placement {
  redis?: string
  database?: string
  tenant?: string
  by?: string
  afterRestore?: boolean
}

const EXAMPLES = examples(
  'controls show --url https://admin.example.com',
  `controls writes off --note 'Refunds look wrong'`,
  `controls writes off --redis "$REDIS_URL" --note 'The BFF is down'`,
  `controls change disabled_tools='["order_refund"]' limits.writes_per_minute=2`,
  'controls rollback 4',
)

export default function controls(command: Command): void {
  command
    .description('See and change the switches and limits, without a deploy.')
    .addHelpText('afterAll', EXAMPLES)
  const readCommand = (usage: string, description: string, isDefault?: boolean): Command =>
    apiCommand(command, usage, description, isDefault).addOption(
      new Option('--level <level>', 'whose controls; by default the widest that you may change').choices([
        'global',
        'tenant',
      ]),
    )
  const changeCommand = (usage: string, description: string): Command =>
    readCommand(usage, description)
      .option(...NOTE_OPTION)
      .option('--if-version <n>', 'refuse if the controls are at another version by now', wholeNumber)

  readCommand('show', 'show the controls in force', true).action(async (options: Options) => {
    const query = { level: options.level }
    show(options, await ask<Controls>(options, 'GET', '/controls', { query }), describeState)
  })

  changeCommand('change', 'change controls: objects merge, a list replaces the old one, and null removes')
    .argument('<changes...>', 'a JSON object, or path=value pairs')
    .action(async (words: string[], options: Options) => {
      await revise(options, 'PATCH', '/controls', nested(readAssignments(words, jsonOrText)))
    })

  changeCommand('writes', 'switch all writes off or on')
    .addArgument(new Argument('<state>').choices(['off', 'on']))
    .option('--redis <url>', 'switch off straight in Redis, for when the BFF is down')
    .addOption(keyPrefixOption())
    .addOption(
      new Option('--postgres, --database <url>', `the same in a database: ${DATABASE_URLS}`).conflicts(
        'redis',
      ),
    )
    .addOption(schemaOption())
    .addOption(tablePrefixOption())
    .option('--tenant <tenant>', 'straight in the store: for this tenant only')
    .option('--by <name>', 'straight in the store: who you are (default: your login on this machine)')
    .addOption(
      new Option(
        '--after-restore',
        'straight in the store: it is a restored backup, so void all that was open',
      ).conflicts(['tenant', 'ifVersion']),
    )
    .action(async (state: string, options: WritesOptions) => {
      const storeUrl = options.redis ?? options.database
      await (storeUrl === undefined ? switchWrites(state, options) : switchInStore(storeUrl, state, options))
    })

  readCommand('history', 'list the versions, newest first').action(async (options: Options) => {
    const query = { level: options.level }
    show(
      options,
      await ask<History>(options, 'GET', '/controls/history', { query }),
      ({ items, user_names }) =>
        items.length > 0
          ? paragraphs(
              ...items.map((each) => describeVersion({ ...each, by: withName(each.by, user_names) })),
            )
          : 'The controls have never been changed.',
    )
  })

  changeCommand('rollback', 'bring back an earlier version, as a new one')
    .argument('<version>', 'from "controls history"; 0 removes every override', wholeNumber)
    .action(async (to_version: number, options: Options) => {
      await revise(options, 'POST', '/controls/rollback', { to_version })
    })
}

async function revise(
  options: Options,
  method: 'PATCH' | 'POST',
  path: string,
  change: Json,
): Promise<Controls> {
  const body = { note: options.note, version: options.ifVersion, ...change }
  const state = await ask<Controls>(options, method, path, { query: { level: options.level }, body })
  show(options, state, describeState)
  return state
}

async function switchWrites(state: string, options: WritesOptions): Promise<void> {
  if (options.tenant ?? options.by ?? options.afterRestore) {
    throw new Failure(
      'usage',
      '--tenant, --by and --after-restore go with --redis or --database. Otherwise your token says who you are.',
    )
  }
  const wanted = state === 'on'
  const { writes_enabled } = await revise(options, 'PATCH', '/controls', { writes_enabled: wanted })
  if (writes_enabled !== wanted)
    warn('Writes are still off: another layer of the controls has switched them off.')
  failUnless(writes_enabled === wanted)
}

async function switchInStore(url: string, state: string, options: WritesOptions): Promise<void> {
  const {
    tenant,
    note,
    afterRestore,
    ifVersion: basedOn,
    by = `${userInfo().username}@${hostname()}`,
  } = options
  if (state === 'on')
    throw new Failure('usage', 'Writes are switched on only through the API, which audits it.')
  if (!note?.trim()) throw new Failure('usage', 'Say why with --note: this leaves no other record.')
  if (options.level === 'tenant' && !tenant) throw new Failure('usage', 'Name the tenant with --tenant.')

  const { stopWrites } = await import('./stop-writes.js')
  const stopped = await stopWrites({ ...options, url }, tenant, { by, note, basedOn, afterRestore })
  show(
    options,
    stopped,
    ({ version }) => `Writes are off for ${tenant ?? 'everyone'}, as version ${version}.`,
  )
  if (stopped.warning) warn(stopped.warning)
}

/** Turns `{"a.b": 1}` into `{a: {b: 1}}`. */
function nested(flat: Json): Json {
  const put = (into: Json, [key = '', ...rest]: string[], value: unknown): Json => ({
    ...into,
    [key]: rest.length > 0 ? put(asRecord(into[key]), rest, value) : value,
  })
  return Object.entries(flat).reduce((whole, [path, value]) => put(whole, path.split('.'), value), {})
}

function describeState({ level, version, layers, user_names, client_names, ...inForce }: Controls): string {
  const disabled_users = inForce.disabled_users?.map((id) => withName(id, user_names))
  const disabled_clients = inForce.disabled_clients?.map((id) => withName(id, client_names))
  return paragraphs(
    `Writes are ${inForce.writes_enabled ? 'on' : 'OFF'}. The ${level} controls are at version ${version}.`,
    section('In force', rowsOf({ ...inForce, disabled_users, disabled_clients })),
    section('Global overrides', rowsOf(layers.global)),
    section("Your tenant's overrides", rowsOf(layers.tenant)),
  )
}

function describeVersion({ version, at, by, note, controls }: History['items'][number]): string {
  return section(`Version ${version}, ${at}`, [
    ['by', by],
    ...(note ? [['note', formatValue(note)]] : []),
    ...rowsOf(controls),
  ])
}
