import { stringify } from 'csv-stringify/sync'
import type { Static, TObject } from 'typebox'
import { shapeOf, type Json } from '../../../schemas/shape.js'
import { compileView } from './view.js'

/** No cell becomes a formula, and the byte order mark makes a spreadsheet read the file as UTF-8. */
export const SPREADSHEET_SAFE = {
  header: true,
  bom: true,
  escape_formulas: true,
  // That looks at the first character only, and a spreadsheet may skip white space.
  cast: { string: (text: string): string => (/^\s/.test(text) ? `'${text}` : text) },
  quoted_string: true,
} as const

/** A file for a spreadsheet. Each row passes the same view as a tool's result; money takes two columns. */
export function toCsv<Row extends TObject>(schema: Row, rows: readonly Static<Row>[]): string {
  const shape = shapeOf(schema)
  const view = compileView(shape)
  const columns = Object.entries(shape.properties ?? {}).flatMap(([key, { mark }]) => {
    if (mark?.is === 'money')
      return [
        { key: `${key}.amount`, header: key },
        { key: `${key}.currency`, header: `${key}_currency` },
      ]
    return [{ key: mark?.is === 'untrusted' ? `${key}.text` : key, header: key }]
  })
  const records = rows.map((row): Json => view(row, { maxBytes: Infinity }))
  return stringify(records, {
    ...SPREADSHEET_SAFE,
    columns,
    cast: { ...SPREADSHEET_SAFE.cast, boolean: String },
  })
}
