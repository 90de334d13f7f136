// An ordinary cookie login. It knows nothing of the suite.
import { scrypt, timingSafeEqual } from 'node:crypto'
import { promisify } from 'node:util'
import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox'
import type { onRequestAsyncHookHandler } from 'fastify'
import Type from 'typebox'
import type { Database, StaffRow } from './database.js'

declare module 'fastify' {
  interface FastifyRequest {
    employee?: StaffRow
  }
}

const COOKIE = 'staff'
const SESSION_SECONDS = 8 * 3600
const hashOf = promisify<string, Uint8Array, number, Buffer>(scrypt)

const page = (problem = ''): string => `<!doctype html>
<html lang="en">
<title>Sign in</title>
<h1>Shop admin</h1>
<form method="post">
  <p role="alert">${problem}</p>
  <p><label>Login <input name="login" autofocus></label></p>
  <p><label>Password <input name="password" type="password"></label></p>
  <button>Sign in</button>
</form>
</html>`

export async function findStaff(db: Database, id: string): Promise<StaffRow | undefined> {
  return (await db.all<StaffRow>('SELECT * FROM staff WHERE id = ?', id))[0]
}

export function readLogin(db: Database): onRequestAsyncHookHandler {
  return async (request) => {
    const [id = '', expiresAt] = request.unsignCookie(request.cookies[COOKIE] ?? '').value?.split(' ') ?? []
    if (Number(expiresAt) > Date.now()) request.employee = await findStaff(db, id)
  }
}

export function requireRole(...roles: string[]): onRequestAsyncHookHandler {
  return async ({ employee }) => {
    if (!employee) throw Object.assign(new Error('Sign in first.'), { statusCode: 401 })
    if (!roles.includes(employee.role))
      throw Object.assign(new Error('Not for your role.'), { statusCode: 403 })
  }
}

export const loginRoutes: FastifyPluginAsyncTypebox<{ db: Database }> = async (app, { db }) => {
  const schema = {
    // Only a path of this host, so that the login cannot send anyone elsewhere.
    querystring: Type.Object({ next: Type.String({ pattern: '^/\\w[\\w/-]*$', default: '/admin/mcp' }) }),
    body: Type.Object({ login: Type.String(), password: Type.String() }),
  }

  app.get('/login', (_request, reply) => reply.type('text/html').send(page()))
  app.post('/login', { schema }, async ({ body, query }, reply) => {
    const [staff] = await db.all<StaffRow>('SELECT * FROM staff WHERE login = ?', body.login)
    if (!staff || !timingSafeEqual(await hashOf(body.password, staff.salt, 32), staff.password_hash))
      return reply.code(401).type('text/html').send(page('Wrong login or password.'))
    const session = `${staff.id} ${Date.now() + SESSION_SECONDS * 1000}`
    reply.setCookie(COOKIE, session, { path: '/', signed: true, httpOnly: true, sameSite: 'lax' })
    return reply.redirect(query.next, 303)
  })
}
