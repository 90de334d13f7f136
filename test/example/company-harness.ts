import { pickAccount } from '../../example/sign-in.js'

export { freeCompanyPort } from '../../example/ports.js'

export async function devToken(idpUrl: string, user: string, audience = 'admin'): Promise<string> {
  const response = await fetch(`${idpUrl}/dev/token`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ user, audience }),
  })
  return (await response.json()).access_token
}

export const bearer = (token: string) => ({ headers: { authorization: `Bearer ${token}` } })

/** Keeps the BFF's one cookie, and follows no redirect. */
export class Browser {
  readonly #cookies = new Map<string, string>()

  get cookie() {
    return [...this.#cookies].map((pair) => pair.join('=')).join('; ')
  }

  constructor(readonly origin: string) {}

  async fetch(path: string | URL, { headers = {}, ...init }: { headers?: object; method?: string } = {}) {
    const response = await fetch(new URL(path, this.origin), {
      ...init,
      redirect: 'manual',
      headers: { cookie: this.cookie, ...headers },
    })
    for (const line of response.headers.getSetCookie()) {
      const [, name = '', value] = /^(.*?)=([^;]*)/.exec(line) ?? []
      if (value) this.#cookies.set(name, value)
      else this.#cookies.delete(name)
    }
    return response
  }

  /** Goes as far as the provider's redirect back. */
  async startLogin(account: string, path = '/admin/login') {
    const response = await this.fetch(path)
    return pickAccount(new URL(response.headers.get('location') ?? ''), account)
  }

  async signIn(account: string, path?: string) {
    return this.fetch(await this.startLogin(account, path))
  }
}
