// Conditions are CEL expressions over a tool's facts. The library is loaded when the first one is met.
import type { ASTNode, Environment } from '@marcbachmann/cel-js'
import { LRUCache } from 'lru-cache'
import { factsOf, type FactType } from '../catalog/facts.js'
import type { WriteTool } from '../catalog/tool.js'
import type { Message } from '../core/messages/message.js'
import type { FactValues } from '../store/operation.js'
import { say } from './messages.js'

interface Condition {
  /** The names of the facts that it tests. */
  facts: string[]
  /** Undefined if it fails, as when an integer is divided by zero. */
  holds(values: FactValues): boolean | undefined
}

type Compiled = Condition | { problem: Message }

const CEL_TYPES: Record<FactType, string> = {
  boolean: 'bool',
  integer: 'int',
  number: 'double',
  money: 'double',
  string: 'string',
}

/** Macros can nest loops and a pattern can backtrack. Without them, the cost follows the expression's length. */
const FUNCTIONS = ['size', 'int', 'double', 'contains', 'startsWith', 'endsWith', 'lowerAscii']

const compilers = new WeakMap<WriteTool, Promise<(expression: string) => Compiled>>()

export async function compileCondition(tool: WriteTool, expression: string): Promise<Compiled> {
  const compiler = compilers.get(tool) ?? compilerFor(tool)
  compilers.set(tool, compiler)
  return (await compiler)(expression)
}

async function compilerFor({ spec }: WriteTool): Promise<(expression: string) => Compiled> {
  const cel = await import('@marcbachmann/cel-js')
  const types = new Map(Object.entries(factsOf(spec)).map(([name, { type }]) => [name, type]))
  const environment = new cel.Environment({ limits: { maxDepth: 32 } })
  // CEL itself has `amount > 50`, but not `amount == 50`.
  environment.registerOperator('double == int', (left: number, right: bigint) => left === Number(right))
  for (const [name, type] of types) environment.registerVariable(name, CEL_TYPES[type])
  const cache = new LRUCache<string, Compiled>({
    max: 1000,
    memoMethod: (expression) => compile(environment, types, expression),
  })
  return (expression) => cache.memo(expression)
}

function compile(environment: Environment, types: Map<string, FactType>, expression: string): Compiled {
  const { error, type } = environment.check(expression)
  if (error?.code === 'unknown_variable') {
    const name = expression.slice(error.range?.start, error.range?.end)
    return { problem: say.unknownFact({ name, known: [...types.keys()].join(', ') }) }
  }
  if (error) return { problem: say.invalidExpression({ detail: error.summary }) }
  if (type !== 'bool') return { problem: say.notYesOrNo }

  const evaluate = environment.parse(expression)
  const nodes = nodesIn(evaluate.ast)
  const barred = nodes
    .flatMap(({ op, args }) => (op === 'call' || op === 'rcall' ? args[0] : []))
    .find((name) => !FUNCTIONS.includes(name))
  if (barred) return { problem: say.barredFunction({ name: barred, known: FUNCTIONS.join(', ') }) }

  const named = nodes.flatMap(({ op, args }) => (op === 'id' && types.has(args) ? args : []))
  const facts = [...new Set(named)]
  function holds(values: FactValues): boolean | undefined {
    const inCel = (name: string): unknown =>
      types.get(name) === 'integer' ? BigInt(values[name] ?? '') : values[name]
    try {
      const result: unknown = evaluate(new Map(facts.map((name) => [name, inCel(name)])))
      return typeof result === 'boolean' ? result : undefined
    } catch {
      return undefined
    }
  }
  return { facts, holds }
}

function nodesIn(part: unknown): ASTNode[] {
  if (Array.isArray(part)) return part.flatMap(nodesIn)
  const isNode = typeof part === 'object' && part !== null && 'op' in part && 'args' in part
  return isNode ? [part as ASTNode, ...nodesIn(part.args)] : []
}
