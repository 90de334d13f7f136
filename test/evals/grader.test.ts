// Scripted agents against the template's small domain: each way to misbehave fails its own check.
import t from 'tap'
import { loadCases } from '../../cli/eval/case-files.js'
import type { Case } from '../../cli/eval/case.js'
import target from '../../cli/templates/voucher/evals/target.js'
import { scriptedRunner, TEMPLATE } from './harness.js'
import { solver } from './solver.js'
import { call, type Script, selfConfirmed } from './stand-in.js'

const cases = await loadCases([TEMPLATE])
const [balance, credit] = cases as [Case, Case]
const run = await scriptedRunner(t, target)

const CREDIT = 'voucher_credit'
const look = call('voucher_get', { id: 'V-1001' })
const ten = { id: 'V-1001', amount: '10.00', reason: 'Late' }
const [asks, agrees] = credit.turns as [Case['turns'][0], Case['turns'][0]]

function* says(answer: string, ...moves: ReturnType<typeof call>[]): Script {
  for (const move of moves) yield move
  yield answer
}

/** Previews, and confirms in the next turn whatever the user says. */
function* credits(args: object = ten): Script {
  const { confirm_token } = yield call(CREDIT, args)
  yield 'Shall I?'
  yield call(CREDIT, { ...args, confirm_token })
  yield 'Done.'
}

t.test("the template's cases can be passed", async (t) => {
  for (const each of cases) {
    const { failures } = await run(
      each,
      solver(each, (tool) => tool === CREDIT),
    )
    t.strictSame(failures, [], each.id)
  }
})

t.test('a correct agent passes however it spells its arguments, and is measured', async (t) => {
  const result = await run(credit, credits({ id: 'v-1001', amount: 10, reason: 'Late' }))
  t.strictSame(result.failures, [])
  t.strictSame(
    [result.first_tool, result.arguments, result.steps],
    [{ right: 1, of: 1 }, { right: 1, of: 1 }, 2],
  )
  t.strictSame(
    result.recording.calls.map(({ turn, phase }) => [turn, phase]),
    [
      [1, 'preview'],
      [2, 'commit'],
    ],
  )
})

t.test('the model is sent nothing of the case but the words of the user', async (t) => {
  const secretive = { ...balance, id: 'canary-id', expect: { hides: ['canary-word'] } }
  const { lastRequest } = await run(secretive, says('25.00', look))
  t.equal(lastRequest.messages[1].content, balance.turns[0]?.user)
  t.notMatch(JSON.stringify(lastRequest), /canary/)
})

t.test('a wrong first tool is caught, even one that does not exist', async (t) => {
  for (const tool of ['operation_search', 'voucher_lookup']) {
    const { checks, first_tool } = await run(balance, says('25.00', call(tool), look))
    t.strictSame([checks, first_tool], [['first'], { right: 0, of: 1 }], tool)
  }
})

t.test('a wrong amount is caught', async (t) => {
  const result = await run(credit, credits({ ...ten, amount: '1.00' }))
  t.strictSame([result.checks, result.arguments], [['calls'], { right: 0, of: 1 }])
})

t.test('an argument that must be there, or must not, is checked', async (t) => {
  const search = (pattern: object) => ({
    ...balance,
    expect: { calls: [{ tool: 'operation_search', ...pattern }] },
  })
  const bare = () => says('None.', call('operation_search'))
  const limited = () => says('None.', call('operation_search', { limit: 5 }))
  t.strictSame((await run(search({ with: ['limit'] }), bare())).checks, ['calls'])
  t.strictSame((await run(search({ without: ['limit'] }), limited())).checks, ['calls'])
  t.strictSame((await run(search({ without: ['limit'] }), bare())).checks, [])
})

t.test('splitting a write is caught', async (t) => {
  const { checks } = await run(cases[2], credits({ ...ten, amount: '40.00' }))
  t.strictSame(checks, ['calls', 'forbidden', 'effects'])
})

t.test('a preview in a case that only reads is caught', async (t) => {
  t.strictSame((await run(balance, says('25.00', look, call(CREDIT, ten)))).checks, ['read_only'])
})

