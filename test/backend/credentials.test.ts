import t, { type Test } from 'tap'
import Type from 'typebox'
import { createBackend, defineDomain, defineInstantWrite, Refusal } from '../../index.js'
import type { BackendOptions, Credentials } from '../../index.js'
import { createTestHost } from '../../testing/index.js'
import { CARD, DESCRIPTION } from '../support/host.js'
import { startService } from './services.js'

/** A service, and a tool that writes to it with the host's own credentials. */
async function connect(t: Test, authorize: Credentials['authorize'], options?: Partial<BackendOptions>) {
  const service = await startService(t, () => ({}))
  const backend = createBackend({
    url: service.url,
    audience: 'shop',
    credentials: { authorize },
    ...options,
  })
  const touch = defineInstantWrite({
    name: 'thing_touch',
    scope: 'thing:write',
    roles: ['staff'],
    description: DESCRIPTION,
    input: Type.Object({ id: Type.String() }),
    result: Type.Object({}),
    subject: ({ id }) => ({ type: 'thing', id }),
    commit: (call, { id }) => backend.write(call, { method: 'POST', path: [id], reply: Type.Object({}) }),
    report: (thing) => thing,
  })
  const host = await createTestHost({
    register: (app) => app.register(defineDomain({ card: CARD, tools: () => [touch] })),
  })
  t.teardown(() => Promise.all([host.close(), backend.close()]))
  let touched = 0
  const touchAs = (userId: string): Promise<any> =>
    host.as({ userId, roles: ['staff'] }).call('thing_touch', { id: String(++touched) })
  const keysSent = () => service.received.map(({ headers }) => headers['x-api-key'])
  return { service, touchAs, keysSent }
}

t.test("each request carries the person's own key", async (t) => {
  const { touchAs, keysSent } = await connect(t, ({ userId }, audience) => ({
    headers: { 'X-Api-Key': `${audience}-${userId}` },
  }))
  for (const user of ['ann', 'bob', 'ann']) t.match(await touchAs(user), { status: 'done' })
  t.same(keysSent(), ['shop-ann', 'shop-bob', 'shop-ann'])
})

t.test('a 401 discards the session, so the next call signs in again', async (t) => {
  let session = 1
  const { service, touchAs, keysSent } = await connect(t, async () => ({
    headers: { 'x-api-key': `session-${session}` },
    discard: () => void (session += 1),
  }))
  service.script.push({ status: 401 })
  t.match(await touchAs('ann'), { error: { code: 'BACKEND_UNAUTHORIZED' } })
  t.match(await touchAs('ann'), { status: 'done' })
  t.same(keysSent(), ['session-1', 'session-2'])
})

t.test('a write without usable credentials fails unsent, and is never unknown', async (t) => {
  const cases: [Credentials['authorize'], string][] = [
    [() => undefined, 'NO_BACKEND_ACCOUNT'],
    [() => Promise.reject(new Error('vault secret')), 'CREDENTIALS_FAILED'],
    [() => ({ headers: { 'x-api-key': 'vault secret\n' } }), 'CREDENTIALS_FAILED'],
    [() => Promise.reject(new Refusal('forbidden', 'LINK_ACCOUNT', 'Link your account.')), 'LINK_ACCOUNT'],
  ]
  for (const [authorize, code] of cases) {
    const { touchAs, keysSent } = await connect(t, authorize)
    const answer = await touchAs('ann')
    t.match(answer, { error: { code } })
    t.notMatch(JSON.stringify(answer), 'vault secret')
    t.same(keysSent(), [])
  }
})

t.test('one account for everyone needs dangerouslyShareOneAccount', async (t) => {
  const oneKey = () => ({ headers: { 'x-api-key': 'robot' } })

  const refusing = await connect(t, oneKey)
  t.match(await refusing.touchAs('ann'), { status: 'done' })
  t.match(await refusing.touchAs('bob'), {
    error: { code: 'SHARED_ACCOUNT', message: 'dangerouslyShareOneAccount' },
  })
  t.same(refusing.keysSent(), ['robot'])

  const sharing = await connect(t, oneKey, { dangerouslyShareOneAccount: true })
  for (const user of ['ann', 'bob']) t.match(await sharing.touchAs(user), { status: 'done' })
  t.same(sharing.keysSent(), ['robot', 'robot'])
})
