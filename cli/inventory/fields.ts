import { asList, asRecord, asText, type Json } from '../shell/words.js'
import type { ApiDocument } from './document.js'

export interface Field {
  name: string
  /** The names of the objects around it, from the outside in. */
  parents: string[]
  /** Of its items, if it is a list. */
  type: string
  format: string
  description: string
  values: string[]
  isList: boolean
  isRequired: boolean
  /** It is sent, and never returned. */
  isWriteOnly: boolean
}

export function pathOf({ parents, name }: Field): string {
  return [...parents, name].join('.')
}

// Enough for data.items.buyer.address.
const MAX_DEPTH = 4

/** Collects the fields of schemas, nearest first. Each schema is opened once, which also ends cycles. */
export class FieldWalk {
  isList = false
  isPartlyUnknown = false
  /** Some body says what it holds, or that it holds nothing. */
  isDescribed = false
  readonly #fields: Field[] = []
  readonly #waiting: [parents: string[], forms: Json[]][] = []

  constructor(private readonly document: ApiDocument) {}

  resolve(node: unknown): Json {
    const resolved = this.document.resolve(node)
    if (!resolved && asRecord(node).$ref) this.isPartlyUnknown = true
    return resolved ?? {}
  }

  addBody(schema: unknown): void {
    const forms = this.#formsOf(schema)
    this.isList ||= forms.some(isArray)
    this.isDescribed ||= forms.some(isDescribed)
    this.#waiting.push([[], forms])
  }

  addParameter(parameter: Json): void {
    const { name, required, description, schema = parameter } = parameter
    this.#add(asText(name), [], { description, allOf: [schema] }, required === true)
  }

  fields(): Field[] {
    const opened = new Set<Json>()
    for (const [parents, forms] of this.#waiting) {
      for (const form of forms.filter((each) => !opened.has(each))) {
        opened.add(form)
        for (const [name, schema] of Object.entries(asRecord(form.properties))) {
          this.#add(name, parents, schema, asList(form.required).includes(name))
        }
      }
    }
    return this.#fields
  }

  #add(name: string, parents: string[], schema: unknown, isRequired: boolean): void {
    const forms = this.#formsOf(schema)
    const first = (keyword: string): string => asText(forms.find((form) => form[keyword])?.[keyword])
    this.#fields.push({
      name,
      parents,
      type: asText(forms.flatMap(typesOf).find((type) => type !== 'array' && type !== 'null')),
      format: first('format'),
      description: first('description') || first('title'),
      values: forms.flatMap((form) => asList(form.enum).map(asText)),
      isList: forms.some(isArray),
      isRequired,
      isWriteOnly: forms.some((form) => form.writeOnly === true),
    })
    if (parents.length + 1 < MAX_DEPTH) this.#waiting.push([[...parents, name], forms])
  }

  /** The schema, and all that it is composed of or is a list of. */
  #formsOf(schema: unknown): Json[] {
    const forms = new Set([asRecord(schema)])
    for (const form of forms) {
      const parts = [form.allOf, form.anyOf, form.oneOf, form.items, form.$ref && this.resolve(form)]
      for (const part of parts.flat()) if (part) forms.add(asRecord(part))
    }
    return [...forms]
  }
}

function typesOf({ type = [] }: Json): unknown[] {
  return Array.isArray(type) ? type : [type]
}

function isDescribed({ properties, additionalProperties }: Json): boolean {
  return Object.keys(asRecord(properties)).length > 0 || additionalProperties === false
}

function isArray(form: Json): boolean {
  return form.items !== undefined || typesOf(form).includes('array')
}
