// Applies what a host declares about its ids to the subjects that a domain's tools name.
import type { Json } from '../../schemas/shape.js'
import type { ToolSpec } from '../catalog/tool-specs.js'
import type { HostSubject, Subject } from '../core/call.js'
import { withHashedIds } from '../core/personal-id.js'
import type { Signer } from '../core/signer.js'

interface Ids {
  /** The fields whose ids are personal. A subject is shown in the audit and the console, so it holds their hashes. */
  personal: string[]
  /** A subject that names no tenant is the same object for every tenant. */
  areShared: boolean
  signer: Signer
}

export function withHostSubjects(spec: ToolSpec, { personal, areShared, signer }: Ids): ToolSpec {
  if (spec.kind === 'write') {
    const plan = (loaded: unknown, args: Json): ReturnType<typeof spec.plan> => {
      const planned = spec.plan(loaded, args)
      const hosted = (subject: Subject): HostSubject => ({
        ...withHashedIds(signer, subject, personal, [args, planned.preview]),
        isShared: areShared && !subject.tenant,
      })
      const spend = planned.spend && {
        ...planned.spend,
        alsoOn: [planned.spend.alsoOn ?? []].flat().map(hosted),
      }
      return { ...planned, subject: hosted(planned.subject), spend }
    }
    return typeof spec.plan === 'function' && (areShared || personal.length > 0) ? { ...spec, plan } : spec
  }
  if (personal.length === 0) return spec
  if (spec.kind === 'instant')
    return { ...spec, subject: (args: Json) => withHashedIds(signer, spec.subject(args), personal, [args]) }
  const hashed = (subject: Subject | undefined, fields: unknown): Subject | undefined =>
    subject && withHashedIds(signer, subject, personal, [fields])
  return {
    ...spec,
    subject: (args: Json) => hashed(spec.subject?.(args), args),
    ...(spec.showsWritesOn && {
      showsWritesOn: (result, call) => hashed(spec.showsWritesOn?.(result, call), result),
    }),
  }
}
