import type { Prompt as McpPrompt } from '@modelcontextprotocol/server'
import { isRecord } from '../../../schemas/shape.js'
import type { Prompt } from '../../catalog/prompt.js'
import { findCompletions, findPrompt } from '../../gate/prompts.js'
import { visibleTo } from '../../gate/registry.js'
import { asText, blockOf, defineMethod } from './method.js'

/** The protocol's own cap. */
const MAX_SUGGESTIONS = 100

export const promptMethods = {
  'prompts/list': defineMethod({
    find: ({ prompts }, caller) => ({ run: () => ({ prompts: visibleTo(caller, prompts).map(listingOf) }) }),
  }),
  'prompts/get': defineMethod({
    find: (registry, caller, params) =>
      findPrompt(registry, caller, { name: asText(params.name), args: params.arguments }),
    async answer(run) {
      const { description, contents } = await run()
      return { description, messages: contents.map((each) => ({ role: 'user', content: blockOf(each) })) }
    },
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
    async answer(run) {
      const all = await run()
      const values = all.slice(0, MAX_SUGGESTIONS)
      return { completion: { values, total: all.length, hasMore: all.length > values.length } }
    },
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
