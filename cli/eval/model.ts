// A real model as the agent. The AI SDK is optional, so nothing here imports it before it is needed.
import type { Client } from '@modelcontextprotocol/client'
import type { JSONSchema7, LanguageModel, ModelMessage, ToolSet } from 'ai'
import { answerOf } from '../mcp/published.js'
import { type AddressOptions, safeAddress } from '../shell/address.js'
import { Failure, reasonOf } from '../shell/failure.js'
import { warn } from '../shell/output.js'
import { asRecord, type Json, jsonOrText } from '../shell/words.js'

export const PROVIDERS = ['anthropic', 'openai-compatible'] as const

export interface ModelOptions extends AddressOptions {
  provider: (typeof PROVIDERS)[number]
  model: string
  baseUrl?: string
  maxSteps: number
}

/** Starts a conversation. The returned function answers each user message. */
export type Agent = (client: Client) => Promise<(prompt: string) => Promise<string>>

const MAX_OUTPUT_TOKENS = 8192
const STEP_TIMEOUT_MS = 180_000

// It says nothing on how to behave: the server's own instructions and descriptions are what is tested.
const ROLE = "You are an assistant with tools from a company's MCP server. Answer in the user's language."

export async function modelAgent(options: ModelOptions): Promise<Agent> {
  const ai = await optional('ai@6', import('ai'))
  const model = await modelOf(options)
  // By default it also writes to standard output, where the report goes.
  globalThis.AI_SDK_LOG_WARNINGS = ({ warnings }) => warn(`The model warns: ${JSON.stringify(warnings)}`)

  return async (client) => {
    const system = [ROLE, `It is now ${new Date().toISOString()}.`, client.getInstructions()].join('\n\n')
    const messages: ModelMessage[] = []
    const tools: ToolSet = {}
    for (const { name, description, inputSchema } of (await client.listTools()).tools) {
      tools[name] = ai.dynamicTool({
        description,
        inputSchema: ai.jsonSchema(inputSchema as JSONSchema7),
        execute: (args) => call(client, name, args),
      })
    }

    return async (prompt) => {
      messages.push({ role: 'user', content: prompt })
      const { text, steps, response } = await ai
        .generateText({
          model,
          system,
          messages,
          tools,
          stopWhen: ai.stepCountIs(options.maxSteps),
          // Anthropic requires a limit. OpenAI's current models refuse `max_tokens`, and other servers know no other.
          maxOutputTokens: options.provider === 'anthropic' ? MAX_OUTPUT_TOKENS : undefined,
          timeout: { stepMs: STEP_TIMEOUT_MS },
          // The SDK answers a call to an unlisted tool by itself. The server must see it, or the grader will not.
          async experimental_repairToolCall({ toolCall: { toolName, input } }) {
            if (!Object.hasOwn(tools, toolName)) await call(client, toolName, jsonOrText(input))
            return null
          },
        })
        .catch((error: unknown) => {
          throw new Failure('unreachable', `The model could not be asked: ${reasonOf(error)}`)
        })
      messages.push(...response.messages)
      // The user also reads what is said between calls.
      return text && steps.flatMap((step) => step.text || []).join('\n\n')
    }
  }
}

async function call(client: Client, name: string, args: unknown): Promise<Json> {
  return client
    .callTool({ name, arguments: asRecord(args) })
    .then(answerOf, (error: unknown) => ({ error: { message: reasonOf(error) } }))
}

async function modelOf(options: ModelOptions): Promise<LanguageModel> {
  const { provider, model, baseUrl } = options
  const baseURL = baseUrl && safeAddress(baseUrl, options).href
  if (provider === 'anthropic') {
    const { createAnthropic } = await optional('@ai-sdk/anthropic@3', import('@ai-sdk/anthropic'))
    if (!process.env.ANTHROPIC_API_KEY) throw new Failure('usage', 'Set ANTHROPIC_API_KEY.')
    return createAnthropic({ baseURL })(model)
  }
  if (!baseURL) throw new Failure('usage', 'Give --base-url, such as https://api.openai.com/v1.')
  const sdk = await optional('@ai-sdk/openai-compatible@2', import('@ai-sdk/openai-compatible'))
  return sdk.createOpenAICompatible({ name: provider, baseURL, apiKey: process.env.OPENAI_API_KEY })(model)
}

function optional<Module>(name: string, loading: Promise<Module>): Promise<Module> {
  return loading.catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error
    throw new Failure('usage', `Running a model needs an optional package. Run "npm install -D ${name}".`)
  })
}
