import { unescape } from 'node:querystring'
import type { Json } from '../../schemas/shape.js'
import type { Content } from '../catalog/content.js'
import { uriOf, type Resource } from '../catalog/resource.js'
import type { Config } from '../core/config/config.js'
import { until } from '../core/deadline.js'
import { hashOfId } from '../core/personal-id.js'
import { Refusal } from '../core/refusal.js'
import type { Signer } from '../core/signer.js'
import { safeText } from '../core/views/free-text.js'
import { assertFits, withinLimits } from './call-limits.js'
import { CARD_LISTING, CARD_URI, readCardPage } from './card-page.js'
import { visibleTo, type Published, type Registry } from './registry.js'
import type { Caller, Target } from './request.js'
import { canUseNow } from './visibility.js'

export interface Listing {
  uri: string
  name: string
  title?: string
  description?: string
  mimeType: string
  facts?: Json
}

const MAX_LISTED = 500
const OUTPUT_SCHEMA_URI = /^ops-mcp:\/\/tools\/(\w+)\/output-schema$/

/** A backend that fails costs the list only its own entries, and `warnings` says so. */
export async function listResources(
  { resources, config }: Registry,
  caller: Caller,
): Promise<{ listings: Listing[]; warnings: string[] }> {
  const warnings: string[] = []
  const lists = await Promise.all(
    visibleTo(caller, resources).map(async (resource): Promise<Listing[]> => {
      const { name, mimeType, spec } = resource
      if (!resource.isTemplate) return [{ uri: spec.uri, name, description: spec.description, mimeType }]
      if (!spec.list || !canUseNow(resource, caller, config)) return []
      try {
        const listings = await instancesOf(config, caller, resource)
        if (listings.length > MAX_LISTED) warnings.push(`Only the first ${MAX_LISTED} of ${name} are listed.`)
        return listings.slice(0, MAX_LISTED)
      } catch (error) {
        caller.audit.logFailure(error)
        warnings.push(`${name} could not be listed.`)
        return []
      }
    }),
  )
  return { listings: [...lists.flat(), ...(caller.showsCards ? [CARD_LISTING] : [])], warnings }
}

async function instancesOf(config: Config, caller: Caller, resource: Resource): Promise<Listing[]> {
  const { name, mimeType, spec } = resource
  caller.controls.assertAllows(resource, caller.principal)
  const found = await withinLimits(config, caller, resource, (call) =>
    until(call.signal, () => spec.list?.(call) ?? []),
  )
  return found.map(({ params, title, description, facts }) => ({
    uri: uriOf(resource, params),
    name: [name, ...Object.values(params)].join('/'),
    title: safeText(title),
    description: description && safeText(description, 500),
    mimeType,
    facts: facts && resource.facts?.view(facts, { maxBytes: config.limits.result_bytes }),
  }))
}

/** Hidden, forbidden, missing and misspelt all give the same refusal. */
export function findResource(
  { resources, skills, tools, config, signer }: Registry,
  caller: Caller,
  uri: string,
): Target<{ content: Content & { uri: string }; cacheSeconds: number }> {
  const matching = resources.find((each) => each.item.pattern.test(uri))
  caller.audit.note({
    phase: 'read',
    resource: safeText(matching ? withHashedIds(signer, uri, matching.item) : uri),
  })
  // A client may fetch the page on another connection than the one that declared Apps.
  if (uri === CARD_URI) return { run: async () => ({ content: await readCardPage(), cacheSeconds: 300 }) }
  const tool = tools.get(OUTPUT_SCHEMA_URI.exec(uri)?.[1] ?? '')
  if (tool?.isVisibleTo(caller)) {
    const content = { uri, mimeType: 'application/json', text: JSON.stringify(tool.definition.outputSchema) }
    return { run: async () => ({ content, cacheSeconds: 300 }) }
  }
  const published = [...resources, ...skills.flatMap(({ files }) => files)].find(
    (each) => each.item.pattern.test(uri) && each.isVisibleTo(caller),
  )
  if (!published) throw Refusal.notFound()
  const { name, spec, output, mimeType } = published.item
  return {
    item: published.item,
    readArguments: () => paramsIn(uri, published),
    async run(call, params) {
      const body = await until(call.signal, () => spec.read(call, params))
      const shown = output
        ? JSON.stringify(
            output.view(body, {
              ...config.settingsOf(call.principal.tenant),
              maxBytes: config.limits.result_bytes,
            }),
          )
        : body
      if (typeof shown !== 'string' && !(shown instanceof Uint8Array))
        throw new TypeError(`${name} gave neither text nor bytes`)
      const content =
        typeof shown === 'string' ? { uri, mimeType, text: shown } : { uri, mimeType, bytes: shown }
      assertFits([content], config)
      return { content, cacheSeconds: spec.cacheSeconds?.(body) ?? 0 }
    },
  }
}

/** For the audit, which holds no personal id in clear. */
function withHashedIds(signer: Signer, uri: string, { pattern, input, spec }: Resource): string {
  const params = Object.entries(pattern.exec(uri)?.groups ?? {})
  return params.reduce((text, [name, value]) => {
    const mark = input.properties?.[name]?.mark
    return text.replace(`{${name}}`, () =>
      mark?.is === 'pii' && mark.isId ? hashOfId(signer, unescape(value)) : value,
    )
  }, spec.uri)
}

function paramsIn(uri: string, published: Published<Resource>): Json {
  try {
    const encoded = Object.entries(published.item.pattern.exec(uri)?.groups ?? {})
    return published.readArguments(
      Object.fromEntries(encoded.map(([name, value]) => [name, decodeURIComponent(value)])),
    )
  } catch {
    throw Refusal.notFound()
  }
}
