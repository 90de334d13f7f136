import { isRecord } from '../../schemas/shape.js'
import { subjectKey, type Principal } from '../core/call.js'
import { hashOfId } from '../core/personal-id.js'
import type { Signer } from '../core/signer.js'
import { unwrapped } from '../core/spellings.js'
import { scrubArguments } from '../core/views/scrub.js'
import type { AnyTool } from './tool-definitions.js'

const MAX_ID_LENGTH = 200

interface PublishedTool {
  item: AnyTool
  readArguments(given: unknown): unknown
}

/** The subject that a call's first `Id` argument names: `order_no` names an order. It is masked like any argument. */
export function subjectNamedIn(
  published: PublishedTool,
  given: unknown,
  caller: Principal,
  signer: Signer,
): string | undefined {
  const { input } = published.item
  const typed = correctedIfValid(published, given)
  const args = scrubArguments(typed, input)
  for (const [name, { mark }] of Object.entries(input.properties ?? {})) {
    const isPersonal = mark?.is === 'pii' && mark.isId
    const id = (isPersonal && isRecord(typed) ? typed : args)[name]
    if (!(isPersonal || mark?.is === 'id') || name === 'operation_id' || !id || typeof id !== 'string')
      continue
    return subjectKey(
      {
        type: name.replace(/_(?:id|no)$/, ''),
        id: isPersonal ? hashOfId(signer, id) : unwrapped(id).slice(0, MAX_ID_LENGTH).toWellFormed(),
      },
      caller,
    )
  }
  return undefined
}

function correctedIfValid(published: PublishedTool, given: unknown): unknown {
  try {
    return published.readArguments(given)
  } catch {
    return given
  }
}
