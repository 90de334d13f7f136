import type { CallToolResult, Client } from '@modelcontextprotocol/client'
import type { Command } from 'commander'
import { EXIT, Failure } from '../shell/failure.js'
import { examples, failUnless, print, printJson } from '../shell/output.js'
import { type Json, jsonOrText, readAssignments } from '../shell/words.js'
import { type ConnectionOptions, withConnectionOptions, withServer } from './connection.js'
import { answerOf, inputOf } from './published.js'

const EXAMPLES = examples(
  'call order_get order_no=E20260920001',
  `call order_refund '{"order_no": "E20260920003", "amount": "40.00", "reason": "Arrived broken"}'`,
  `call order_refund order_no=E20260920003 amount=40.00 reason='Arrived broken' confirm_token=op_…`,
)

const ASK_AGAIN = 'If the write was sent, the same call with the same confirm_token tells its outcome.'

export default function call(command: Command): void {
  withConnectionOptions(command)
    .description(
      'Call a tool and print its answer, which is JSON. A tool that takes confirm_token only previews without it. A refusal exits with 1.',
    )
    .argument('<tool>', 'a name from "ops-mcp tools"')
    .argument('[arguments...]', 'a JSON object, key=value pairs, or both')
    .addHelpText('after', EXAMPLES)
    .action(async (name: string, words: string[], options: ConnectionOptions) => {
      // Parsed before connecting, so that a typing mistake is reported without a sign-in.
      const isConfirming = 'confirm_token' in readAssignments(words, String)
      const result = await withServer(options, async (client) =>
        client.callTool({ name, arguments: await typedArguments(client, name, words) }),
      ).catch((error: Failure) => {
        if (!isConfirming || error.exitCode !== EXIT.unreachable) throw error
        throw new Failure('unreachable', `${error.message}\n${ASK_AGAIN}`)
      })
      printResult(result, options)
      failUnless(!result.isError)
    })
}

/** The tool's schema says what a value is, so that amount=40.00 stays text and limit=5 becomes a number. */
async function typedArguments(client: Client, name: string, words: string[]): Promise<Json> {
  const tool = (await client.listTools()).tools.find((each) => each.name === name)
  const properties = tool && inputOf(tool).properties
  return readAssignments(words, (text, key) =>
    (properties?.[key]?.type ?? 'string') === 'string' ? text : jsonOrText(text),
  )
}

function printResult(result: CallToolResult, { json }: ConnectionOptions): void {
  const attachments = result.content.slice(1)
  printJson({ ...answerOf(result), ...(json && attachments.length > 0 && { attachments }) })
  if (json) return
  for (const attachment of attachments) {
    const body = attachment.type === 'resource' ? attachment.resource : attachment
    const kind = ('mimeType' in body && body.mimeType) || attachment.type
    print(`\nAttached (${kind}):\n${'text' in body ? body.text : 'Not text; --json gives it in base64.'}`)
  }
}
