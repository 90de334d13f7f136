import { ResourceNotFoundError } from '@modelcontextprotocol/server'
import { safeText } from '../../core/views/free-text.js'
import { visibleTo } from '../../gate/registry.js'
import { findResource, listResources } from '../../gate/resources.js'
import { asText, cachedFor, contentsOf, defineMethod, protocolError } from './method.js'

export const resourceMethods = {
  'resources/list': defineMethod({
    find: (registry, caller) => ({ run: () => listResources(registry, caller) }),
    handle: (server, run, { audit }) =>
      server.setRequestHandler('resources/list', async () => {
        const { listings, warnings } = await run().catch(protocolError(audit))
        return {
          resources: listings.map(({ facts, ...listing }) => ({
            ...listing,
            _meta: facts && { 'ops-mcp/facts': facts },
          })),
          ...(warnings.length > 0 && { _meta: { 'ops-mcp/warnings': warnings }, ...cachedFor(0) }),
        }
      }),
  }),
  'resources/templates/list': defineMethod({
    find: ({ resources }, caller) => ({
      run: () => visibleTo(caller, resources).filter(({ isTemplate }) => isTemplate),
    }),
    handle: (server, run, { audit }) =>
      server.setRequestHandler('resources/templates/list', async () => {
        const templates = await run().catch(protocolError(audit))
        return {
          resourceTemplates: templates.map(({ name, mimeType, spec: { uri, description } }) => ({
            name,
            uriTemplate: uri,
            description,
            mimeType,
          })),
        }
      }),
  }),
  'resources/read': defineMethod({
    find: (registry, caller, { uri }) => findResource(registry, caller, asText(uri)),
    handle: (server, run, { audit }) =>
      server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
        const { content, cacheSeconds } = await run().catch((error: unknown) => {
          if (audit.refuse(error).code === 'NOT_FOUND_OR_FORBIDDEN')
            throw new ResourceNotFoundError(safeText(uri))
          return protocolError(audit)(audit.refusal)
        })
        return { contents: [contentsOf(content)], ...cachedFor(cacheSeconds) }
      }),
  }),
}
