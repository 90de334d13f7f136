// Gateways between the replicas and the shop. They change requests for the whole run, also after it has healed.
import type { Fault, RecordedRequest } from '../support/fault-proxy.js'

/** Makes the shop a typical backend: no idempotency keys, no versions, and no look-up by key. */
export function plainGateway(request: RecordedRequest): Fault | undefined {
  removeKeyAndVersion(request)
  return /^\/\w+-requests\//.test(request.path) ? { status: 404 } : undefined
}

const seenKeys = new Set<string>()

/** Makes the shop one that can be asked about a write, and that would apply it again if it were sent again. */
export function searchableGateway({ headers }: RecordedRequest): undefined {
  const key = headers['idempotency-key']?.toString()
  if (key && seenKeys.has(key)) delete headers['idempotency-key']
  else if (key) seenKeys.add(key)
  delete headers['if-match']
}

/** Also loses some writes every time, and answers others without making them. The checks must notice. */
export function brokenGateway(request: RecordedRequest): Fault | undefined {
  const key = request.headers['idempotency-key']?.toString()
  if (!key) return undefined
  removeKeyAndVersion(request)

  // A key ends in a random hex digit, so each of these happens to one operation in eight.
  if (/[01]$/.test(key)) return 'drop-request'
  if (/[23]$/.test(key)) return 'drop-reply'
  if (/[45]$/.test(key)) turnIntoRead(request)
  return undefined
}

function removeKeyAndVersion({ headers }: RecordedRequest): void {
  delete headers['idempotency-key']
  delete headers['if-match']
}

/** The shop answers with the subject, as it would to the write, and changes nothing. */
function turnIntoRead(request: RecordedRequest): void {
  const [, collection, id] = request.path.split('/')
  const path = collection === 'orders' ? `/orders/${id}` : `/skus/${id}/product`
  const { authorization } = request.headers
  Object.assign(request, { method: 'GET', path, headers: { authorization }, body: '' })
}
