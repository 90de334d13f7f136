import type { Tool } from '@modelcontextprotocol/client'
import type { Command } from 'commander'
import type { Shape } from '../../schemas/shape.js'
import { Failure } from '../shell/failure.js'
import { examples, oneLine, paragraphs, show } from '../shell/output.js'
import { type ConnectionOptions, withConnectionOptions, withServer } from './connection.js'
import { governanceOf, inputOf } from './published.js'

const HOW_TO_CALL = `To call a tool:  ops-mcp call <tool> key=value key='two words'
            or:  ops-mcp call <tool> '{"key": "value"}'`

const BOUNDS = {
  minimum: 'at least',
  maximum: 'at most',
  minLength: 'min length',
  maxLength: 'max length',
  minItems: 'min items',
  maxItems: 'max items',
  pattern: 'pattern',
  default: 'default',
} as const

export default function tools(command: Command): void {
  withConnectionOptions(command)
    .description("Show the server's instructions, and each tool that you may use with its arguments.")
    .argument('[names...]', 'only these tools')
    .addHelpText('after', examples('tools --url https://admin.example.com/mcp', 'tools order_refund --json'))
    .action(async (names: string[], options: ConnectionOptions) => {
      const listing = await withServer(options, async (client) => ({
        instructions: client.getInstructions(),
        tools: only(names, (await client.listTools()).tools),
      }))
      show(options, listing, ({ instructions, tools }) =>
        paragraphs(
          instructions,
          ...tools.map(describeTool),
          tools.length > 0 ? HOW_TO_CALL : 'You have no tools.',
        ),
      )
    })
}

function only(names: string[], tools: Tool[]): Tool[] {
  const known = tools.map(({ name }) => name)
  const unknown = names.find((name) => !known.includes(name))
  if (unknown) throw new Failure('failed', `There is no tool ${unknown}. You have: ${known.join(', ')}.`)
  return tools.filter(({ name }) => names.length === 0 || names.includes(name))
}

function describeTool(tool: Tool): string {
  const { risk, status } = governanceOf(tool)
  const effect = tool.annotations?.readOnlyHint ? 'reads' : 'writes'
  const details = [risk, effect, status !== 'available' && status].filter(Boolean).join(', ')
  const lines = [oneLine(`${tool.name} (${details})`), `  ${oneLine(tool.description ?? '')}`]
  return [...lines, ...describeArguments(inputOf(tool), '  ')].join('\n')
}

function describeArguments({ properties = {}, required = [] }: Shape, indent: string): string[] {
  return Object.entries(properties).flatMap(([name, shape]) => {
    const details = [required.includes(name) ? 'required' : 'optional', ...constraintsOf(shape)].join('; ')
    const line = oneLine(`- ${name} (${details}) ${shape.description ?? ''}`)
    return [indent + line, ...describeArguments(shape.items ?? shape, `${indent}  `)]
  })
}

function constraintsOf(shape: Shape): string[] {
  const bounds = Object.entries(BOUNDS).flatMap(([keyword, label]) =>
    keyword in shape ? `${label} ${String(Reflect.get(shape, keyword))}` : [],
  )
  if (shape.items) return ['JSON list', ...bounds, `each: ${constraintsOf(shape.items).join(', ')}`]
  if (shape.enum) return [`one of ${shape.enum.join(', ')}`, ...bounds]
  if (shape.format === 'date-time') return ['time with an offset, such as 2026-01-31T09:00:00Z']
  return [shape.properties ? 'JSON object' : (shape.type ?? 'any'), ...bounds]
}
