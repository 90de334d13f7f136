// Vendure has no idempotency key. Each order write ends its text with a marker, by which it can be found later.
// Finding no marker proves nothing, because the request may still be on its way. So nothing is ever resent.

export interface Marker {
  /** The operation id. */
  key: string
  /** Of a whole refund, which Vendure stores as one refund for each payment. */
  total?: number
  includesShipping?: boolean
  /** The write takes chosen items off the order, after any refund for them. */
  takesItems?: boolean
}

const MARKER = / ?\[ops-mcp (\S+)(?: (\d+))?( shipping)?( items)?\]$/

/** The marker comes last, so nothing in `text` can pass for it. `text` is cut so that the whole fits `maxLength`. */
export function withMarker(
  text: string,
  { key, total, includesShipping, takesItems }: Marker,
  maxLength = Infinity,
): string {
  const marker = ` [${['ops-mcp', key, total, includesShipping && 'shipping', takesItems && 'items'].filter(Boolean).join(' ')}]`
  return (
    Array.from(text)
      .slice(0, maxLength - marker.length)
      .join('') + marker
  )
}

export function markerIn(text: string | null | undefined): Marker | undefined {
  const [, key, total, shipping, items] = MARKER.exec(text ?? '') ?? []
  return key
    ? {
        key,
        total: total ? Number(total) : undefined,
        includesShipping: Boolean(shipping),
        takesItems: Boolean(items),
      }
    : undefined
}

export function withoutMarker(text: string | null | undefined): string {
  return text?.replace(MARKER, '') ?? ''
}
