import type { Json } from '../../schemas/shape.js'
import type { Catalog } from '../catalog/catalog.js'
import type { DomainCard } from '../catalog/domain-card.js'
import type { Governed } from '../catalog/tool.js'
import type { Controls } from '../controls/controls.js'
import { RISKS } from '../core/risk.js'
import { governanceOf } from './tool-definitions.js'

export function offersOf({ tools, resources, prompts }: Catalog, { name }: DomainCard): Governed[] {
  return [...tools.values(), ...resources.values(), ...prompts.values()].filter(
    ({ domain }) => domain.name === name,
  )
}

/** A domain's card with as much of what it offers as one person may see. It names no other tenant. */
export function cardOf(
  catalog: Catalog,
  { tenants: _, labels: _labels, ...card }: DomainCard,
  controls: Controls,
  isShown: (item: Governed) => boolean,
): Json {
  const shown = <Item extends Governed>(table: Map<string, Item>): Item[] =>
    [...table.values()].filter((item) => item.domain.name === card.name && isShown(item))
  const tools = shown(catalog.tools)
  return {
    ...card,
    risk: RISKS.findLast((risk) => tools.some((tool) => tool.risk === risk)) ?? 'R0',
    tools: tools.map((tool) => ({
      name: tool.name,
      does: tool.description.does,
      ...governanceOf(tool, controls),
      approvers: tool.kind === 'write' ? tool.spec.approvers : undefined,
    })),
    resources: shown(catalog.resources).map(({ name, scope, roles, spec: { uri, description } }) => ({
      name,
      uri,
      description,
      scope,
      roles,
    })),
  }
}
