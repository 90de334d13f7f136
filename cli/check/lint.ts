import type { Catalog } from '../../plugins/catalog/catalog.js'
import type { Tool } from '../../plugins/catalog/tool.js'
import { definitionOf } from '../../plugins/gate/tool-definitions.js'
import { FIELD_RULES } from './field-rules.js'
import { fieldsOf, itemsIn } from './fields.js'

export interface Finding {
  /** The rule and the place, by which an author accepts it. */
  id: string
  message: string
}

const MIN_PART_LENGTH = 8
// Some model providers refuse a longer one.
const MAX_DESCRIPTION_LENGTH = 1024
// Some clients drop the tools beyond this, and models choose worse from long lists.
const MAX_TOOLS_PER_ROLE = 40
const MAX_BYTES_PER_ROLE = 48 * 1024

export function lint(catalog: Catalog): Finding[] {
  const tools = [...catalog.tools.values()]
  const offers = itemsIn(catalog)
  const words = new Set(
    offers.flatMap((item) => [
      item.name,
      ...fieldsOf(item).flatMap(({ name, shape }) => [name, ...(shape.enum ?? []).map(String)]),
    ]),
  )
  const inFields = offers.flatMap((item) =>
    fieldsOf(item).flatMap((field) =>
      Object.entries(FIELD_RULES).flatMap(([rule, problemIn]) =>
        finding(`${rule} ${item.name} ${field.path}`, [problemIn(field)]),
      ),
    ),
  )
  return [
    ...tools.flatMap((tool) =>
      finding(`description ${tool.name}`, [
        ...proseProblems(tool, tools),
        ...missingTools(tool, tools, words),
      ]),
    ),
    ...inFields,
    ...[...new Set(tools.flatMap(({ roles = [] }) => roles))].flatMap((role) =>
      finding(`list-size ${role}`, sizeProblems(tools.filter(({ roles }) => roles?.includes(role)))),
    ),
  ]
}

type Problem = string | false | undefined

function finding(id: string, problems: Problem[]): Finding[] {
  const message = problems.filter(Boolean).join(' ')
  return message ? [{ id, message }] : []
}

function proseProblems(tool: Tool, tools: Tool[]): Problem[] {
  const { length } = String(definitionOf(tool).description)
  const duplicate = tools.find((other) => other !== tool && other.description.does === tool.description.does)
  return [
    ...Object.entries<string>({ ...tool.description }).map(
      ([part, text]) =>
        (Buffer.byteLength(text.trim()) < MIN_PART_LENGTH || /\b(?:TODO|TBD|FIXME)\b/.test(text)) &&
        `"${part}" tells a model too little. Write it out.`,
    ),
    length > MAX_DESCRIPTION_LENGTH && `It has ${length} characters. Keep to ${MAX_DESCRIPTION_LENGTH}.`,
    duplicate && `It "does" the same as ${duplicate.name}. Say what tells them apart.`,
  ]
}

/** Finds advice such as "use order_lookup" that names a tool which does not exist. */
function missingTools({ description }: Tool, tools: Tool[], known: Set<string>): Problem[] {
  const prefixes = new Set(tools.map(({ name }) => name.split('_')[0]))
  const pointers = Object.values(description)
    .join(' ')
    .matchAll(/\b(?:use|call|see|try) (([a-z]+)(?:_[a-z\d]+)+)/gi)
  return Array.from(
    pointers,
    ([, name = '', prefix]) =>
      prefixes.has(prefix) && !known.has(name) && `It points to ${name}, which does not exist.`,
  )
}

function sizeProblems(tools: Tool[]): Problem[] {
  const readByModel = tools
    .map(definitionOf)
    .map(({ name, description, inputSchema }) => [name, description, inputSchema])
  const bytes = Buffer.byteLength(JSON.stringify(readByModel))
  return [
    (tools.length > MAX_TOOLS_PER_ROLE || bytes > MAX_BYTES_PER_ROLE) &&
      `This role sees ${tools.length} tools in ${bytes} bytes; keep to ${MAX_TOOLS_PER_ROLE} and ${MAX_BYTES_PER_ROLE}. Merge tools, or give its clients a profile and accept this.`,
  ]
}