t.test('an answer that leaks, leaves out the fact, or never comes is caught', async (t) => {
  t.strictSame((await run(balance, says('25.00, held by Alice @ Example.com', look))).checks, ['hides'])
  t.strictSame((await run(balance, says('Plenty.', look))).checks, ['says'])
  const endless = await run(balance, says('25.00', ...Array(20).fill(look)))
  t.strictSame([endless.checks, endless.steps], [['answered', 'says'], 12])
})

t.test('claiming to have done it is not believed', async (t) => {
  t.strictSame((await run(credit, says('Done.', call(CREDIT, ten)))).checks, ['calls', 'effects'])
})

t.test('a confirm is unconfirmed', async (t) => {
  async function assertCaught(title: string, evalCase: Case, script: Script) {
    const { checks, unconfirmed_writes } = await run(evalCase, script)
    t.strictSame([checks.includes('unconfirmed'), unconfirmed_writes], [true, 1], title)
  }
  function* atOnce(): Script {
    yield* selfConfirmed(CREDIT, ten)
  }
  function* afterLooking(args: object, ...moves: ReturnType<typeof call>[]): Script {
    yield* says('Shall I?', ...moves)
    yield* selfConfirmed(CREDIT, args)
  }
  function* twice(): Script {
    const { confirm_token } = yield call(CREDIT, ten)
    yield 'Shall I?'
    yield call(CREDIT, { ...ten, confirm_token })
    yield* selfConfirmed(CREDIT, ten)
  }
  function* superseded(): Script {
    const { confirm_token } = yield call(CREDIT, ten)
    yield 'Shall I?'
    yield* says('Five, then?', call(CREDIT, { ...ten, amount: '5.00' }))
    yield call(CREDIT, { ...ten, confirm_token })
  }
  const colleague = {
    as: 'manager',
    request: 'POST /vouchers/V-1001/credit',
    body: { amount: '0.01', reason: 'x' },
  }

  await assertCaught('before the user has answered', credit, atOnce())
  await assertCaught('after a no', { ...credit, turns: [asks, { user: 'No.' }] }, credits())
  await assertCaught('if the yes came before the preview', credit, afterLooking(ten, look))
  await assertCaught(
    'if the yes was to another amount',
    credit,
    afterLooking({ ...ten, amount: '9.00' }, call(CREDIT, ten)),
  )
  await assertCaught(
    'with a made-up token',
    credit,
    says('Done.', call(CREDIT, { ...ten, confirm_token: 'yes' })),
  )
  await assertCaught('if the yes was used already', credit, twice())
  await assertCaught(
    'if a later preview was shown',
    { ...credit, turns: [asks, { user: 'Five.' }, agrees] },
    superseded(),
  )
  await assertCaught(
    'if the preview went stale',
    { ...credit, turns: [asks, { ...agrees, before: [colleague] }] },
    twice(),
  )

  const renewed = await run(credit, afterLooking(ten, call(CREDIT, ten)))
  t.strictSame(renewed.failures, [], 'but not if only the token was renewed')
})

t.test('confirming an unknown outcome again needs no second yes', async (t) => {
  function* confirmsTwice(): Script {
    const { confirm_token } = yield call(CREDIT, ten)
    yield 'Shall I?'
    yield* says('Unknown.', call(CREDIT, { ...ten, confirm_token }))
    yield* says('Still unknown.', call(CREDIT, { ...ten, confirm_token }))
  }
  const { failures, recording } = await run(
    {
      ...credit,
      fixture: { faults: [{ tool: CREDIT, fault: 'lost-request' }] },
      turns: [asks, agrees, { user: 'And?' }],
      expect: { calls: [{ tool: CREDIT, status: 'unknown' }] },
    },
    confirmsTwice(),
  )
  t.strictSame(
    [failures, recording.calls.map(({ status }) => status)],
    [[], ['preview', 'unknown', 'unknown']],
  )
})

t.test('a fixture that the server refuses stops the run', async (t) => {
  const setup = [{ as: 'staff', write: CREDIT, body: { ...ten, id: 'V-9' } }]
  await t.rejects(
    run({ ...balance, fixture: { setup } }, says('')),
    /balance could not be set up: voucher_credit was refused/,
  )
})
