// What the other people in a case do, before it starts and between its turns.
import { answerOf } from '../mcp/published.js'
import type { Json } from '../shell/words.js'
import type { Action } from './case.js'
import { withClient } from './client.js'
import type { EvalRequest, EvalServer } from '../../testing/eval-target.js'

const LATEST_REQUEST = '{operation}'

/** Throws if the server refuses it, as the case would then test something else. */
export async function performAction(server: EvalServer, { as, request, write, body }: Action): Promise<void> {
  if (request) await sendRequest(server, as, request, body)
  if (write) await makeWrite(server, as, write, body)
}

async function sendRequest(server: EvalServer, account: string, line: string, body?: Json): Promise<void> {
  const [method, written] = line.split(' ') as [EvalRequest['method'], string]
  const pending = await latestRequest(server)
  // The agent made no approval request. The grader reports that.
  if (written.includes(LATEST_REQUEST) && !pending) return
  const path = written.replace(LATEST_REQUEST, pending ?? '')
  const answer = await server.request(account, { method, path, body })
  if (answer.status >= 400)
    throw new Error(`${line} answered ${answer.status}: ${JSON.stringify(answer.body)}`)
}

async function latestRequest(server: EvalServer): Promise<string | undefined> {
  const rows = (await server.audit()).filter(({ status }) => status)
  const statuses = new Map(rows.map(({ operation_id, status }) => [operation_id, status]))
  return [...statuses].findLast(([, status]) => status === 'pending_approval')?.[0]
}

async function makeWrite(server: EvalServer, account: string, name: string, args?: Json): Promise<void> {
  await withClient({ url: server.url, token: await server.token(account) }, async (client) => {
    const call = async (more?: Json): Promise<Json> =>
      answerOf(await client.callTool({ name, arguments: { ...args, ...more } }))
    const first = await call()
    const { error } = first.confirm_token ? await call({ confirm_token: first.confirm_token }) : first
    if (error) throw new Error(`${name} was refused: ${JSON.stringify(error)}`)
  })
}
