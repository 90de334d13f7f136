// One process with a cookie login, an embedded SQL database and a few routes. mcp.ts adds the suite to it.
import { randomBytes } from 'node:crypto'
import { buildMonolith } from './app.js'
import { Database, PASSWORD, STAFF } from './database.js'

const port = Number(process.env.PORT ?? 3000)
const publicUrl = `http://127.0.0.1:${port}`
const db = new Database()
// Nothing outlives the process, so the secret need not either.
const secret = randomBytes(32).toString('hex')

const app = await buildMonolith({ publicUrl, secret, db, logger: { level: process.env.LOG_LEVEL ?? 'warn' } })
await app.listen({ port, host: '127.0.0.1' })
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void app.close().then(() => db.close()))

console.log(`
MCP endpoint  ${publicUrl}/mcp
Console       ${publicUrl}/admin/mcp
Logins        ${STAFF.map(({ login }) => login).join(', ')}; the password is "${PASSWORD}"

Add the endpoint to an AI client and sign in as senior. Ask for a refund of 150.00 on order 1003.
That is over the limit: approve it in the console as supervisor.
`)
