import type { ComponentChildren, VNode } from 'preact'
import { useErrorBoundary } from 'preact/hooks'
import { t } from '../lib/i18n.js'

type Columns<Row> = Record<string, (row: Row) => ComponentChildren>

interface Props<Row> {
  rows: Row[]
  keyOf: (row: Row) => string | number
  /** Each heading, with how to fill its cell. */
  columns: Columns<Row>
  class?: string
}

/** On a phone each row becomes a block, and each cell carries its heading. */
export function Table<Row>({ rows, keyOf, columns, class: kind = '' }: Props<Row>): VNode {
  return (
    <table class={`table ${kind}`}>
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <GuardedRow key={keyOf(row)} name={keyOf(row)} row={row} columns={columns} />
        ))}
      </tbody>
    </table>
  )
}

/** A stored record may be damaged. It must not take the other rows with it. */
function GuardedRow<Row>({
  name,
  row,
  columns,
}: {
  name: string | number
  row: Row
  columns: Columns<Row>
}): VNode {
  const [error] = useErrorBoundary()
  if (!error) return <Cells row={row} columns={columns} />
  return (
    <tr>
      <td colSpan={Object.keys(columns).length}>
        <details>
          <summary class="verdict bad">{t('The row {id} is damaged.', { id: name })}</summary>
          <pre>{JSON.stringify(row, null, 2)}</pre>
        </details>
      </td>
    </tr>
  )
}

function Cells<Row>({ row, columns }: { row: Row; columns: Columns<Row> }): VNode {
  return (
    <tr>
      {Object.entries(columns).map(([heading, cell]) => (
        <td key={heading} data-heading={heading}>
          <div>{cell(row)}</div>
        </td>
      ))}
    </tr>
  )
}
