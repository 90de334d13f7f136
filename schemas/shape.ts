import type { TSchema } from 'typebox'
import { markOf, type Mark } from './marks.js'

export type Json = Record<string, unknown>

/** The JSON Schema keywords that the suite reads. */
export interface Shape {
  type?: string
  description?: string
  default?: unknown
  examples?: unknown[]
  enum?: unknown[]
  format?: string
  pattern?: string
  minLength?: number
  maxLength?: number
  minimum?: number
  maximum?: number
  exclusiveMinimum?: number
  exclusiveMaximum?: number
  minItems?: number
  maxItems?: number
  items?: Shape
  properties?: Record<string, Shape>
  required?: string[]
  mark?: Mark
  /** For an argument: null is a value, and does not leave it out. */
  keepsNull?: true
  /** The same for a word such as "None". */
  keepsWords?: true
  /** The same for an empty text. */
  keepsEmpty?: true
}

interface Written extends Omit<Shape, 'type' | 'items' | 'properties'> {
  type?: string | string[]
  $id?: string
  const?: unknown
  anyOf?: Written[]
  items?: Written
  properties?: Record<string, Written>
}

/**
 * Reduces a schema to one type per value: a union of literals becomes an enum, and null becomes absence.
 * Throws for anything else, because views and argument reading must know exactly what each value is.
 */
export function shapeOf(schema: TSchema, path = ''): Shape {
  if (isZod(schema))
    throw new Error(
      `${named(path)} is a Zod schema. Write it with TypeBox, which can mark personal data and free text`,
    )
  const written = schema as Written
  // The same `$id` twice in one schema is an error to a validator, and a shared schema may be used twice.
  const { $id: _, anyOf, const: literal, type: types, items, properties, ...keywords } = written
  const mark = markOf(schema)
  if ('$ref' in written) throw unsupported(path, 'is a reference; put the schema itself there')
  if (anyOf) return { ...shapeOfUnion(anyOf, path), ...keywords, ...(mark && { mark }) }

  const values = literal === undefined ? keywords.enum : [literal]
  const [type, ...others] = [types ?? (values ? typeof values[0] : [])]
    .flat()
    .filter((each) => each !== 'null')
  if (!type || others.length > 0) throw unsupported(path, 'has no single type')
  const shape: Shape = { ...keywords, type, ...(values && { enum: values }), ...(mark && { mark }) }

  if (type === 'array') {
    if (!items || Array.isArray(items)) throw unsupported(path, 'is a tuple or an array without items')
    shape.items = shapeOf(items, `${path}[]`)
  }
  if (type === 'object') {
    if (!properties) throw unsupported(path, 'is an object without named properties')
    shape.properties = Object.fromEntries(
      Object.entries(properties).map(([key, each]) => [key, shapeOf(each, path ? `${path}.${key}` : key)]),
    )
    shape.required = (keywords.required ?? []).filter((key) => !isNullable(properties[key]))
  }
  return shape
}

function shapeOfUnion(members: Written[], path: string): Shape {
  const shapes = members.filter(({ type }) => type !== 'null').map((member) => shapeOf(member, path))
  const [first] = shapes
  if (first && shapes.length === 1) return first
  if (!first || !shapes.every((shape) => shape.enum && shape.type === first.type)) {
    throw unsupported(path, 'is a union of different shapes')
  }
  return { type: first.type, enum: shapes.flatMap((shape) => shape.enum ?? []) }
}

function isNullable(schema: Written | undefined): boolean {
  return [schema?.type].flat().includes('null') || (schema?.anyOf?.some(isNullable) ?? false)
}

function unsupported(path: string, problem: string): Error {
  return new Error(
    `${named(path)} ${problem}. Use objects with named properties, arrays, strings, numbers, booleans and enums`,
  )
}

function named(path: string): string {
  return path ? `"${path}"` : 'the root'
}

export function isZod(schema: unknown): boolean {
  return isRecord(schema) && typeof schema.safeParse === 'function'
}

/** At any depth. */
export function hasMark({ mark, items, properties = {} }: Shape, matches: (mark: Mark) => unknown): boolean {
  const parts = [...Object.values(properties), ...(items ? [items] : [])]
  return Boolean(mark && matches(mark)) || parts.some((part) => hasMark(part, matches))
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function mapValues(record: Json, change: (value: unknown, key: string) => unknown): Json {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]))
}
