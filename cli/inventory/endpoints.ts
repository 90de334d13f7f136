// Every version of the format, reduced to what tells what an endpoint does.
import { isRecord } from '../../schemas/shape.js'
import { unreadable } from '../shell/files.js'
import { asList, asRecord, asText, type Json } from '../shell/words.js'
import { type ApiDocument, pointer } from './document.js'
import { type Field, FieldWalk } from './fields.js'

export interface Endpoint {
  method: string
  path: string
  operationId: string
  summary: string
  description: string
  /** Those in its path. */
  parameters: Field[]
  /** The body's fields, and the query's. */
  inputs: Field[]
  outputs: Field[]
  takesList: boolean
  answersList: boolean
  answersCreated: boolean
  /** It takes a body, and the document names no field of it. */
  hasUnknownBody: boolean
  /** Part of its input lies behind a reference that was not followed. */
  isPartlyUnknown: boolean
}

const METHODS = ['get', 'head', 'options', 'trace', 'query', 'post', 'put', 'patch', 'delete']
const NOT_METHODS = /^(?:\$ref|summary|description|servers|parameters|additionalOperations|x-.*)$/

export function endpointsIn(document: ApiDocument): Endpoint[] {
  const expectObject = (node: unknown, at: string): Json => {
    if (isRecord(node)) return node
    throw unreadable(
      `${document.file} at ${at}`,
      node === undefined ? 'it is missing' : 'it must be an object',
    )
  }
  return Object.entries(expectObject(document.root.paths, '#/paths')).flatMap(([path, node]) => {
    if (path.startsWith('x-')) return []
    const at = pointer('#/paths', path)
    const item = { ...document.resolve(node), ...expectObject(node, at) }
    const usual = Object.entries(item).filter(([key]) => !NOT_METHODS.test(key))
    const [misspelt] = usual.find(([key]) => !METHODS.includes(key.toLowerCase())) ?? []
    // Passing over it would drop an endpoint from the inventory in silence.
    if (misspelt)
      throw unreadable(`${document.file} at ${pointer(at, misspelt)}`, `"${misspelt}" is not an HTTP method`)
    return [...usual, ...Object.entries(asRecord(item.additionalOperations))].map(([method, operation]) => ({
      method: method.toUpperCase(),
      path,
      ...readOperation(document, expectObject(operation, pointer(at, method)), asList(item.parameters)),
    }))
  })
}

function readOperation(
  document: ApiDocument,
  written: Json,
  shared: unknown[],
): Omit<Endpoint, 'method' | 'path'> {
  const [inPath, inputs, outputs] = [
    new FieldWalk(document),
    new FieldWalk(document),
    new FieldWalk(document),
  ]
  const operation = { ...inputs.resolve(written), ...written }

  const parameters = [...shared, ...asList(operation.parameters)].map((node) => inputs.resolve(node))
  const parametersIn = (...places: string[]): Json[] =>
    parameters.filter((parameter) => places.includes(asText(parameter.in)))
  for (const parameter of parametersIn('path')) inPath.addParameter({ ...parameter, required: true })
  for (const parameter of parametersIn('query', 'formData')) inputs.addParameter(parameter)
  const bodies = [...parametersIn('body', 'querystring'), operation.requestBody].filter(Boolean)
  for (const body of bodies) addBody(inputs, body)

  const responses = asRecord(operation.responses)
  const successes = Object.keys(responses).filter((status) => status.startsWith('2'))
  for (const status of successes.length > 0 ? successes : ['default']) addBody(outputs, responses[status])

  return {
    operationId: asText(operation.operationId),
    summary: asText(operation.summary),
    description: asText(operation.description).replace(/<[^<>]*>|\]\([^()]*\)/g, ''),
    parameters: inPath.fields(),
    inputs: inputs.fields(),
    outputs: outputs.fields(),
    takesList: inputs.isList,
    answersList: outputs.isList,
    hasUnknownBody: bodies.length > 0 && !inputs.isDescribed,
    // Springfox lists 201 beside 200 for every POST.
    answersCreated: successes.join() === '201',
    isPartlyUnknown: inputs.isPartlyUnknown,
  }
}

/** Swagger 2 has one schema where OpenAPI 3 has one for each media type. A stream has one for its items. */
function addBody(walk: FieldWalk, body: unknown): void {
  const { schema: only, content } = walk.resolve(body)
  if (only) walk.addBody(only)
  for (const media of Object.values(asRecord(content))) {
    const { schema, itemSchema } = walk.resolve(media)
    if (schema) walk.addBody(schema)
    if (itemSchema) walk.addBody({ items: itemSchema })
  }
}
