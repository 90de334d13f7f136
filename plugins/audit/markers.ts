import type { Link } from '../core/audit-row.js'
import type { Signer } from '../core/signer.js'
import type { Marker } from '../store/audit-store.js'

export function signMarker(signer: Signer, place: string, { id, hash }: Link): Marker {
  return { id, hash, signature: signer.sign('audit', `${place} ${id} ${hash}`) }
}

export function isSigned(signer: Signer, place: string, { id, hash, signature }: Marker): boolean {
  return signer.verify('audit', `${place} ${id} ${hash}`, String(signature))
}
