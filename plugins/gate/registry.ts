// Everything that clients can list and name, prepared once at boot.
import type { Json, Shape } from '../../schemas/shape.js'
import { declaring } from '../catalog/catalog.js'
import type { DomainCard } from '../catalog/domain-card.js'
import { withoutDeadPointers } from '../catalog/pointers.js'
import { resolveProfiles, type Includes } from '../catalog/profiles.js'
import { compilePrompt, type Prompt } from '../catalog/prompt.js'
import { compileResource, type Resource } from '../catalog/resource.js'
import { toolsNamedIn, type DomainSkill } from '../catalog/skill.js'
import type { Governed } from '../catalog/tool.js'
import { compileArguments } from './arguments.js'
import { cardOf, offersOf } from './domain-cards.js'
import { OWN_TOOLS } from './operation-tools.js'
import type { Caller, Services } from './request.js'
import {
  definitionOf,
  listEntryOf,
  type AnyTool,
  type Definition,
  type ListEntry,
} from './tool-definitions.js'
import { isMeantFor, isVisible } from './visibility.js'

export interface Published<Item> {
  item: Item
  readArguments(given: unknown, caller?: Caller): Json
  isVisibleTo(caller: Caller): boolean
}

interface PublishedTool extends Published<AnyTool> {
  definition: Definition
  listEntry: ListEntry
}

export interface Registry extends Services {
  tools: Map<string, PublishedTool>
  resources: Published<Resource>[]
  prompts: Published<Prompt>[]
  /** Each file can be read as a resource. Only SKILL.md is also listed as one. */
  skills: { skill: DomainSkill; prompt: Published<Prompt>; files: Published<Resource>[] }[]
  profiles: Map<string, Includes>
}

export const SKILL_CACHE_SECONDS = 300

export function buildRegistry(services: Services): Registry {
  const { catalog, config } = services
  const publish = <Item extends Governed & { input: Shape }>(
    item: Item,
    isUseful = (_caller: Caller) => true,
  ): Published<Item> => {
    const read = compileArguments(item.input, config.ignoredArguments)
    return {
      item,
      readArguments: (given, caller) =>
        read(given, {
          ...(caller && config.settingsOf(caller.principal.tenant)),
          now: config.clock(),
          isWrite: item.risk !== 'R0',
        }),
      isVisibleTo: (caller) => isVisible(item, caller, config) && isUseful(caller),
    }
  }

  const tools = new Map<string, PublishedTool>()
  const all = [...catalog.tools.values(), ...OWN_TOOLS].sort((a, b) => (a.name < b.name ? -1 : 1))
  const names = new Set(all.map(({ name }) => name))
  for (const tool of all) {
    const exists = (name: string): boolean => names.has(name) || name in (tool.input.properties ?? {})
    const notWhen = withoutDeadPointers(tool.description.notWhen, exists)
    const described = { ...tool, description: { ...tool.description, notWhen } }
    const definitions = { definition: definitionOf(described), listEntry: listEntryOf(described) }
    tools.set(tool.name, { ...declaring(`tool ${tool.name}`, () => publish(tool)), ...definitions })
  }

  const cards = Array.from(catalog.domains.values(), (card) => {
    const offers = offersOf(catalog, card)
    return publish(cardResource(services, card), (caller) =>
      offers.some((item) => isVisible(item, caller, config)),
    )
  })

  const definitions = new Map(Array.from(tools, ([name, { definition }]) => [name, definition]))
  const skills = [...catalog.skills.values()]
    .filter(({ requires }) => requires.every((domain) => catalog.domains.has(domain)))
    .filter(({ body }) => !body.split(/\W+/).some((word) => catalog.unsupported.has(word)))
    .map((skill) => {
      const named = declaring(`skill ${skill.name} of domain ${skill.domain.name}`, () =>
        toolsNamedIn(skill, definitions),
      )
      const isUsable = (caller: Caller): boolean =>
        named.every((name) => tools.get(name)?.isVisibleTo(caller))
      const files = skillFiles(skill).map((file) => publish(file, isUsable))
      return { skill, files, prompt: publish(skillPrompt(skill), isUsable) }
    })

  return {
    ...services,
    tools,
    resources: [
      ...cards,
      ...Array.from(catalog.resources.values(), (resource) => publish(resource)),
      ...skills.flatMap(({ skill, files }) => files.filter(({ item }) => item.spec.uri === skill.uri)),
    ],
    prompts: [
      ...skills.map(({ prompt }) => prompt),
      ...Array.from(catalog.prompts.values(), (prompt) => publish(prompt)),
    ],
    skills,
    profiles: resolveProfiles(catalog, config.profiles),
  }
}

export function visibleTo<Item>(caller: Caller, published: Published<Item>[]): Item[] {
  return published.filter((each) => each.isVisibleTo(caller)).map(({ item }) => item)
}

function cardResource({ catalog, config, overrides }: Services, card: DomainCard): Resource {
  return compileResource(
    {
      name: `${card.name}_card`,
      uri: `ops-mcp://domains/${card.name}`,
      description: `${card.area}: who owns this domain, whose data it reaches, and its tools with their tiers.`,
      mimeType: 'application/json',
      async read({ principal }) {
        const controls = await overrides.recent(principal.tenant)
        const isShown = (item: Governed): boolean =>
          isMeantFor(item, principal, config) && !controls.hides(item, principal)
        return JSON.stringify(cardOf(catalog, card, controls, isShown))
      },
    },
    card,
  )
}

function skillFiles({ name, files, frontmatter, domain }: DomainSkill): Resource[] {
  const cacheSeconds = (): number => SKILL_CACHE_SECONDS
  return files.map(({ uri, mimeType, body }) =>
    compileResource(
      { name, uri, description: frontmatter.description, mimeType, read: () => body, cacheSeconds },
      domain,
    ),
  )
}

function skillPrompt({ name, body, frontmatter, domain }: DomainSkill): Prompt {
  return compilePrompt({ name, description: frontmatter.description, run: () => [{ text: body }] }, domain)
}
