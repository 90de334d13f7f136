// Every stored record carries the version of its format. key-value/audit-row-format.ts has format 2.
const FORMAT = 1

export function encode(record: unknown): string {
  return JSON.stringify({ format: FORMAT, record })
}

export function decode<T>(stored: string): T
export function decode<T>(stored: string | null | undefined): T | undefined
export function decode<T>(stored: string | null | undefined): T | undefined {
  if (typeof stored !== 'string') return undefined
  const { format, record } = JSON.parse(stored) as { format: number; record: T }
  if (format !== FORMAT) throw new Error(`A stored record has format ${format}; this release reads ${FORMAT}`)
  return record
}

/** Damage to the audit is for the verifier to report. It must not stop searches or retention. */
export function decodeUnlessGarbled<T>(stored: string | null | undefined): T | undefined {
  try {
    return decode<T>(stored)
  } catch {
    return undefined
  }
}
