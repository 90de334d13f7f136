import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import t from 'tap'
import Type from 'typebox'
import { compare } from '../../cli/check/compare.js'
import { contractOf } from '../../cli/check/contract.js'
import { lint } from '../../cli/check/lint.js'
import { defineWrite, Pii, StringEnum, type ToolSpec, Untrusted } from '../../index.js'
import { Catalog } from '../../plugins/catalog/catalog.js'
import { CARD, readTool } from '../support/host.js'
import { runnable } from '../support/programs.js'
import { opsMcp, scratch } from './command.js'

const HOST = 'test/cli/fixtures/careless-host.ts'
const description = {
  does: 'Shows a thing.',
  useWhen: 'a thing is named.',
  notWhen: 'none is named.',
  returns: 'the thing.',
}

function catalogOf(tools: ToolSpec[], card = {}): Catalog {
  const catalog = new Catalog()
  catalog.add({ ...CARD, ...card }, { tools, resources: [], prompts: [], skills: [] })
  return catalog
}

await t.test('the example passes the lint, and keeps its contract', async (t) => {
  const { code, stdout, stderr } = await opsMcp([
    'check',
    'example/check.ts',
    '--contract',
    'example/ops-mcp.contract.json',
  ])
  t.equal(code, 0, 'if a change is meant, run that command with --update, then npm run format', {
    stdout,
    stderr,
  })
})

await t.test('a contract that records no guarantees still passes, and each is listed', async (t) => {
  const recorded = JSON.parse(readFileSync('example/ops-mcp.contract.json', 'utf8'))
  const older = JSON.stringify(recorded, (key, value) =>
    /^(?:guarantee|idempotency_)/.test(key) ? undefined : value,
  )
  const file = scratch(t).write('contract.json', older)
  const { code, stdout } = await opsMcp(['check', 'example/check.ts', '--contract', file])
  t.equal(code, 0)
  t.match(stdout, /unknown outcome.*order_refund +(idempotent|searchable) /s)
  t.match(stdout, /compatible +order_refund +guarantee was not set/)
})

await t.test('a contract is written, kept to, and failed', async (t) => {
  const { folder, write } = scratch(t)
  const check = (env: Record<string, string>, ...more: string[]) =>
    opsMcp(['check', HOST, '--contract', `${folder}/contract.json`, ...more], { env })
  const written = await check({}, '--update', '--json')
  t.same([written.code, written.json.findings, written.json.accepted.length], [0, [], 1])

  const [wider, leaking, garbled, notAHost] = await Promise.all([
    check({ ROLES: 'staff,intern' }),
    check({ LEAK: '1' }, '--json'),
    check(
      {},
      '--contract',
      write('bad.json', '{"format": 1, "offers": {"a": {"risk": "R9", "fields": {}}}}'),
    ),
    opsMcp(['check', write('empty.mjs', 'export default 1')]),
  ])
  t.same([wider.code, leaking.code, garbled.code, notAHost.code], [1, 1, 2, 2])
  t.match(wider.stdout, /weakened +thing_get +roles was \["staff"\], and is \["intern","staff"\]/)
  t.same(
    leaking.json.findings.map(({ id }: any) => id),
    ['personal thing_get output.email'],
  )
  t.match(garbled.stderr, /bad\.json: not a contract: "offers\.a\.risk" must be one of/)
  t.match(notAHost.stderr, /empty\.mjs: its default export must be a Fastify instance/)
})

await t.test('the lint finds each kind of flaw, and leaves their look-alikes alone', async (t) => {
  const tool = readTool({
    description: { ...description, notWhen: 'there is no id: use thing_search.' },
    input: Type.Object({
      q: Type.String(),
      limit: Type.Integer(),
      size: Type.Integer({ maximum: 5, default: 10 }),
      level: Type.Union([Type.Literal(1), Type.Literal(2)]),
      code: Type.String({ pattern: '^(?!0)\\d+$' }),
      width: Type.String({ description: 'A width.', maxLength: -1 }),
      reason: StringEnum(['lost', 'broken']),
    }),
    output: Type.Object({
      tags: Type.Array(Type.String()),
      buyer: Type.Object({ name: Type.String(), phone: Pii('phone'), phone_verified: Type.Boolean() }),
      product: Type.Object({ name: Type.String() }),
      api_key: Type.String(),
      comments: Type.Array(Type.String(), { maxItems: 5 }),
      remark: Untrusted(100),
      warning: Type.Object({ message: Type.String() }),
    }),
  })
  t.same(
    lint(catalogOf([tool])).map(({ id }) => id),
    [
      'description thing_get',
      'description thing_get input.q',
      'unbounded thing_get input.limit',
      'portable thing_get input.size',
      'portable thing_get input.level',
      'portable thing_get input.code',
      'portable thing_get input.width',
      'unbounded thing_get output.tags',
      'personal thing_get output.buyer.name',
      'personal thing_get output.api_key',
      'free-text thing_get output.comments[]',
    ],
  )

  const many = Array.from({ length: 41 }, (_, n) =>
    readTool({
      name: `thing_${n}`,
      roles: n > 0 ? ['boss', 'staff'] : ['boss'],
      description: { ...description, does: `Shows thing ${n}.` },
    }),
  )
  t.same(
    lint(catalogOf(many)).map(({ id }) => id),
    ['list-size boss'],
  )
})

