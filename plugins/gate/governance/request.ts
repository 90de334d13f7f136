// The one path that a person's request takes, from the governance API or from `fastify.mcp.operations`.
import type { FastifyBaseLogger, FastifyRequest } from 'fastify'
import type { Static, TObject } from 'typebox'
import type { AuditLog } from '../../audit/audit-log.js'
import { RequestAudit } from '../../audit/request-audit.js'
import { translatorFor } from '../../catalog/labels.js'
import type { Phase } from '../../core/audit-row.js'
import type { Call, Principal } from '../../core/call.js'
import { until, withSignal } from '../../core/deadline.js'
import type { Language } from '../../core/language.js'
import type { Translator } from '../../core/messages/translator.js'
import type { Signer } from '../../core/signer.js'
import { assertNotCrossSite } from '../../identity/cross-site.js'
import type { OperationContext } from '../../operations/context.js'
import type { Store } from '../../store/store.js'
import { assertMayGovern, isOfNamedDefault } from '../default-tenant.js'
import { Directory } from './directory.js'
import {
  assertNotAgent,
  assertNotImpersonated,
  assertSameUserId,
  assertSwitchedOn,
  withPresentRoles,
} from './login-checks.js'
import { Rights, type Roles } from './rights.js'

export interface GovernanceContext extends OperationContext {
  signer: Signer
  rights: Rights
  directory: Directory
  /** For texts about this tool, in the language that was asked for. */
  translator: (tool?: string) => Translator
}

/** One thing that a person can look at or do. */
export interface Action<Input extends TObject = TObject, Answer = unknown> {
  summary: string
  /** With one, every request leaves an audit row. Without, only a refused one does. */
  phase?: Phase
  /** It changes nothing and reveals nothing, so an impersonated session may use it. */
  onlyReads?: true
  /** A person who is switched off may still do it. */
  worksWhenOff?: true
  /** It may read years of operations, so its deadline is longer. */
  readsHistory?: true
  input: Input
  run(context: GovernanceContext, input: Static<Input>): Promise<Answer>
}

export function defineAction<Input extends TObject, Answer>(
  action: Action<Input, Answer>,
): Action<Input, Answer> {
  return action
}

type Services = Omit<OperationContext, 'call' | 'audit'> & {
  auditLog: AuditLog
  signer: Signer
  store: Pick<Store, 'records'>
}

interface Sender {
  principal: Principal
  traceId: string
  /** Which of the host's roles have which rank. */
  roles: Roles
  log: FastifyBaseLogger
  /** Absent where the host's own code calls. */
  request?: FastifyRequest
  /** Without one, texts are as models get them. */
  language?: Language
}

/** By default this stays under the minute that proxies usually wait. */
const HISTORY_DEADLINES = 5

/** Runs `work` within the deadline and inside one audit row. It throws only refusals. */
export async function govern<Answer>(
  services: Services,
  { principal, traceId, roles, log, request, language }: Sender,
  { summary, phase, onlyReads, worksWhenOff, readsHistory }: Omit<Action, 'input' | 'run'>,
  work: (context: GovernanceContext) => Promise<Answer>,
): Promise<Answer> {
  const { auditLog, catalog, config } = services
  const audit = new RequestAudit(auditLog, log, traceId, { phase: phase ?? 'read', summary })
  audit.principal = principal
  const { headers = {} } = request ?? {}
  try {
    if (request) assertNotCrossSite(request)
    assertNotAgent(headers, principal, config)
    if (!onlyReads) assertNotImpersonated(headers, principal)
    if (phase === 'decide') assertSameUserId(principal, config)
    await assertMayGovern(services.store.records, principal)
    const isNamedDefault = await isOfNamedDefault(services.store.records, principal)
    const deadline = config.ms.call * (readsHistory ? HISTORY_DEADLINES : 1)
    return await withSignal(deadline, undefined, async (signal) => {
      const call: Call = { principal, channel: 'mcp', traceId, signal }
      // The switches must work while the host's directory is down.
      const users = onlyReads || worksWhenOff || phase === 'control' ? undefined : services.extensions.users
      const person = await until(signal, () => withPresentRoles(principal, users))
      const rights = new Rights(person, roles, catalog, config, isNamedDefault)
      if (!onlyReads && !worksWhenOff) await assertSwitchedOn(services.overrides, principal, rights)
      return work({
        ...services,
        call,
        audit,
        rights,
        directory: new Directory(services.store.records, principal.tenant),
        translator: (tool) => translatorFor(catalog, language, tool),
      })
    })
  } catch (error) {
    throw audit.refuse(error)
  } finally {
    if (phase ?? audit.refusal) audit.end()
  }
}
