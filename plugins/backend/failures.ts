import { isRecord } from '../../schemas/shape.js'
import { NotSent, Refusal } from '../core/refusal.js'
import { safeText } from '../core/views/free-text.js'

/** A time-out, a lost reply or a 5xx: the request may have taken effect. */
export class NoClearAnswer extends Refusal {
  constructor(backend: string, cause: unknown) {
    super('unavailable', 'BACKEND_UNAVAILABLE', `${backend} gave no usable answer.`, 'Try again in a moment.')
    this.cause = cause
  }
}

export class Unreachable extends NotSent {
  constructor(backend: string, cause: unknown) {
    super('BACKEND_UNAVAILABLE', `${backend} cannot be reached.`, cause)
  }
}

/** Whether an answer proves that nothing was changed. */
export function isRefusal(status: number, body: string): boolean {
  return status >= 400 && status < 500 && status !== 408 && !(status === 409 && isStillProcessing(body))
}

/** Backends have no common code for "a request with this key is still running", so it is told by its words. */
function isStillProcessing(body: string): boolean {
  const text = body.slice(0, 2000).replace(/[_-]/g, ' ')
  const isUnfinished = /in ?(?:progress|use|flight)|process|outstanding|concurrent/i.test(text)
  return isUnfinished && /idempoten|\bkey\b|\brequest\b|\bstill\b|"in progress"/i.test(text)
}

export function unlessNotFound(error: unknown): undefined {
  if (error instanceof Refusal && error.statusCode === 404) return undefined
  throw error
}

/** Translates a 4xx. Only a business refusal's own code and message are passed on, masked. */
export function refusalFor(backend: string, status: number, body: string): Refusal {
  if (status === 403 || status === 404) return Object.assign(Refusal.notFound(), { statusCode: status })
  if (status === 401) return new NotSent('BACKEND_UNAUTHORIZED', `${backend} did not accept our credentials.`)
  if (status === 429) return new NotSent('BACKEND_BUSY', `${backend} is busy.`)
  const { code, message } = parseObject(body)
  const refusal = Refusal.rejected(
    typeof code === 'string' && /^[A-Z][A-Z_]{1,63}$/.test(code) ? code : 'BACKEND_REFUSED',
    typeof message === 'string' ? safeText(message) : `${backend} refused the request.`,
  )
  return Object.assign(refusal, { statusCode: status })
}

function parseObject(body: string): Record<string, unknown> {
  try {
    const parsed: unknown = JSON.parse(body)
    return isRecord(parsed) ? parsed : {}
  } catch {
    return {}
  }
}
