import { assertOwnTenant, hasRole, subjectKey, type Principal } from '../call/call.js'
import { until } from '../call/deadline.js'
import { Refusal } from '../call/refusal.js'
import type { Content } from '../catalog/content.js'
import type { ReadTool } from '../catalog/tool.js'
import type { Turn } from '../operations/turn.js'
import type { Suite } from '../suite/suite.js'
import { safeText } from '../views/free-text.js'
import type { Json } from '../views/view.js'
import { assertScope, canUseNow, type Caller } from './access.js'
import type { Answer, Dialogue } from './answer.js'
import { cursorsFor } from './cursors.js'
import type { AnyTool } from './listing.js'
import { assertFits } from './passage.js'

export const UNMASK_SCOPE = 'pii:unmask'

export async function read(
  turn: Turn & Suite,
  caller: Caller,
  tool: ReadTool,
  given: Json,
  { progress = async () => {} }: Dialogue,
): Promise<Answer> {
  const { call, visit, catalog, config, signer } = turn
  const { unmask_reason, ...query } = given
  const unmasked = unmask_reason !== undefined
  const subject = tool.spec.subject?.(query)
  assertOwnTenant(call, subject?.tenant)
  const key = subject && subjectKey(subject, call.principal)
  // Until it has been found, an id is only what someone typed, which may be a phone number.
  visit.note({ subject: key && safeText(key) })

  const controls = unmasked ? await controlsForUnmasking(turn, tool) : caller.controls
  controls.assertAllows(tool, call.principal)

  const { args, seal } = cursorsFor(signer, call.principal, tool, query)
  const attachments: Content[] = []
  const attach = (content: Content): void => void attachments.push(content)
  const result = await until(call.signal, () =>
    tool.spec.run(call, structuredClone(args), { attach, progress }),
  )
  assertFits(attachments, config)
  const view = tool.output.view(result, {
    maxBytes: config.limits.result_bytes,
    unmasked,
    sealCursor: seal,
    canUse(name) {
      const other = catalog.tools.get(name)
      return other !== undefined && canUseNow(other, caller, config)
    },
  })
  visit.note({ subject: key, ...(unmasked && { unmasked }) })
  return { view, attachments }
}

export function mayUnmask(tool: AnyTool, principal: Principal): boolean {
  return tool.kind === 'read' && hasRole(principal, tool.spec.unmaskRoles)
}

/** Read afresh, so that nothing is unmasked while the store could not keep the audit row. */
function controlsForUnmasking(
  { call: { principal }, overrides }: Turn,
  tool: ReadTool,
): Promise<Caller['controls']> {
  // The role comes first: a person who can never have the scope should not be sent to sign in for it.
  if (!mayUnmask(tool, principal)) {
    const message = 'Your role may not see personal data in plain text.'
    throw new Refusal('forbidden', 'UNMASK_FORBIDDEN', message, 'Call again without unmask_reason.')
  }
  assertScope(principal, UNMASK_SCOPE)
  return overrides.current(principal.tenant)
}
