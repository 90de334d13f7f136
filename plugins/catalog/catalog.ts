import { isDeepStrictEqual } from 'node:util'
import createError from '@fastify/error'
import { Job } from '../../schemas/vocabulary.js'
import type { PayoutSource } from '../core/delivery.js'
import { problemsIn } from '../core/validate.js'
import { batchFixes } from './batch.js'
import { DomainCard } from './domain-card.js'
import { compilePrompt, type Prompt, type PromptSpec } from './prompt.js'
import { compileResource, type Resource, type ResourceSpec } from './resource.js'
import type { DomainSkill, Skill } from './skill.js'
import { fixesFor, fixesForAccess } from './tool-checks.js'
import type { ToolSpec } from './tool-specs.js'
import { compileTool, sendsTextOutside, type Tool } from './tool.js'

export const InvalidDeclaration = createError<[string, string]>(
  'OPS_MCP_INVALID_DECLARATION',
  'fastify-ops-mcp: %s: %s',
)

/** The suite's own tools go by this name. */
export const OWN_DOMAIN = 'operation'

interface Offers {
  tools: ToolSpec[]
  resources: ResourceSpec[]
  prompts: PromptSpec[]
  skills: Skill[]
  payouts?: Record<string, PayoutSource>
}

/** Every domain and all that it offers, collected while the host registers its plugins. */
export class Catalog {
  readonly domains = new Map<string, DomainCard>()
  readonly tools = new Map<string, Tool>()
  /** The names of tools that were left out because their backend cannot do the work. */
  readonly unsupported = new Set<string>()
  /** The names of the fields whose ids a host has declared personal, in any domain. */
  readonly personalIds = new Set<string>()
  /** By domain, whether a record that names no tenant is the same one for every tenant. */
  readonly sharesIds = new Map<string, boolean>()
  /** By type of subject, how to read the payouts that its backend lists. */
  readonly payoutSources = new Map<string, { domain: DomainCard; list: PayoutSource }>()
  /** The names by which rules give unattended agents their limits. */
  readonly agentRoles = new Set<string>()
  readonly resources = new Map<string, Resource>()
  readonly prompts = new Map<string, Prompt>()
  readonly skills = new Map<string, DomainSkill>()

  add(card: DomainCard, { tools, resources, prompts, skills, payouts = {} }: Offers): void {
    const isTaken = this.domains.has(card.name) || card.name === OWN_DOMAIN
    declaring(`domain ${card.name}`, () =>
      assertNone([...problemsIn(DomainCard, card), isTaken && 'its name is taken']),
    )
    this.domains.set(card.name, card)
    for (const [type, list] of Object.entries(payouts)) this.payoutSources.set(type, { domain: card, list })

    const enter = <Spec extends { name: string }, Item>(
      kind: string,
      table: Map<string, Item>,
      specs: Spec[],
      compile: (spec: Spec) => Item,
    ): void => {
      for (const spec of specs) {
        declaring(`${kind} ${spec.name} of domain ${card.name}`, () => {
          assertNone([this.#isTaken(spec.name) && 'give it a name that is not taken'])
          table.set(spec.name, compile(spec))
        })
      }
    }
    const supported = tools.filter(({ isSupported }) => isSupported !== false)
    for (const spec of tools) if (!supported.includes(spec)) this.unsupported.add(spec.name)
    enter('tool', this.tools, supported, (spec) => {
      assertNone([
        ...fixesFor(spec),
        this.#scopeClash(spec),
        ...jobFixes(spec, tools),
        ...batchFixes(spec, tools),
      ])
      const tool = compileTool(spec, card)
      const isUnconfirmed = tool.kind === 'instant' && sendsTextOutside(tool)
      assertNone([isUnconfirmed && 'declare it with defineWrite, as a person must confirm Outgoing text'])
      return tool
    })
    enter('resource', this.resources, resources, (spec) => {
      const isLocated = [...this.resources.values()].some((other) => other.spec.uri === spec.uri)
      assertNone([...fixesForAccess(spec), isLocated && 'give it a "uri" that is not taken'])
      return compileResource(spec, card)
    })
    enter('prompt', this.prompts, prompts, (spec) => {
      assertNone(fixesForAccess(spec))
      return compilePrompt(spec, card)
    })
    enter('skill', this.skills, skills, (skill) => ({ ...skill, domain: card }))
  }

  /** Controls and profiles go by name alone, so all kinds share one set of names. */
  #isTaken(name: string): boolean {
    const tables = [this.tools, this.resources, this.prompts, this.skills]
    return tables.some((table) => table.has(name)) || name?.startsWith(`${OWN_DOMAIN}_`)
  }

  #scopeClash({ kind, scope }: ToolSpec): string | undefined {
    const sharer = [...this.tools.values()].find(
      (other) => other.scope === scope && (other.kind === 'read') !== (kind === 'read'),
    )
    return sharer && `it shares its scope with ${sharer.name}; a scope that reads must not also write`
  }
}

/** Names the culprit in whatever goes wrong. */
export function declaring<T>(culprit: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    throw new InvalidDeclaration(culprit, (error as Error).message)
  }
}

function assertNone(fixes: (string | false | undefined)[]): void {
  if (fixes.some(Boolean)) throw new Error(fixes.filter(Boolean).join('; '))
}

function jobFixes(spec: ToolSpec, siblings: ToolSpec[]): (string | false)[] {
  if (spec.kind !== 'instant' || !spec.job) return []
  const takingJobId = (name: string): ToolSpec | undefined =>
    siblings.find((other) => other.name === name && 'job_id' in other.input.properties)
  const status = takingJobId(spec.job.status)
  const hasSameResult = status?.kind === 'read' && isDeepStrictEqual(status.output, spec.result)
  return [
    !Object.keys(Job).every((field) => field in spec.result.properties) && 'spread Job into its "result"',
    !hasSameResult &&
      'name in "job.status" a read of this domain that takes job_id, with the same schema as "result" for its output',
    takingJobId(spec.job.cancel)?.kind !== 'instant' &&
      'name in "job.cancel" an R1 tool of this domain that takes job_id',
  ]
}
