import { createHmac, createSecretKey, hash, timingSafeEqual, type KeyObject } from 'node:crypto'

type Purpose = 'cursor' | 'elicitation' | 'card' | 'audit' | 'consent' | 'personal id'

/** Keyed hashes. The first secret signs and all verify, so that a secret can be rotated. */
export class Signer {
  readonly #keys: KeyObject[]

  constructor(secrets: readonly string[]) {
    this.#keys = secrets.map((secret) => createSecretKey(secret, 'utf8'))
  }

  sign(purpose: Purpose, text: string, key = this.#keys[0] ?? ''): string {
    return createHmac('sha256', key).update(`${purpose}\n${text}`).digest('base64url')
  }

  /** With each secret, the one that signs first. */
  signatures(purpose: Purpose, text: string): string[] {
    return this.#keys.map((key) => this.sign(purpose, text, key))
  }

  verify(purpose: Purpose, text: string, signature: string): boolean {
    return this.#keys.some((key) => sameSecret(this.sign(purpose, text, key), signature))
  }
}

export function digest(text: string): string {
  return hash('sha256', text, 'base64url')
}

export function sameSecret(expected: string, given: string): boolean {
  const [a, b] = [Buffer.from(expected), Buffer.from(given)]
  return a.length === b.length && timingSafeEqual(a, b)
}
