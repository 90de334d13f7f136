// For a write that overwrites settings: its preview lists each field with the old and the new value.
import Type from 'typebox'
import { formatMoney } from './money.js'
import type { Money } from './vocabulary.js'

export function Changes() {
  return Type.Array(Type.Object({ field: Type.String(), from: Type.String(), to: Type.String() }), {
    maxItems: 20,
  })
}

type Setting = string | number | boolean | Money | undefined

/** Compares the fields of `to`. The values are shown unmasked, so keep personal data out of them. */
export function changesBetween<Field extends string>(
  from: Partial<Record<NoInfer<Field>, Setting>>,
  to: Partial<Record<Field, Setting>>,
): { field: Field; from: string; to: string }[] {
  return (Object.keys(to) as Field[])
    .map((field) => ({ field, from: inWords(from[field]), to: inWords(to[field]) }))
    .filter((change) => change.from !== change.to)
}

function inWords(value: Setting): string {
  return typeof value === 'object' ? formatMoney(value) : String(value ?? 'none')
}
