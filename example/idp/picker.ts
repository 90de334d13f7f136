// The whole sign-in: there are no passwords, and choosing an account is consent.
import formbody from '@fastify/formbody'
import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox'
import type { FastifyError } from 'fastify'
import { errors, type Interaction, type Provider } from 'oidc-provider'
import Type from 'typebox'
import { languageOf } from '../../index.js'
import { type Account, findAccount, SCOPES, scopesFor } from '../accounts.js'
import { errorPage, PAGE_POLICY, pickerPage } from './pages.js'
import { OPENID_SCOPES } from './provider.js'

const HTML = 'text/html; charset=utf-8'
const PAGE_HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': PAGE_POLICY,
}

const body = Type.Object({ account: Type.String() })

/** The provider has checked these before it sends a browser here. */
type Asked = { client_id: string; resource: string | string[]; scope?: string }

export const pickerRoutes: FastifyPluginAsyncTypebox<{ provider: Provider }> = async (app, { provider }) => {
  await app.register(formbody)
  app.addHook('onRequest', async (_request, reply) => void reply.headers(PAGE_HEADERS))
  app.setErrorHandler<FastifyError>((error, request, reply) => {
    const problem = error instanceof errors.SessionNotFound ? undefined : error.message
    reply.code(error.statusCode ?? 500).type(HTML)
    return errorPage(languageOf(request, reply), problem)
  })

  app.get('/interaction/:uid', async (request, reply) => {
    const { params } = await provider.interactionDetails(request.raw, reply.raw)
    const { client_id, scope } = params as Asked
    const client = await provider.Client.find(client_id)
    const wanted = SCOPES.filter((each) => scope?.split(' ').includes(each) ?? true)
    return reply
      .type(HTML)
      .send(pickerPage(languageOf(request, reply), client?.clientName ?? client_id, wanted))
  })

  app.post('/interaction/:uid', { schema: { body } }, async (request, reply) => {
    const interaction = await provider.interactionDetails(request.raw, reply.raw)
    const account = findAccount(request.body.account)
    if (!account) {
      return reply
        .code(400)
        .type(HTML)
        .send(errorPage('en', `There is no account named ${request.body.account}.`))
    }
    const grantId = await grant(provider, interaction, account)
    const result = { login: { accountId: account.userId, remember: false }, consent: { grantId } }
    return reply.redirect(await provider.interactionResult(request.raw, reply.raw, result), 303)
  })
}

/** Narrows the request to what the account may have, and grants that. */
async function grant(provider: Provider, interaction: Interaction, account: Account): Promise<string> {
  const { client_id, resource, scope } = interaction.params as Asked
  const openid = OPENID_SCOPES.filter((each) => scope?.split(' ').includes(each))
  // The provider refuses a grant of nothing, but an account with none of the scopes may still sign in.
  const granted = [...openid, ...scopesFor(account, scope)].join(' ') || 'openid'
  interaction.params.scope = granted
  await interaction.persist()

  const record = new provider.Grant({ accountId: account.userId, clientId: client_id })
  record.addOIDCScope(granted)
  for (const each of [resource].flat()) record.addResourceScope(each, granted)
  return record.save()
}
