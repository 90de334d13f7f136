// Large values are serialised once. The text is a hidden property, so a changed copy does not inherit it.
const TEXT = Symbol('JSON text')

/** For a value that will not change again. */
export function withCachedJson<T extends object>(value: T, text: string = JSON.stringify(value)): T {
  return Object.defineProperty(value, TEXT, { value: text })
}

export function jsonOf(value: unknown): string {
  return (value as { [TEXT]?: string } | null)?.[TEXT] ?? JSON.stringify(value)
}
