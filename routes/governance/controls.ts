import Type, { type Static } from 'typebox'
import { merged, misspeltRemovals } from '../../plugins/controls/merge-patch.js'
import { problemsInControls } from '../../plugins/controls/validate.js'
import { ControlSet, Settings } from '../../plugins/core/config/controls.js'
import { Refusal } from '../../plugins/core/refusal.js'
import { problemsIn } from '../../plugins/core/validate.js'
import { safeText } from '../../plugins/core/views/free-text.js'
import { scrubArguments } from '../../plugins/core/views/scrub.js'
import type { Level, Revision } from '../../plugins/store/operation-store.js'
import { isRecord, type Json } from '../../schemas/shape.js'
import { StringEnum } from '../../schemas/vocabulary.js'
import { defineRoute, type RouteContext } from './route.js'

/** Defaults to global for the platform roles, and to the tenant for everyone else. */
const AtLevel = Type.Object({ level: Type.Optional(StringEnum(['global', 'tenant'])) })
type AtLevel = Static<typeof AtLevel>

const Note = Type.String({ maxLength: 500 })
/** With `version`, the change is refused if someone else has made one since. */
const Terms = Settings({ note: Note, version: Type.Integer({ minimum: 0 }) })

export const controlRoutes = [
  defineRoute({
    method: 'GET',
    url: '/controls',
    summary: 'Show the controls in force, and their layers',
    input: AtLevel,
    async run(context, input) {
      context.rights.assertAmong('auditors')
      return stateOf(context, levelOf(context, input))
    },
  }),

  defineRoute({
    method: 'PATCH',
    url: '/controls',
    summary: 'Change the controls',
    phase: 'control',
    input: AtLevel,
    readsBody: true,
    async run(context, input, body) {
      const level = changeableLevel(context, input, body)
      const { note, version, ...patch } = isRecord(body) ? body : {}
      const terms = JSON.parse(JSON.stringify({ note, version })) as Static<typeof Terms>
      assertNone(Object.keys(patch).length > 0 ? problemsIn(Terms, terms) : ['the body names no control'])
      return revise(context, level, terms, (controls) => {
        assertNone(misspeltRemovals(patch, controls, context.catalog))
        const next = merged(controls, patch) as ControlSet
        assertNone(problemsIn(ControlSet, next))
        // Only what is new, so that a tool removed since cannot stop anyone from switching writes off.
        const known = problemsInControls(controls, context.catalog)
        assertNone(problemsInControls(next, context.catalog).filter((problem) => !known.includes(problem)))
        return next
      })
    },
  }),

  defineRoute({
    method: 'GET',
    url: '/controls/history',
    summary: 'List the versions of the controls',
    input: AtLevel,
    async run(context, input) {
      const level = levelOf(context, input)
      context.rights.assertAmong(level === 'global' ? 'platform' : 'auditors')
      return { items: (await context.overrides.history(level)).map(viewOf) }
    },
  }),

  defineRoute({
    method: 'POST',
    url: '/controls/rollback',
    summary: 'Bring back an earlier version of the controls',
    phase: 'control',
    input: Type.Object({
      ...AtLevel.properties,
      to_version: Type.Integer({ minimum: 0 }),
      ...Terms.properties,
    }),
    async run(context, { to_version, ...input }) {
      const level = changeableLevel(context, input, { to_version, ...input })
      const versions = [...(await context.overrides.history(level)), { version: 0, controls: {} }]
      const earlier = versions.find(({ version }) => version === to_version)
      if (!earlier)
        throw Refusal.invalidArgument('NO_SUCH_VERSION', `Version ${to_version} is not in the history.`)
      return revise(
        context,
        level,
        { note: `Back to version ${to_version}.`, ...input },
        () => earlier.controls,
      )
    },
  }),
]

function levelOf({ rights, call }: RouteContext, { level }: AtLevel): Level {
  const isGlobal = level ? level === 'global' : rights.isAmong('platform')
  return isGlobal ? 'global' : { tenant: call.principal.tenant }
}

function changeableLevel(context: RouteContext, input: AtLevel, asked: unknown): Level {
  const level = levelOf(context, input)
  context.audit.note({ args: scrubArguments(asked), subject: `controls/${nameOf(level)}` })
  context.rights.assertAmong(level === 'global' ? 'platform' : 'operators')
  return level
}

async function revise(
  context: RouteContext,
  level: Level,
  { note, version: basedOn }: Static<typeof Terms>,
  change: (controls: ControlSet) => ControlSet,
): Promise<Json> {
  const { overrides, call, audit } = context
  const terms = { by: call.principal.userId, note: note && safeText(note, 500), basedOn }
  const { version } = await overrides.revise(level, terms, change)
  audit.changedState = true
  audit.note({ summary: `The ${nameOf(level)} controls are at version ${version}.` })
  return stateOf(context, level)
}

async function stateOf({ overrides, config, call }: RouteContext, level: Level): Promise<Json> {
  const { tenant } = call.principal
  const [controls, [global], [own]] = await Promise.all([
    overrides.current(tenant),
    overrides.history('global', 1),
    overrides.history({ tenant }, 1),
  ])
  return {
    ...controls.effective,
    level: nameOf(level),
    version: (level === 'global' ? global : own)?.version ?? 0,
    layers: { baseline: config.baseline, global: global?.controls ?? {}, tenant: own?.controls ?? {} },
  }
}

function viewOf({ at, note, ...revision }: Revision): Json {
  return { ...revision, at: new Date(at).toISOString(), note: note && { untrusted: true, text: note } }
}

function nameOf(level: Level): string {
  return level === 'global' ? level : 'tenant'
}

function assertNone(problems: string[]): void {
  if (problems.length > 0)
    throw Refusal.invalidArgument('INVALID_CONTROLS', safeText(`${problems.join('; ')}.`, 2000))
}
