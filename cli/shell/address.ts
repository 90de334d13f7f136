import { Failure } from './failure.js'

export const PLAIN_HTTP_OPTION = [
  '--dangerously-allow-plain-http',
  'send tokens unencrypted to another machine',
] as const

export interface AddressOptions {
  dangerouslyAllowPlainHttp?: boolean
}

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/

/** A URL that a token may be sent to. */
export function safeAddress(text: string, { dangerouslyAllowPlainHttp }: AddressOptions, base?: URL): URL {
  const url = URL.parse(text, base?.href)
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Failure('usage', `"${text}" is not an http(s) URL, such as https://admin.example.com/mcp.`)
  }
  if (url.username || url.password) throw new Failure('usage', 'A URL cannot hold credentials. Use --token.')
  if (url.protocol === 'http:' && !LOOPBACK.test(url.hostname) && !dangerouslyAllowPlainHttp) {
    throw new Failure('usage', `${url.origin} is plain HTTP. Use HTTPS, or ${PLAIN_HTTP_OPTION[0]}.`)
  }
  return url
}

/** Strips spaces and a pasted "Bearer". Validated here, because fetch's own error would print the token. */
export function bearer(token: string): { authorization: string } {
  const bare = token.trim().replace(/^bearer\s+/i, '')
  if (!/^[!-~]+$/.test(bare))
    throw new Failure('usage', 'The token is empty, or holds spaces or line breaks.')
  return { authorization: `Bearer ${bare}` }
}
