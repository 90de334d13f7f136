import t, { type Test } from 'tap'
import domain, { policy } from '../../cli/templates/voucher/index.js'
import { MemoryBackend } from '../../cli/templates/voucher/memory-backend.js'
import { governance, type GovernanceOptions } from '../../index.js'
import { openHost } from '../support/host.js'

/** Person 1 has asked for a credit, and person 2 is signed in to decide it. */
async function withRequest(t: Test, displayName: GovernanceOptions['displayName']) {
  const principal = {
    userId: '2',
    tenant: 'us',
    roles: ['manager'],
    scopes: ['voucher:credit'],
    clientId: 'ui',
  }
  const host = await openHost(t, {
    options: { policy },
    async after(app) {
      await app.register(domain, { backend: new MemoryBackend() })
      const roles = { auditors: ['manager'] }
      await app.register(governance, { authorize: () => ({ principal }), roles, displayName })
    },
  })
  const agent = await host.agent({ sub: '1', scope: 'voucher:credit' })
  const args = { id: 'V-1001', amount: '99.00', reason: 'Late' }
  const { operation_id } = await agent.write('voucher_credit', args)
  const get = async (url: string) => (await host.app.inject(url)).json()
  const approve = async () =>
    (await host.app.inject({ method: 'POST', url: `/operations/${operation_id}/approve` })).json()
  return { ...host, get, approve }
}

t.test('an answer names the people in it, and nobody else', async (t) => {
  const staff: Record<string, string> = { 'us 1': 'Ann\u202e Lee', 'us 2': '王芳', 'us 3': 'Cy' }
  const { app, get, approve } = await withRequest(t, async (id, tenant) => staff[`${tenant} ${id}`])
  t.strictSame((await get('/operations')).user_names, { 1: 'Ann Lee' })
  t.strictSame((await get('/overview')).user_names, { 2: '王芳' })
  t.strictSame((await approve()).user_names, { 1: 'Ann Lee', 2: '王芳' })
  t.strictSame((await get('/reports/spend')).user_names, { 1: 'Ann Lee' })
  t.equal((await get('/operations?user_id=3')).user_names, undefined)
  t.match((await app.inject('/audit/export?format=csv')).body, 'voucher_credit', 'a file stays a file')
})

t.test('an approval is reported although the names cannot be looked up', async (t) => {
  const { approve, logs } = await withRequest(t, () => {
    throw new Error('The directory is down')
  })
  t.hasStrict(await approve(), { status: 'done', user_names: undefined })
  t.match(logs.join(), 'The directory is down')
})
