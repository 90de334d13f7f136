// A small client of Vendure's own APIs, for seeding and for signing in. The suite uses the adapter instead.

/** Of every administrator. Vendure listens on loopback only. */
export const PASSWORD = 'example-password'

export class VendureSession {
  token: string | undefined

  constructor(private readonly url: string) {}

  static async signIn(origin: string, username: string): Promise<VendureSession> {
    const session = new VendureSession(`${origin}/admin-api`)
    await session.send(
      `mutation ($username: String!, $password: String!) {
        login(username: $username, password: $password) { ${OR_ERROR} }
      }`,
      { username, password: PASSWORD },
    )
    return session
  }

  /** Throws on an error, and on an `ErrorResult` that the query selects with `OR_ERROR`. */
  async send<Data>(query: string, variables: object = {}): Promise<Data> {
    const response = await fetch(this.url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(this.token && { authorization: `Bearer ${this.token}` }),
      },
      body: JSON.stringify({ query, variables }),
    })
    this.token = response.headers.get('vendure-auth-token') ?? this.token
    const { data, errors } = (await response.json()) as { data?: object; errors?: object[] }
    const results: { errorCode?: string }[] = Object.values(data ?? {})
    const failure = errors?.[0] ?? results.find((result) => result?.errorCode)
    if (failure) throw new Error(`Vendure answered ${JSON.stringify(failure)} to ${query}`)
    return data as Data
  }
}

export const OR_ERROR = '... on ErrorResult { errorCode message }'

export interface Entity {
  id: string
}
