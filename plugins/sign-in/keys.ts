// Every key is derived from the core's `secret`. So all replicas have the same keys, and none is stored.
import { createECDH, hkdfSync } from 'node:crypto'
import type { JWK } from 'jose'
import { digest } from '../core/signer.js'

export const ALGORITHM = 'ES256'

/** In each list the first key signs and all verify, so that the secret can be rotated. */
export interface Keys {
  signing: JWK[]
  cookies: string[]
}

export function deriveKeys(secret: string | string[]): Keys {
  const secrets = [...new Set([secret].flat())]
  return {
    signing: secrets.map((each) => signingKey(derive(each, 'tokens'))),
    cookies: secrets.map((each) => derive(each, 'cookies').toString('base64url')),
  }
}

function derive(secret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, '', `ops-mcp sign-in ${purpose}`, 32))
}

function signingKey(privateKey: Buffer): JWK {
  const curve = createECDH('prime256v1')
  curve.setPrivateKey(privateKey)
  // One byte that names the format, then the two coordinates.
  const point = curve.getPublicKey()
  return {
    kty: 'EC',
    crv: 'P-256',
    alg: ALGORITHM,
    kid: digest(point.toString('hex')),
    x: point.subarray(1, 33).toString('base64url'),
    y: point.subarray(33).toString('base64url'),
    d: privateKey.toString('base64url'),
  }
}
