// A tool's arguments are one flat object. A route takes them in its path, its query and its body.
import type { TObject } from 'typebox'
import Value from 'typebox/value'
import { isRecord, isZod, type Json } from '../../../schemas/shape.js'
import type { HostRoute } from './route-table.js'

interface Part {
  properties: Json
  required: string[]
}

const WITHOUT_BODY = ['GET', 'DELETE']
const MAX_DEPTH = 32

export class RouteArguments {
  /** Each is literal text, or the name of a parameter. */
  readonly segments: (string | { parameter: string })[]
  readonly #path: Part
  readonly #query?: Part
  readonly #body?: Part
  /** Where an argument goes that no schema names. Undefined if the schemas name them all. */
  readonly #rest?: 'query' | 'body'

  constructor(readonly route: HostRoute) {
    const { params, querystring, query = querystring, body } = route.schema as Json
    this.segments = route.url.split('/').slice(1).map(readSegment)
    const names = this.segments.flatMap((segment) => (typeof segment === 'string' ? [] : segment.parameter))
    const declared = this.#partOf(params)?.properties
    const properties = Object.fromEntries(names.map((name) => [name, declared?.[name] ?? { type: 'string' }]))
    this.#path = { properties, required: names }
    this.#query = this.#partOf(query)
    this.#body = this.#partOf(Value.Pointer.Get(body ?? {}, '/content/application~1json/schema') ?? body)
    if (WITHOUT_BODY.includes(route.method)) this.#rest = this.#query ? undefined : 'query'
    else this.#rest = this.#body ? undefined : 'body'
  }

  /** The arguments without which the route cannot be called. */
  get required(): string[] {
    const names = this.#parts.flatMap(({ properties, required }) =>
      required.filter((name) => this.#resolve(properties[name])?.default === undefined),
    )
    return [...new Set([...this.#path.required, ...names])]
  }

  /** All that the route's own schemas name. */
  toInput(): TObject {
    if (Object.values(this.route.schema).some(isZod))
      throw new Error('its route has Zod schemas, which cannot be read, so give it an "input" in TypeBox')
    if (this.route.schema.body && !this.#body)
      throw new Error('the body of its route is not an object with named properties, so give it an "input"')
    const properties = Object.assign({}, ...this.#parts.map((part) => part.properties), this.#path.properties)
    return { type: 'object', properties: this.#inline(properties), required: this.required } as TObject
  }

  /** The host's validator may drop an unknown argument in silence, and the write would differ from its preview. */
  assertFit(names: string[]): void {
    const { method, url } = this.route
    const unknown = this.#rest ? undefined : names.find((name) => !this.#parts.some(naming(name)))
    if (unknown) throw new Error(`${method} ${url} takes no "${unknown}"`)
    const missing = this.required.find((name) => !names.includes(name))
    if (missing) throw new Error(`${method} ${url} needs "${missing}"`)
  }

  split(args: Json): { query: Json; body?: Json } {
    const entries = Object.entries(args)
    const rest = entries.filter(([name]) => !this.#parts.some(naming(name)))
    const pick = (place: 'query' | 'body', part?: Part): Json =>
      Object.fromEntries([
        ...entries.filter(([name]) => naming(name)(part)),
        ...(this.#rest === place ? rest : []),
      ])
    const hasBody = this.#body !== undefined || !WITHOUT_BODY.includes(this.route.method)
    return { query: pick('query', this.#query), body: hasBody ? pick('body', this.#body) : undefined }
  }

  get #parts(): Part[] {
    return [this.#path, this.#query, this.#body].filter((part) => part !== undefined)
  }

  #partOf(schema: unknown): Part | undefined {
    const { properties, required = [] } = this.#resolve(schema) ?? {}
    return isRecord(properties) ? { properties, required: required as string[] } : undefined
  }

  /** Follows a reference to a schema that the host shares with `addSchema`. */
  #resolve(schema: unknown): Json | undefined {
    if (!isRecord(schema)) return undefined
    const { $ref, ...own } = schema
    if (typeof $ref !== 'string') return schema
    const [id = '', pointer = ''] = $ref.split('#')
    const shared = this.#resolve(Value.Pointer.Get(this.route.context.getSchema(id) ?? {}, pointer))
    return shared && Object.keys(shared).length > 0 ? { ...shared, ...own } : schema
  }

  #inline(schema: unknown, depth = 0): unknown {
    if (depth > MAX_DEPTH) throw new Error('a schema of its route refers to itself, so give it an "input"')
    if (Array.isArray(schema)) return schema.map((each) => this.#inline(each, depth + 1))
    const resolved = this.#resolve(schema)
    if (!resolved) return schema
    return Object.fromEntries(
      Object.entries(resolved).map(([key, each]) => [key, this.#inline(each, depth + 1)]),
    )
  }
}

function naming(name: string): (part: Part | undefined) => boolean {
  return (part) => part !== undefined && Object.hasOwn(part.properties, name)
}

function readSegment(segment: string): string | { parameter: string } {
  const [, parameter] = /^:(\w+)(?:\(.*\))?$/.exec(segment) ?? []
  if (parameter) return { parameter }
  if (/\*|:/.test(segment.replaceAll('::', '')))
    throw new Error(`the path segment "${segment}" is not one plain parameter; use defineRead or defineWrite`)
  return segment.replaceAll('::', ':')
}
