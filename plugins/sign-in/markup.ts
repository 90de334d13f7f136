/** HTML that is safe to put into a page as it is. */
export interface Markup {
  readonly text: string
}

type Part = string | Markup | Markup[]

/** A template in which every string is escaped, so that a client's name stays text. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return { text: String.raw({ raw: literals }, ...parts.map(render)) }
}

function render(part: Part): string {
  if (typeof part === 'string') return part.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
  return Array.isArray(part) ? part.map(render).join('') : part.text
}
