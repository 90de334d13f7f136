import { randomUUID } from 'node:crypto'
import t from 'tap'
import type { AuditRow } from '../../index.js'
import { onEachStore, pick, refund, times, verdict } from '../operations/scene.js'
import { send } from '../support/company.js'

const traced = (trace_id: string) => ({ traceparent: `00-${trace_id}-${'1'.repeat(16)}-01` })

const sunk: AuditRow[] = []
const auditSinks = [
  (row: AuditRow) => void (row.summary = 'scribbled on'),
  (row: AuditRow) =>
    row.conversation_id === 'break the sink' ? Promise.reject(new Error('Sink down')) : null,
  (row: AuditRow) => sunk.push(row),
]

onEachStore(
  t,
  'the audit',
  (t, scene) => {
    const get = (path: string, user = 'admin') => scene.governance(user, 'GET', path)
    const idsOf = (rows: any[]) => rows.map(({ id }) => id)
    const logged = () => scene.logs.map((line) => JSON.parse(line))

    t.test('holds one row for each step of a write, from discovery to the decision', async (t) => {
      const { requester, order_no, id, confirm } = await scene.request()
      await scene.decide('senior2', 'approve', id)
      await scene.decide('supervisor', 'approve', id, { note: 'Fine' })
      await confirm()
      const rows = (await scene.audit({ operation_id: id })).reverse()
      t.strictSame(
        rows.map((row) => [row.user_id, row.phase, row.result, row.confirmation, row.approver]),
        [
          [requester.name, 'preview', 'ok', undefined, undefined],
          [requester.name, 'commit', 'ok', 'token', undefined],
          ['senior2', 'decide', 'forbidden', undefined, undefined],
          ['supervisor', 'decide', 'ok', 'approved', 'supervisor'],
          [requester.name, 'replay', 'ok', 'approved', 'supervisor'],
        ],
      )
      t.strictSame(pick(rows[1], 'tenant', 'client_id', 'domain', 'tool', 'risk', 'subject', 'args'), {
        tenant: 'us',
        client_id: 'ops-desk',
        domain: 'order',
        tool: 'order_refund',
        risk: 'R3',
        subject: `us/order/${order_no}`,
        args: {
          order_no,
          amount: '120.00',
          reason: { untrusted: true, text: 'Arrived damaged' },
          confirm_token: '[redacted]',
        },
      })
      t.equal((await scene.audit({ user_id: requester.name })).at(-1).phase, 'discover')
    })

    t.test('is searched by each filter, and by several at once', async (t) => {
      const [senior, order_no] = [await scene.senior({ client_id: 'desk/二' }), await scene.order()]
      const [trace_id, user_id] = ['a'.repeat(32), senior.name]
      await senior.call('order_get', { order_no }, traced(trace_id))
      const { operation_id } = await senior.call('order_add_remark', { order_no, remark: 'Hi' })
      await (await scene.senior()).call('order_get', { order_no: await scene.order() })

      const all = await scene.audit({ user_id })
      const [remark, read] = all
      const finds = async (query: Record<string, string>, rows: any[]) =>
        t.strictSame(idsOf(await scene.audit(query)), idsOf(rows), Object.keys(query).join(' and '))
      t.strictSame([remark.tool, read.tool], ['order_add_remark', 'order_get'])
      await finds({ trace_id: trace_id.toUpperCase() }, [read])
      await finds({ operation_id }, [remark])
      await finds({ client_id: 'desk/二' }, all)
      await finds({ subject: `us/order/${order_no}` }, [remark, read])
      await finds({ tool: 'order_add_remark' }, [remark])
      await finds({ user_id, tool: 'order_get' }, [read])
      await finds({ user_id, from: read.ts }, [remark, read])
      await finds({ from: read.ts, to: read.ts }, [read])
      await finds({ user_id: user_id.slice(0, -1) }, [])
    })

    t.test('pages without a gap or a repeat, while rows are added', async (t) => {
      const [senior, order_no] = [await scene.senior(), await scene.order()]
      await times(11, (position) =>
        position % 2
          ? senior.call('order_get', { order_no })
          : senior.call('order_add_remark', { order_no, remark: `${position}` }),
      )
      for (const filters of [`user_id=${senior.name}`, `user_id=${senior.name}&tool=order_get`]) {
        const [expected, paged] = [(await get(`/audit?${filters}`)).body.items, [] as any[]]
        for (let cursor = ''; cursor !== undefined;) {
          const { body } = await get(`/audit?${filters}&limit=4&cursor=${cursor}`)
          paged.push(...body.items)
          cursor = body.next_cursor
          await senior.call('order_get', { order_no })
        }
        t.ok(expected.length > 4)
        t.strictSame(idsOf(paged), idsOf(expected))
      }
    })

    t.test('refuses a misspelt filter rather than finding everything', async (t) => {
      for (const query of ['user=senior', 'from=yesterday', 'limit=0', 'limit=201']) {
        t.equal(verdict(await get(`/audit?${query}`)), 'INVALID_ARGUMENTS', query)
      }
    })

    t.test("one trace id leads from the tool call to the shop's own log and ledger", async (t) => {
      const [senior, order_no, trace_id] = [await scene.senior(), await scene.order(), 'b'.repeat(32)]
      const args = refund(order_no, '5.00')
      const { confirm_token } = await senior.call('order_refund', args)
      await senior.call('order_refund', { ...args, confirm_token }, traced(trace_id))

      t.strictSame(
        (await scene.audit({ trace_id })).map(({ status }) => status),
        ['done'],
      )
      t.strictSame(
        logged().flatMap((line) => (line.trace_id === trace_id && line.req) || []),
        [
          { method: 'GET', path: `/orders/${order_no}` },
          { method: 'POST', path: `/orders/${order_no}/refund` },
        ],
      )
      t.equal((await scene.effects(order_no))[0].trace_id, trace_id)
    })

    t.test('gives the log and each sink the same row, whatever another sink does', async (t) => {
      const trace_id = randomUUID().replaceAll('-', '')
      const meta = { ...traced(trace_id), 'ops-mcp/conversation': 'break the sink' }
      t.equal((await (await scene.senior()).call('operation_search', {}, meta)).total, 0)
      const stored = await scene.audit({ trace_id })
      t.equal(stored[0].summary, 'Listed 0 of 0.')
      t.strictSame(JSON.parse(JSON.stringify(sunk.filter((row) => row.trace_id === trace_id))), stored)
      t.strictSame(
        logged().flatMap(({ audit }) => (audit?.trace_id === trace_id ? audit : [])),
        stored,
      )
      t.match(scene.logs.join(''), 'an audit sink failed')
    })

    t.test('keeps no token and no phone number', async (t) => {
      const [senior, order_no] = [await scene.senior(), await scene.order()]
      const preview = await senior.preview('order_refund', refund(order_no, '120.00', 'Ring 13912345678'))
      await preview.confirm()
      await scene.decide('supervisor', 'reject', preview.operation_id, { note: 'I rang 13912345678' })
      const kept = [
        (await get('/audit/export?format=jsonl')).text,
        (await get(`/operations/${preview.operation_id}`)).text,
        ...scene.logs,
      ].join('')
      t.match(kept, 'I rang 139****5678')
      for (const secret of [
        '13912345678',
        preview.confirm_token.split('.')[1],
        await scene.token(senior.name),
      ]) {
        t.notOk(kept.includes(secret))
      }
    })

    t.test('exports as JSON Lines every row that a search finds, and records the export', async (t) => {
      const { requester } = await scene.request()
      const { headers, text } = await get(`/audit/export?format=jsonl&user_id=${requester.name}`, 'admin2')
      t.equal(headers.get('content-disposition'), 'attachment; filename="audit.jsonl"')
      t.strictSame(
        text
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line)),
        await scene.audit({ user_id: requester.name }),
      )
      t.strictSame((await scene.audit({ user_id: 'admin2' }))[0].args, {
        format: 'jsonl',
        user_id: requester.name,
      })
    })

    t.test('exports CSV in which no cell is a formula', async (t) => {
      const senior = await scene.senior()
      const formulas = ['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\n=1', ' =1', 'x",=1,"']
      for (const formula of formulas) {
        await senior.call('operation_search', {}, { 'ops-mcp/conversation': formula })
      }
      const { text } = await get(`/audit/export?format=csv&user_id=${senior.name}&tool=operation_search`)
      const [header, ...rows] = parseCsv(text)
      t.strictSame(rows.map((row) => row[header.indexOf('conversation_id')]).reverse(), [
        ...formulas.slice(0, -1).map((formula) => `'${formula}`),
        formulas.at(-1),
      ])
      t.strictSame(
        rows.flat().filter((cell) => /^\s*[=+\-@]/.test(cell)),
        [],
      )
    })

    t.test('shows failed sign-ins, which have no tenant, to the platform roles alone', async (t) => {
      await send(scene.mcpUrl, 'not-a-token', 'POST', {})
      const strangersSeenBy = async (user: string) =>
        (await scene.audit({}, user)).filter(({ user_id }) => user_id === null).length
      t.strictSame([await strangersSeenBy('admin'), await strangersSeenBy('supervisor')], [1, 0])
    })

    t.test('goes on being stored after a client id that is not well-formed text', async (t) => {
      const senior = await scene.senior({ client_id: 'half an emoji \ud83d' })
      await senior.call('operation_search')
      t.equal((await scene.audit({ user_id: senior.name, tool: 'operation_search' }))?.length, 1)
    })
  },
  { auditSinks },
)

function parseCsv(text: string): string[][] {
  const rows: string[][] = [[]]
  for (const [, quoted, bare, end] of text.trimEnd().matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))(,|\n|$)/g)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? bare)
    if (end === '\n') rows.push([])
  }
  return rows
}
