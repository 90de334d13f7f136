// Sends a person through the host's login, asks for their consent, and stores it as a connection.
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { errors, type Interaction, type InteractionResults, type Provider } from 'oidc-provider'
import { RequestAudit } from '../audit/request-audit.js'
import { languageOf, type Language } from '../core/language.js'
import { randomHex } from '../core/trace.js'
import { safeText } from '../core/views/free-text.js'
import { SELF_GUARDED, UNDOCUMENTED } from '../mcp/oauth-metadata.js'
import { isPreRegistered } from './clients.js'
import { loggedInPerson, type Person, type SignIn } from './context.js'
import { ON_CALL_CLIENT, ON_CALL_SCOPE } from './on-call.js'
import { loginUrlOf } from './options.js'
import { consentPage, errorPage, loginFirstPage, PAGE_HEADERS } from './pages.js'
import { permissionsFor, scopesIn, type Permission } from './scopes.js'
import { TEXTS } from './texts.js'

/** The provider has checked these before it sends a browser here. */
type Params = { client_id: string; redirect_uri: string; resource: string | string[]; scope?: string }

/** What a client asks of the person who is signed in. */
interface ConsentRequest {
  interaction: Interaction
  params: Params
  person: Person
  clientName: string
  permissions: Permission[]
  language: Language
}

export function consentRoutes(fastify: FastifyInstance, provider: Provider, signIn: SignIn): void {
  const { suite, config } = signIn
  const path = `${config.path}/consent`
  const { origin } = new URL(suite.config.issuer)

  async function serve(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const language = languageOf(request, reply.headers(PAGE_HEADERS))
    // It is found by a signed cookie, so a link to someone else's sign-in leads nowhere.
    const interaction = await provider.interactionDetails(request.raw, reply.raw)
    const person = await loggedInPerson(config, request)
    if (!person) {
      const { loginUrl } = config
      if (!loginUrl.includes('{return}')) return loginFirstPage(language, loginUrl)
      return reply.redirect(loginUrlOf(config, `${path}/${interaction.uid}`), 303)
    }
    const asked = await read(interaction, person, language)
    return request.method === 'POST' ? decide(asked, request, reply) : ask(asked)
  }

  async function read(interaction: Interaction, person: Person, language: Language): Promise<ConsentRequest> {
    const params = interaction.params as Params
    const client = await provider.Client.find(params.client_id)
    const permissions =
      params.client_id === ON_CALL_CLIENT
        ? [{ scope: ON_CALL_SCOPE, text: TEXTS[language].governing, changesData: true }]
        : permissionsFor(suite, person, params.scope?.split(' ') ?? [], language)
    const clientName = safeText(client?.clientName ?? '', 80).trim() || TEXTS[language].unnamedClient
    return { interaction, params, person, clientName, permissions, language }
  }

  function ask(asked: ConsentRequest): string {
    const { params, person, clientName, permissions, language } = asked
    return consentPage(language, {
      userName: person.name ?? person.userId,
      clientId: params.client_id,
      clientName,
      isPreRegistered: isPreRegistered(config, params.client_id),
      redirectUri: params.redirect_uri,
      permissions,
      formToken: suite.signer.sign('consent', whatWasShown(asked)),
    })
  }

  async function decide(
    asked: ConsentRequest,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<unknown> {
    const form = new URLSearchParams(String(request.body))
    const isFromOurPage =
      (request.headers.origin ?? origin) === origin &&
      suite.signer.verify('consent', whatWasShown(asked), form.get('token') ?? '')
    if (!isFromOurPage)
      return reply.code(403).send(errorPage(asked.language, TEXTS[asked.language].notFromPage))
    const result =
      form.get('decision') === 'allow' && asked.permissions.length > 0
        ? await connect(asked, provider, signIn)
        : { error: 'access_denied', error_description: 'The person did not allow it.' }
    return reply.redirect(await provider.interactionResult(request.raw, reply.raw, result), 303)
  }

  fastify.removeAllContentTypeParsers()
  fastify.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string', bodyLimit: 1024 },
    (_request, body, done) => done(null, body),
  )
  fastify.setErrorHandler(sendErrorPage)
  fastify.route({
    method: ['GET', 'POST'],
    url: `${path}/:uid`,
    config: SELF_GUARDED,
    schema: UNDOCUMENTED,
    handler: serve,
  })
}

function sendErrorPage(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const language = languageOf(request, reply.headers(PAGE_HEADERS))
  const { expired, badRequest, serverFailed } = TEXTS[language]
  const { statusCode = 500 } = error
  if (statusCode >= 500) request.log.error({ err: error }, 'ops-mcp: sign-in failed')
  const refused = error instanceof errors.SessionNotFound ? expired : badRequest
  return reply.code(statusCode).send(errorPage(language, statusCode < 500 ? refused : serverFailed))
}

/** The form's token signs this, so an answer counts only for the person and the scopes that the page showed. */
function whatWasShown({ interaction, person, permissions }: ConsentRequest): string {
  return JSON.stringify([interaction.uid, person.userId, scopesIn(permissions)])
}

async function connect(
  asked: ConsentRequest,
  provider: Provider,
  { suite, connections, registrations }: SignIn,
): Promise<InteractionResults> {
  const { interaction, params, person, clientName, permissions } = asked
  const { userId, tenant, roles } = person
  const clientId = params.client_id
  const scopes = scopesIn(permissions)

  const grant = new provider.Grant({ accountId: userId, clientId })
  for (const resource of [params.resource].flat()) grant.addResourceScope(resource, scopes.join(' '))
  const openid = params.scope?.split(' ').includes('openid') ? ['openid'] : []
  if (openid.length > 0) grant.addOIDCScope('openid')
  const id = await grant.save()
  // Otherwise the provider would ask again, for the scopes that were left out.
  params.scope = [...openid, ...scopes].join(' ')
  await interaction.persist()

  await registrations.keep(clientId)
  const now = suite.config.clock()
  const times = { createdAt: now, lastUsedAt: now, expiresAt: now + grant.remainingTTL * 1000 }
  await connections.add({ id, tenant, userId, userName: person.name, clientId, clientName, scopes, ...times })

  const summary = `Allowed the client ${JSON.stringify(clientName)}: ${scopes.join(' ')}`
  const audit = new RequestAudit(suite.auditLog, suite.log, randomHex(), { phase: 'control', summary })
  audit.principal = { userId, tenant, roles, scopes, clientId }
  audit.changedState = true
  audit.end()
  return { login: { accountId: userId, remember: false }, consent: { grantId: id } }
}
