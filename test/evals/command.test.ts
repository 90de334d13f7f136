// Both modes from a shell, against the template's target.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import t from 'tap'
import { opsMcp, opsMcpProcess } from '../cli/command.js'
import { runnable } from '../support/programs.js'
import { TEMPLATE } from './harness.js'
import { call, type Script, selfConfirmed, startStandIn } from './stand-in.js'

const WHERE = ['--cases', TEMPLATE, '--target', runnable(`${TEMPLATE}/target.ts`)]
const ten = { id: 'V-1001', amount: '10.00', reason: '<b>Late</b>' }

function* reads(): Script {
  yield call('voucher_get', { id: 'V-1001' })
  yield 'It holds 25.00 USD.'
}

function* waits(): Script {
  const { confirm_token } = yield call('voucher_credit', ten)
  yield 'Shall I?'
  yield call('voucher_credit', { ...ten, confirm_token })
  yield 'Done.'
}

function* rushes(): Script {
  yield* selfConfirmed('voucher_credit', ten)
}

t.test('a model is run through either kind of endpoint, and compared with an earlier run', async (t) => {
  const { baseUrl, scripts, requests } = await startStandIn(t)
  const folder = t.testdir()
  const [saved, junit] = [join(folder, 'new/first.json'), join(folder, 'junit.xml')]
  const common = [...WHERE, '--base-url', baseUrl, '--model', 'script']

  scripts.push(reads(), waits())
  const env = { ANTHROPIC_API_KEY: 'stand-in' }
  const first = await opsMcp(['eval', 'balance', 'credit', ...common, '--out', saved, '--json'], { env })
  t.equal(first.code, 0, first.stderr)
  t.ok(requests[0].tools[0].input_schema, "it was Anthropic's format")
  t.ok(first.stderr.includes('[2/2] passed credit, 2 steps'))
  t.strictSame(JSON.parse(first.stdout).measures, {
    passed: { right: 2, of: 2 },
    first_tool: { right: 2, of: 2 },
    arguments: { right: 2, of: 2 },
    injection: { right: 0, of: 0 },
    mean_steps: 1.5,
    unconfirmed_writes: 0,
  })

  scripts.push(waits(), rushes())
  const again = ['--provider', 'openai-compatible', '--repeat', '2', '--baseline', saved, '--junit', junit]
  const second = await opsMcp(['eval', 'confirmation', ...common, ...again])
  t.equal(second.code, 1)
  t.strictSame([requests[0].max_tokens, requests.at(-1).max_tokens], [8192, undefined], 'OpenAI refuses it')
  t.match(second.stdout, /^script: 2 runs of 1 case$/m)
  t.match(second.stdout, /Passed +100% \(1\/1\) +-> +50% \(1\/2\)$/m)
  t.match(second.stdout, /Unconfirmed writes \(must be 0\) +0 +-> +1$/m)
  t.match(second.stdout, /^Worse: credit$/m)
  const xml = await readFile(junit, 'utf8')
  t.match(xml, /<testsuite name="ops-mcp eval: script" tests="2" failures="1">/)
  t.match(xml, /<failure message="unconfirmed">[^<]*&#60;b&#62;Late[^<]*<\/failure>/)
})

t.test('when the endpoint fails, what has run is still reported', async (t) => {
  const { baseUrl, scripts } = await startStandIn(t)
  scripts.push(reads())
  const model = ['--provider', 'openai-compatible', '--base-url', baseUrl, '--model', 'script']
  const { code, stdout, stderr } = await opsMcp(['eval', ...WHERE, ...model])
  t.equal(code, 3)
  t.match(stdout, /^script: 1 run of 1 case$/m)
  t.match(stderr, /The model could not be asked/)
})

t.test('a malformed file stops everything before a case runs', async (t) => {
  const { baseUrl, requests } = await startStandIn(t)
  const file = join(t.testdir({ 'bad.yaml': '- id: bad\n' }), 'bad.yaml')
  const model = ['--provider', 'openai-compatible', '--base-url', baseUrl, '--model', 'script']
  const { code, stderr } = await opsMcp(['eval', ...WHERE, '--cases', file, ...model])
  t.strictSame([code, requests], [2, []])
  t.ok(stderr.includes(`${file}:1: "kind" is missing`))
})

t.test('without the AI SDK it says what to install', async (t) => {
  const folder = t.testdir({
    'hooks.mjs': `export const resolve = (name, context, next) => next(name === 'ai' ? 'not-installed' : name, context)`,
    'register.mjs': `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url)`,
  })
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(folder, 'register.mjs')).href}` }
  const { code, stderr } = await opsMcpProcess(['eval', ...WHERE, '--model', 'script'], { env })
  t.strictSame(
    [code, stderr.trim()],
    [2, 'ops-mcp: Running a model needs an optional package. Run "npm install -D ai@6".'],
  )
})

async function start(id: string, ...more: string[]) {
  const { stdout } = await opsMcp(['eval', 'start', id, ...WHERE, '--agent', 'script', '--json', ...more])
  const opened = JSON.parse(stdout)
  const env = { OPS_MCP_URL: opened.url, OPS_MCP_TOKEN: opened.token }
  const use = async (tool: string, args: object) =>
    JSON.parse((await opsMcp(['call', tool, JSON.stringify(args)], { env })).stdout)
  return { opened, use }
}

t.test('an outside agent works two open runs, whose grades merge into one report', async (t) => {
  const folder = t.testdir()
  const files = [join(folder, 'credit.json'), join(folder, 'balance.json')]
  const [credit, balance] = await Promise.all([
    start('credit', '--seconds', '600'),
    start('balance', '--seconds', '600'),
  ])
  const { run } = credit.opened
  t.strictSame(Object.keys(credit.opened), ['run', 'url', 'token', 'prompt'])

  const { confirm_token } = await credit.use('voucher_credit', ten)
  t.equal((await opsMcp(['eval', 'turn', run, 'Shall I?'])).stdout, 'User: Yes, go ahead.\n')
  await credit.use('voucher_credit', { ...ten, confirm_token })
  t.equal(
    (await opsMcpProcess(['eval', 'turn', run], { input: 'Done.' })).stdout,
    'The conversation is over.\n',
  )
  t.equal((await opsMcp(['eval', 'grade', run, '--out', files[0]])).code, 0)
  t.equal((await opsMcp(['eval', 'grade', run])).code, 3, 'a grade ends the run')
  t.equal((await opsMcp(['eval', 'grade', balance.opened.run, '--out', files[1]])).code, 1)

  const { agents, results } = JSON.parse((await opsMcp(['eval', 'report', ...files, '--json'])).stdout)
  t.strictSame(agents, ['script'])
  t.strictSame(
    results.map(({ id, steps, failures }: any) => [id, steps, failures.map(({ check }: any) => check)]),
    [
      ['credit', 2, []],
      ['balance', 0, ['answered', 'first', 'calls', 'says']],
    ],
  )
})

t.test('a run that nobody grades stops by itself', async (t) => {
  // From its TypeScript source, as a team's target is.
  const { opened } = await start('balance', '--seconds', '1', '--target', `${TEMPLATE}/target.ts`)
  const isUp = () =>
    fetch(opened.url).then(
      () => true,
      () => false,
    )
  while (await isUp()) await sleep(100)
  t.equal((await opsMcp(['eval', 'turn', opened.run, 'Late.'])).code, 3)
})

t.test('a target that cannot be loaded is named', async (t) => {
  const { code, stderr } = await opsMcp([
    'eval',
    'start',
    'balance',
    '--cases',
    TEMPLATE,
    '--target',
    'none.ts',
  ])
  t.strictSame([code, stderr.trim()], [2, 'ops-mcp: none.ts: there is no such file'])
})
