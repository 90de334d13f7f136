import { ResourceNotFoundError } from '@modelcontextprotocol/server'
import type { Json } from '../../../schemas/shape.js'
import type { Resource } from '../../catalog/resource.js'
import type { Refusal } from '../../core/refusal.js'
import { visibleTo } from '../../gate/registry.js'
import { findResource, listResources } from '../../gate/resources.js'
import { asText, cachedFor, contentsOf, defineMethod } from './method.js'

export const resourceMethods = {
  'resources/list': defineMethod({
    find: (registry, caller) => ({ run: () => listResources(registry, caller) }),
    async answer(run) {
      const { listings, warnings } = await run()
      const resources = listings.map(({ facts, ...rest }) => ({
        ...rest,
        _meta: facts && { 'ops-mcp/facts': facts },
      }))
      return warnings.length > 0
        ? { resources, _meta: { 'ops-mcp/warnings': warnings }, ...cachedFor(0) }
        : { resources }
    },
  }),
  'resources/templates/list': defineMethod({
    find: ({ resources }, caller) => ({
      run: () => ({ resourceTemplates: visibleTo(caller, resources).flatMap(asTemplate) }),
    }),
  }),
  'resources/read': defineMethod({
    find: (registry, caller, { uri }) => findResource(registry, caller, asText(uri)),
    async answer(run, { audit }) {
      const { content, cacheSeconds } = await run().catch((refusal: Refusal) => {
        throw refusal.code === 'NOT_FOUND_OR_FORBIDDEN'
          ? new ResourceNotFoundError(audit.notes.resource ?? '')
          : refusal
      })
      return { contents: [contentsOf(content)], ...cachedFor(cacheSeconds) }
    },
  }),
}

function asTemplate({ isTemplate, name, mimeType, spec: { uri, description } }: Resource): Json[] {
  return isTemplate ? [{ name, uriTemplate: uri, description, mimeType }] : []
}
