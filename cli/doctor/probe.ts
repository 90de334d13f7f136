import { reasonOf } from '../shell/failure.js'
import { oneLine } from '../shell/output.js'
import { asRecord, asText, type Json, jsonOrText } from '../shell/words.js'

export interface Reply {
  /** 0 if there was no answer. */
  status: number
  headers: Headers
  body: Json
  /** Completes a sentence about the request, such as "answered 404". */
  summary: string
}

export const TIMEOUT_MS = 15_000

/** Follows no redirect, so a token goes only where it was sent. */
export async function probe(url: URL | string, init: RequestInit = {}): Promise<Reply> {
  try {
    const response = await fetch(url, {
      ...init,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
    const { status, headers } = response
    const body = asRecord(jsonOrText(await response.text()))
    const said = headers.get('location') ?? asText(asRecord(body.error).message)
    return {
      status,
      headers,
      body,
      summary: `answered ${status}${said && ` (${oneLine(said).slice(0, 300)})`}`,
    }
  } catch (error) {
    return { status: 0, headers: new Headers(), body: {}, summary: `gave no answer (${reasonOf(error)})` }
  }
}

export function listTools(url: URL, headers: Record<string, string> = {}): Promise<Reply> {
  return probe(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
  })
}

export function isSuccess({ status }: Reply): boolean {
  return status >= 200 && status < 300
}

export function isRedirect({ status }: Reply): boolean {
  return status >= 300 && status < 400
}