await t.test('each change is judged by whom it can hurt', async (t) => {
  const input = { count: Type.Integer({ maximum: 10 }), why: Type.Optional(StringEnum(['lost', 'broken'])) }
  const result = { phone: Pii('phone'), note: Untrusted(50), total: Type.Integer() }
  const nothing = (): any => {}

  function contract({
    card = { clients: ['desk'] },
    confirmation = 'elicit_or_token',
    unmaskRoles = ['boss'],
    ...change
  }: any = {}) {
    const write = defineWrite({
      name: 'thing_fix',
      risk: 'R3',
      scope: 'thing:fix',
      roles: ['staff', 'boss'],
      approvers: ['boss'],
      budget: 'count',
      description,
      undo: { none: 'Gone.' },
      preview: Type.Object({}),
      load: nothing,
      plan: nothing,
      commit: nothing,
      report: nothing,
      reconcile: nothing,
      ...change,
      input: Type.Object(change.input ?? input),
      result: Type.Object(change.result ?? result),
    })
    const catalog = catalogOf([write, readTool({ unmaskRoles })], card)
    return contractOf({ catalog, config: { baseline: { policy: { thing_fix: { confirmation } } } } } as any)
  }
  const address = Type.Object({ city: Type.String() })

  const changes = {
    weakened: [
      { risk: 'R2' },
      { scope: 'thing:other' },
      { roles: ['staff', 'intern'] },
      { approvers: ['boss', 'staff'] },
      { unmaskRoles: ['boss', 'staff'] },
      { card: { clients: ['desk', 'chat'] } },
      { card: {} },
      { budget: undefined },
      { binds: 'intent' },
      { confirmation: 'token' },
      { reconcile: undefined },
      { result: { ...result, phone: Type.String() } },
      { result: { ...result, note: Type.String() } },
    ],
    breaking: [
      { input: { why: input.why } },
      { input: { ...input, address } },
      { input: { ...input, why: StringEnum(['lost', 'broken']) } },
      { input: { ...input, why: Type.Optional(StringEnum(['lost'])) } },
      { input: { ...input, count: Type.Integer({ maximum: 5 }) } },
      { input: { ...input, count: Type.Integer({ minimum: 1, maximum: 10 }) } },
      { result: { ...result, total: Type.String() } },
      { result: { ...result, total: Type.Optional(Type.Integer()) } },
      { result: { phone: result.phone, note: result.note } },
    ],
    compatible: [
      { roles: ['boss'] },
      { confirmation: 'elicit_or_approval' },
      { input: { ...input, address: Type.Optional(address) } },
      { input: { ...input, count: Type.Integer() } },
      { input: { ...input, why: Type.Optional(StringEnum(['lost', 'broken', 'late'])) } },
      { result: { ...result, extra: Type.Integer() } },
    ],
  }
  for (const [effect, cases] of Object.entries(changes)) {
    for (const change of cases) {
      const effects = compare(contract(), contract(change)).map((each) => each.effect)
      t.same([...new Set(effects)], [effect], `${effect}: ${JSON.stringify(change)}`)
    }
  }
  t.same(compare(contract(), contract()), [])

  const keyed = (idempotencyKeySeconds: number) => contract({ idempotencyKeySeconds })
  const effectsOf = (...pair: Parameters<typeof compare>) => compare(...pair).map(({ effect }) => effect)
  t.same(effectsOf(contract(), keyed(60)), ['claimed', 'compatible'], 'a new window')
  t.same(effectsOf(keyed(60), keyed(3600)), ['claimed'], 'a longer window')
  t.same(effectsOf(keyed(3600), keyed(60)), ['compatible'], 'a shorter window')
  t.same(effectsOf(keyed(60), keyed(0)), ['weakened', 'compatible'], 'no window any more')
  t.same(effectsOf(contract({ reconcile: undefined }), contract()), ['claimed'], 'a new look-up')
  t.same(
    compare(contract(), contract({ name: 'thing_mend' })).map(({ effect, place }) => [effect, place]),
    [
      ['breaking', 'thing_fix'],
      ['compatible', 'thing_mend'],
    ],
  )
})

await t.test('a TypeScript host that uses autoload is loaded', async (t) => {
  const folder = t.testdir({
    'package.json': '{"type": "module"}',
    'host.ts': `
      import autoload from '@fastify/autoload'
      import app from '${pathToFileURL(runnable(HOST)).href}'
      export default app.register(autoload, { dir: new URL('plugins', import.meta.url).pathname })`,
    plugins: { 'greet.ts': `export default async (): Promise<void> => console.error('Loaded')` },
  })
  t.match((await opsMcp(['check', `${folder}/host.ts`])).stderr, /^Loaded$/m)
})
