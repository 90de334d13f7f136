import type { WriteTool } from '../../plugins/catalog/tool.js'
import {
  allowanceOf,
  allowancesOf,
  LIMIT_NAMES,
  valueOf,
  currencyOf,
  type Allowance,
  type LimitName,
} from '../../plugins/controls/allowances.js'
import { policiesInForce, raisesIn } from '../../plugins/controls/policy-layers.js'
import { isAmongTenants } from '../../plugins/core/call.js'
import type { ControlSet, ToolPolicy } from '../../plugins/core/config/controls.js'
import type { Level, Revision } from '../../plugins/store/operation-store.js'
import { formatAmount } from '../../schemas/money.js'
import { time, untrusted, type UntrustedText } from '../../plugins/gate/governance/operation-view.js'
import { withoutOtherTenantsUsers } from './own-users.js'
import type { RouteContext } from './route.js'
import { writeStops, type WriteStop } from './write-stops.js'

const LAYERS = ['baseline', 'global', 'tenant'] as const
type Layer = (typeof LAYERS)[number]

export interface ControlsView extends ControlSet {
  level: 'global' | 'tenant'
  version: number
  layers: Record<Layer, ControlSet>
  write_stops: WriteStop[]
  allowances: AllowanceView[]
}

/** What one role may do with one tool without approval. */
export interface AllowanceView {
  tool: string
  budget?: WriteTool['spec']['budget']
  role: string
  currency?: string
  /** A write must be within any one of these. */
  options: Partial<Record<LimitName, LimitView>>[]
  /** The layer that allows nothing, if there are no options. */
  closed_in?: Layer
}

interface LimitView {
  value: string
  set_in: Layer
  /** Present if it is above the configured limit. */
  raised_until?: string
}

export interface RevisionView extends Omit<Revision, 'at' | 'note'> {
  at: string
  note?: UntrustedText
}

export function nameOf(level: Level): ControlsView['level'] {
  return level === 'global' ? level : 'tenant'
}

/** The layers that apply at a level: those above it, the baseline first, and its own. */
export async function layersAt(
  { overrides, config }: RouteContext,
  level: Level,
): Promise<{ above: ControlSet[]; own: ControlSet }> {
  const latest = async (at: Level): Promise<ControlSet> => (await overrides.history(at, 1))[0]?.controls ?? {}
  const above = level === 'global' ? [config.baseline] : [config.baseline, await latest('global')]
  return { above, own: await latest(level) }
}

export async function controlsView(context: RouteContext, level: Level): Promise<ControlsView> {
  const { overrides, config, catalog, call } = context
  const { tenant } = call.principal
  // First, as it can find a loss of data and change the controls.
  const controls = await overrides.current(tenant)
  const [[global], [own], write_stops] = await Promise.all([
    overrides.history('global', 1),
    overrides.history({ tenant }, 1),
    writeStops(context, level),
  ])
  const layers = { baseline: config.baseline, global: global?.controls ?? {}, tenant: own?.controls ?? {} }
  const applying = Object.values(layers).slice(0, level === 'global' ? 2 : 3)
  const shown = await withoutOtherTenantsUsers(context, layers)
  return {
    ...controls.effective,
    disabled_users: [...new Set(Object.values(shown).flatMap((layer) => layer.disabled_users ?? []))],
    level: nameOf(level),
    version: (level === 'global' ? global : own)?.version ?? 0,
    layers: shown,
    write_stops,
    allowances: [...catalog.tools.values()].flatMap((tool) =>
      tool.kind === 'write' && tool.spec.budget && isAmongTenants(call.principal, tool.domain.tenants)
        ? allowanceViews(tool, applying, config.clock())
        : [],
    ),
  }
}

/** `layers` are the controls that apply, the baseline first. */
export function allowanceViews(tool: WriteTool, layers: readonly ControlSet[], now: number): AllowanceView[] {
  const written = layers.map(({ policy }) => policy?.[tool.name] ?? {})
  return allowancesOf(tool, policiesInForce(written, now)).map((allowance) =>
    allowanceView(tool, allowance, raiseOf(allowance, written, now)),
  )
}

/** Gives the end of the raise that a limit depends on, if there is one. */
type RaiseOf = (name: LimitName, value: number) => string | undefined

function raiseOf({ role, currency }: Allowance, written: ToolPolicy[], now: number): RaiseOf {
  const [end] = written
    .flatMap((policy) => raisesIn(policy, now))
    .filter((rule) => rule.roles.includes(role) && [undefined, currency].includes(currencyOf(rule)))
    .map(({ raised_until = '' }) => time(Date.parse(raised_until)))
    .sort()
  const { options } = allowanceOf(written.slice(0, 1), role, currency)
  return (name, value) => (options.every((limits) => valueOf(limits, name) < value) ? end : undefined)
}

export function allowanceView(
  tool: WriteTool,
  { role, currency, options, closedBy }: Allowance,
  raisedUntil?: RaiseOf,
): AllowanceView {
  const { budget } = tool.spec
  const format = (minor: number): string =>
    budget === 'money' && currency ? formatAmount({ minor, currency }) : String(minor)
  return {
    tool: tool.name,
    budget,
    role,
    currency,
    options: options.map((limits) =>
      Object.fromEntries(
        LIMIT_NAMES.flatMap((name) => {
          const { value, layer = 0 } = limits[name] ?? {}
          if (value === undefined) return []
          return [
            [name, { value: format(value), set_in: LAYERS[layer], raised_until: raisedUntil?.(name, value) }],
          ]
        }),
      ),
    ),
    closed_in: closedBy === undefined ? undefined : LAYERS[closedBy],
  }
}

export function revisionView({ at, note, ...revision }: Revision): RevisionView {
  return { ...revision, at: time(at), note: untrusted(note) }
}
