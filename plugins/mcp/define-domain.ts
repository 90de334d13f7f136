import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox'
import type { FastifyPluginAsync } from 'fastify'
import Type, { type TSchema } from 'typebox'
import { mapPolicy, rolesIn, withRoles } from './host-roles.js'
import { bindRouteTool } from './bind-route-tool.js'
import { isRouteTool } from './route-tool.js'
import { declaring, InvalidDeclaration } from '../catalog/catalog.js'
import type { DomainCard } from '../catalog/domain-card.js'
import type { Facts } from '../catalog/facts.js'
import type { PromptSpec } from '../catalog/prompt.js'
import type { ResourceSpec } from '../catalog/resource.js'
import { readSkills } from '../catalog/skill.js'
import type { ToolSpec } from '../catalog/tool-specs.js'
import { Names } from '../core/config/controls.js'
import type { PayoutSource } from '../core/delivery.js'
import { assertOptions } from '../core/validate.js'
import { restCalls, type Authorize, type CallOf } from '../identity/rest-calls.js'
import { routeGuard, type GuardRoute } from './admin-routes/guard-route.js'
import { suiteOf } from './decorator.js'
import { withHostFacts } from './host-facts.js'
import { fieldNamesIn, IdFormats, withIds } from './host-ids.js'
import { withHostSubjects } from './host-subjects.js'
import type { Suite } from './suite.js'

/** What every domain plugin takes, beside its own options. */
export interface DomainOptions {
  /** The host's login. Without it the domain adds no REST routes, and the host keeps its own. */
  authorize?: Authorize
  /** Replaces parts of the domain's card, such as its owner or the clients that may use it. */
  card?: Partial<Omit<DomainCard, 'name'>>
  /** For each role that the domain names, the host's roles that stand for it. */
  roles?: Record<string, readonly string[]>
  /** The host's ids, by the name of the field: `{ order_no: { pattern, example }, user_id: { personal: true } }`. */
  ids?: IdFormats
  /** By the name of a tool, more facts for policy's conditions. Each reads what that tool has loaded. */
  facts?: Record<string, Facts>
}

/** The catalogue checks `card`, and any other key is the domain's own. */
const CommonOptions: TSchema = Type.Partial(
  Type.Object({
    authorize: Type.Function([], Type.Unknown()),
    roles: Type.Record(Type.String(), Names),
    ids: IdFormats,
    facts: Type.Record(Type.String(), Type.Record(Type.String(), Type.Object({}))),
  }),
)

/** Ordinary routes. `callOf` gives the call to hand to a backend, and `guardRoute` knows the domain's ids. */
export type DomainRoutes<Options extends object> = FastifyPluginAsyncTypebox<
  Options & { callOf: CallOf; guardRoute: GuardRoute }
>

interface DomainSpec<Options extends object> {
  card: DomainCard
  /** Options without which the boot stops. */
  requires?: readonly (keyof Options & string)[]
  /** Whether a subject without a `tenant` is the same object for every tenant. They then share its lock and budget. */
  sharesIds?(options: Options): boolean
  tools(options: Options): ToolSpec[]
  /** By type of subject, its payouts. They then count for other domains' writes that are `alsoOn` it. */
  payouts?(options: Options): Record<string, PayoutSource>
  resources?(options: Options): ResourceSpec[]
  prompts?(options: Options): PromptSpec[]
  /** A folder that holds `<name>/SKILL.md` for each skill. */
  skills?: URL
  routes?: DomainRoutes<Options>
}

/** Makes a Fastify plugin. Its routes work with or without the core plugin. */
export function defineDomain<Options extends object = object>(
  spec: DomainSpec<Options>,
): FastifyPluginAsync<Options & DomainOptions> {
  const invalid = (problem: string): Error => new InvalidDeclaration(`domain ${spec.card.name}`, problem)

  return async function domain(fastify, options) {
    assertOptions(`domain ${spec.card.name}`, CommonOptions, options)
    const missing = spec.requires?.find((name) => !options[name])
    if (missing) throw invalid(`give it the option "${missing}"`)

    const { authorize, card, roles = {}, ids, facts = {} } = options
    const suite = suiteOf(fastify)
    const [tools, resources = [], prompts = []] = [
      spec.tools(options),
      spec.resources?.(options),
      spec.prompts?.(options),
    ]
    const named = [...tools, ...resources, ...prompts].flatMap(rolesIn).flatMap(([, list]) => list)
    const unknown = Object.keys(roles).find((role) => !named.includes(role))
    if (unknown) throw invalid(`no tool has the role "${unknown}"`)

    const skills =
      spec.skills &&
      (await readSkills(spec.skills).catch((error: Error) => Promise.reject(invalid(error.message))))
    const personal = Object.keys(ids ?? {}).filter((name) => ids?.[name]?.personal)
    const areShared = spec.sharesIds?.(options) ?? false
    for (const name of personal) suite?.catalog.personalIds.add(name)
    suite?.catalog.sharesIds.set(spec.card.name, areShared)
    function addToCatalog(tools: ToolSpec[]): void {
      const fields = ids ? [...tools, ...resources].flatMap(fieldNamesIn) : []
      const unknownId = Object.keys(ids ?? {}).find((name) => !fields.includes(name))
      if (unknownId) throw invalid(`"ids" names "${unknownId}", which is a field of no tool`)
      const withFacts = declaring(`domain ${spec.card.name}`, () => withHostFacts(tools, facts))
      if (suite) mapPolicy(suite.config.baseline, tools, roles)
      suite?.catalog.add(
        { ...spec.card, ...card },
        {
          tools: withRoles(withFacts, roles).map((tool) =>
            withHostSubjects(withIds(tool, ids), { personal, areShared, signer: suite.signer }),
          ),
          resources: withRoles(resources, roles).map((resource) => withIds(resource, ids)),
          prompts: withRoles(prompts, roles),
          skills: skills ?? [],
          payouts: spec.payouts?.(options),
        },
      )
    }
    if (tools.some(isRouteTool)) suite?.lateDomains.push(() => addToCatalog(withRoutes(tools, suite)))
    else addToCatalog(tools)

    const callOf = authorize && restCalls(authorize, suite?.config.tenant)
    const guardRoute = routeGuard({ name: spec.card.name, personal })
    if (callOf && spec.routes)
      await fastify.register(spec.routes, { ...options, callOf, guardRoute, prefix: '' })

    fastify.addHook('onReady', async () => {
      const servesRoutesAlone = callOf && !suiteOf(fastify)
      if (!suite && !servesRoutesAlone) throw invalid('register the core plugin before it')
    })
  }
}

function withRoutes(tools: ToolSpec[], { findRoute, config }: Suite): ToolSpec[] {
  return tools.map((tool) => declaring(`tool ${tool.name}`, () => bindRouteTool(tool, findRoute, config)))
}
