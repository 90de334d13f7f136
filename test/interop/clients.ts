// Other people's clients, each behind the same two calls.
import { fileURLToPath } from 'node:url'
import { createMCPClient } from '@ai-sdk/mcp'
import type { Test } from 'tap'
import { run } from '../support/programs.js'

interface Driver {
  toolNames(): Promise<string[]>
  /** The protocol's own result. */
  call(name: string, args: object): Promise<unknown>
}

type Connect = (t: Test, url: string, token: string) => Driver | Promise<Driver>

const INSPECTOR = fileURLToPath(new URL('node_modules/.bin/mcp-inspector', import.meta.url))

/** One process for each request, with a home of its own, so that it sees no saved server or sign-in. */
export function inspect(t: Test, url: string, token: string, era: string) {
  const env = { HOME: t.testdir() }
  const common = [
    INSPECTOR,
    '--cli',
    url,
    '--header',
    `Authorization: Bearer ${token}`,
    '--protocol-era',
    era,
  ]
  return (method: string, ...more: string[]) =>
    run(process.execPath, [...common, '--stored-auth-only', '--method', method, ...more], { env })
}

const inspector =
  (era: string): Connect =>
  (t, url, token) => {
    const ask = inspect(t, url, token, era)
    return {
      // With --strict it fails on a schema that it knows some client to refuse.
      toolNames: async () =>
        JSON.parse(await ask('tools/list', '--strict')).tools.map(({ name }: any) => name),
      call: async (name, args) =>
        JSON.parse(await ask('tools/call', '--tool-name', name, '--tool-args-json', JSON.stringify(args))),
    }
  }

const aiSdk: Connect = async (t, url, token) => {
  const client = await createMCPClient({
    transport: { type: 'http', url, headers: { authorization: `Bearer ${token}` } },
  })
  t.teardown(() => client.close())
  // The very tools that it would hand to a model.
  const tools = await client.tools()
  return {
    toolNames: async () => Object.keys(tools),
    call: async (name, args) => tools[name].execute(args, { toolCallId: name, messages: [], context: {} }),
  }
}

export const CLIENTS = [
  { name: 'MCP Inspector', protocol: '2026-07-28', connect: inspector('modern') },
  { name: 'MCP Inspector', protocol: '2025-11-25', connect: inspector('legacy') },
  { name: 'AI SDK', protocol: '2026-07-28', connect: aiSdk },
]
