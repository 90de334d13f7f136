import type { Prompt as McpPrompt } from '@modelcontextprotocol/server'
import { isRecord } from '../../../schemas/shape.js'
import type { Prompt } from '../../catalog/prompt.js'
import { findCompletions, findPrompt } from '../../gate/prompts.js'
import { visibleTo } from '../../gate/registry.js'
import { asText, blockOf, defineMethod, protocolError } from './method.js'

/** The protocol's own cap. */
const MAX_SUGGESTIONS = 100

export const promptMethods = {
  'prompts/list': defineMethod({
    find: ({ prompts }, caller) => ({ run: () => visibleTo(caller, prompts).map(listingOf) }),
    handle: (server, run, { audit }) =>
      server.setRequestHandler('prompts/list', async () => ({
        prompts: await run().catch(protocolError(audit)),
      })),
  }),
  'prompts/get': defineMethod({
    find: (registry, caller, params) =>
      findPrompt(registry, caller, { name: asText(params.name), args: params.arguments }),
    handle: (server, run, { audit }) =>
      server.setRequestHandler('prompts/get', async () => {
        const { description, contents } = await run().catch(protocolError(audit))
        return {
          description,
          messages: contents.map((each) => ({ role: 'user' as const, content: blockOf(each) })),
        }
      }),
  }),
  'completion/complete': defineMethod({
    find({ prompts, resources }, caller, params) {
      const [ref, argument] = [params.ref, params.argument].map((each) => (isRecord(each) ? each : {}))
      const item =
        ref?.type === 'ref/prompt'
          ? visibleTo(caller, prompts).find(({ name }) => name === ref.name)
          : visibleTo(caller, resources).find(({ spec }) => spec.uri === ref?.uri)
      return findCompletions(caller.audit, item, asText(argument?.name), asText(argument?.value))
    },
    handle: (server, run, { audit }) =>
      server.setRequestHandler('completion/complete', async () => {
        const all = await run().catch(protocolError(audit))
        const values = all.slice(0, MAX_SUGGESTIONS)
        return { completion: { values, total: all.length, hasMore: all.length > values.length } }
      }),
  }),
}

function listingOf({ name, spec, input: { properties = {}, required = [] } }: Prompt): McpPrompt {
  const args = Object.entries(properties).map(([key, { description }]) => ({
    name: key,
    description,
    required: required.includes(key),
  }))
  return { name, description: spec.description, arguments: args }
}
