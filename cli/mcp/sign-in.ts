// The SDK does discovery, registration, PKCE and refreshing. This adds the browser and the token storage.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import type {
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client'
import open from 'open'
import { type AddressOptions, safeAddress } from '../shell/address.js'
import { Failure, reasonOf } from '../shell/failure.js'
import { warn } from '../shell/output.js'
import { loadSignIn, type SavedSignIn, saveSignIn, signInFile } from './saved-sign-in.js'

export interface SignInOptions extends AddressOptions {
  clientId?: string
  callbackPort?: number
  browser: boolean
  signIn?: boolean
}

const PATIENCE_MINUTES = 5

export class BrowserSignIn implements OAuthClientProvider {
  readonly redirectUrl: string
  readonly clientMetadata: OAuthClientMetadata
  readonly #saved: SavedSignIn
  #discovery?: OAuthDiscoveryState
  #link = ''
  #state = ''
  #verifier = ''

  static async prepare(url: URL, options: SignInOptions): Promise<BrowserSignIn> {
    const listener = createServer().listen(options.callbackPort ?? 0, '127.0.0.1')
    await once(listener, 'listening').catch((error: unknown) => {
      throw new Failure('unreachable', `Cannot wait for the sign-in: ${reasonOf(error)}`)
    })
    return new BrowserSignIn(listener, signInFile(url, options.clientId), options)
  }

  private constructor(
    private readonly listener: Server,
    private readonly file: string,
    private readonly options: SignInOptions,
  ) {
    this.#saved = options.signIn ? {} : loadSignIn(file)
    this.redirectUrl = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`
    this.clientMetadata = {
      client_name: 'ops-mcp command',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    }
    listener.on('request', (request, response) => {
      const query = URL.parse(request.url ?? '', this.redirectUrl)?.searchParams
      // Any page in the browser can reach this port; only the provider knows the state.
      if (query?.get('state') !== this.#state) return void response.writeHead(404).end()
      response.setHeader('content-type', 'text/plain')
      response.end('You can close this page and go back to the terminal.', () => listener.emit('back', query))
    })
  }

  /** Sends the person to the provider, and gives the query that they come back with. */
  async askPerson(): Promise<URLSearchParams> {
    const back = once(this.listener, 'back', { signal: AbortSignal.timeout(PATIENCE_MINUTES * 60_000) })
    warn(`Sign in at ${this.#link}`)
    if (this.options.browser) open(this.#link).catch(() => warn('No browser could be opened. Use the link.'))
    const [query] = await back.catch(() => {
      throw new Failure('unreachable', `Nobody signed in within ${PATIENCE_MINUTES} minutes.`)
    })
    return query as URLSearchParams
  }

  close(): void {
    this.listener.close().closeAllConnections()
  }

  // The person is asked later, outside the request's time limit.
  redirectToAuthorization(link: URL): void {
    this.#link = safeAddress(link.href, this.options).href
  }

  clientInformation(): StoredOAuthClientInformation | undefined {
    const { clientId } = this.options
    if (!clientId) return this.#saved.client
    return { client_id: clientId, issuer: this.#discovery?.authorizationServerMetadata?.issuer }
  }

  saveTokens(tokens: StoredOAuthTokens): void {
    this.#saved.tokens = tokens
    saveSignIn(this.file, this.#saved)
  }

  invalidateCredentials(which: string): void {
    if (which === 'all' || which === 'client') delete this.#saved.client
    if (which === 'all' || which === 'tokens') delete this.#saved.tokens
  }

  state = (): string => (this.#state = randomUUID())
  tokens = (): StoredOAuthTokens | undefined => this.#saved.tokens
  saveClientInformation = (client: StoredOAuthClientInformation): void => void (this.#saved.client = client)
  discoveryState = (): OAuthDiscoveryState | undefined => this.#discovery
  saveDiscoveryState = (state: OAuthDiscoveryState): void => void (this.#discovery = state)
  codeVerifier = (): string => this.#verifier
  saveCodeVerifier = (verifier: string): void => void (this.#verifier = verifier)
}
