// What each scope lets a client do, in the words of the tools that need it.
import { hasRole } from '../core/call.js'
import { UNMASK_SCOPE } from '../gate/visibility.js'
import type { Suite } from '../mcp/suite.js'
import { TEXTS } from './texts.js'
import type { Language } from '../core/language.js'
import type { Governed } from '../catalog/tool.js'
import type { Person } from './context.js'

export interface Permission {
  scope: string
  /** One sentence. */
  text: string
  changesData: boolean
}

interface Offer extends Permission {
  roles?: readonly string[]
}

function offersOf({ catalog, config }: Suite, language: Language): Offer[] {
  const offerOf = ({ scope, roles, risk, domain }: Governed, text: string): Offer[] =>
    scope
      ? [{ scope, roles, text: domain.labels?.[language]?.[text] ?? text, changesData: risk !== 'R0' }]
      : []
  const tools = [...catalog.tools.values()]
  const others = [...catalog.resources.values(), ...catalog.prompts.values()]
  const unmaskRoles = tools.flatMap((tool) => (tool.kind === 'read' && tool.spec.unmaskRoles) || [])
  const unmasking = {
    scope: UNMASK_SCOPE,
    roles: unmaskRoles,
    text: TEXTS[language].unmasking,
    changesData: false,
  }
  const offers = [
    ...tools.flatMap((tool) => offerOf(tool, tool.description.does)),
    ...others.flatMap((other) => offerOf(other, other.spec.description)),
    ...(unmaskRoles.length > 0 ? [unmasking] : []),
  ]
  const implied = Object.entries(config.impliedScopes ?? {}).flatMap(([wide, narrow]) =>
    offers.filter(({ scope }) => narrow.includes(scope)).map((offer) => ({ ...offer, scope: wide })),
  )
  return [...offers, ...implied]
}

export function scopesIn(permissions: Permission[]): string[] {
  return [...new Set(permissions.map(({ scope }) => scope))]
}

export function allScopes(suite: Suite): string[] {
  return scopesIn(offersOf(suite, 'en'))
}

/**
 * What the client asked for, cut down to what the person's roles allow. If that leaves nothing, their reads
 * are offered in its place, or else all that they have: a client cannot step up before it has connected.
 */
export function permissionsFor(
  suite: Suite,
  person: Person,
  requested: string[],
  language: Language,
): Permission[] {
  const usable = offersOf(suite, language).filter(({ roles }) => !roles || hasRole(person, roles))
  const asked = usable.filter(({ scope }) => requested.includes(scope))
  if (asked.length > 0) return asked
  const writing = scopesIn(usable.filter(({ changesData }) => changesData))
  const reads = usable.filter(({ scope }) => scope !== UNMASK_SCOPE && !writing.includes(scope))
  return reads.length > 0 ? reads : usable
}
