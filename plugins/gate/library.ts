// All that can be read beside tools: each domain's resources and prompts, its skills as both, and its card.
import type { Shape } from '../../schemas/shape.js'
import type { DomainCard } from '../catalog/card.js'
import { declaring } from '../catalog/catalog.js'
import { compilePrompt, type Prompt } from '../catalog/prompt.js'
import { compileResource, type Resource } from '../catalog/resource.js'
import { toolsNamedIn, type Skill } from '../catalog/skill.js'
import type { Governed } from '../catalog/tool.js'
import type { Suite } from '../suite/suite.js'
import type { Json } from '../views/view.js'
import { isMeantFor, isVisible, type Caller } from './access.js'
import { compileArguments } from './arguments.js'
import { cardOf, offersOf } from './cards.js'
import type { AnyTool, Definition } from './listing.js'

export interface Shelved<Item> {
  item: Item
  readArguments(given: unknown): Json
  isVisibleTo(caller: Caller): boolean
}

export interface Library {
  resources: Shelved<Resource>[]
  prompts: Shelved<Prompt>[]
  skills: { skill: Skill; isVisibleTo(caller: Caller): boolean }[]
  /** All can be read as resources. Only each SKILL.md is also listed as one. */
  skillFiles: Shelved<Resource>[]
}

export const SKILL_CACHE_SECONDS = 300

export function buildLibrary(
  suite: Suite,
  tools: ReadonlyMap<string, { tool: AnyTool; definition: Definition }>,
): Library {
  const { catalog, config } = suite
  const shelve = <Item extends Governed & { input: Shape }>(
    item: Item,
    isWanted = (_caller: Caller) => true,
  ): Shelved<Item> => ({
    item,
    readArguments: compileArguments(item.input),
    isVisibleTo: (caller) => isVisible(item, caller, config) && isWanted(caller),
  })

  const cards = Array.from(catalog.domains.values(), (card) => {
    const offers = offersOf(catalog, card)
    return shelve(cardResource(suite, card), (caller) =>
      offers.some((item) => isVisible(item, caller, config)),
    )
  })

  const published = new Map(Array.from(tools, ([name, { definition }]) => [name, definition]))
  const skills = [...catalog.skills.values()]
    .filter(({ requires }) => requires.every((domain) => catalog.domains.has(domain)))
    .filter(({ body }) => !body.split(/\W+/).some((word) => catalog.unsupported.has(word)))
    .map((skill) => {
      const named = declaring(`skill ${skill.name} of domain ${skill.domain.name}`, () =>
        toolsNamedIn(skill, published),
      )
      const needed = named.flatMap((name) => tools.get(name)?.tool ?? [])
      const isUsable = (caller: Caller): boolean => needed.every((tool) => isVisible(tool, caller, config))
      const files = skillFiles(skill).map((file) => shelve(file, isUsable))
      return { skill, files, prompt: shelve(skillPrompt(skill), isUsable) }
    })

  return {
    resources: [
      ...cards,
      ...Array.from(catalog.resources.values(), (resource) => shelve(resource)),
      ...skills.flatMap(({ skill, files }) => files.filter(({ item }) => item.spec.uri === skill.uri)),
    ],
    prompts: [
      ...skills.map(({ prompt }) => prompt),
      ...Array.from(catalog.prompts.values(), (prompt) => shelve(prompt)),
    ],
    skills: skills.map(({ skill, prompt }) => ({
      skill,
      isVisibleTo: (caller) => prompt.isVisibleTo(caller),
    })),
    skillFiles: skills.flatMap(({ files }) => files),
  }
}

function cardResource({ catalog, config, overrides }: Suite, card: DomainCard): Resource {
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

function skillFiles({
  name,
  files,
  frontmatter: { description },
  domain,
}: Skill & { domain: DomainCard }): Resource[] {
  const cacheSeconds = (): number => SKILL_CACHE_SECONDS
  return files.map(({ uri, mimeType, body }) =>
    compileResource({ name, uri, description, mimeType, read: () => body, cacheSeconds }, domain),
  )
}

function skillPrompt({
  name,
  body,
  frontmatter: { description },
  domain,
}: Skill & { domain: DomainCard }): Prompt {
  return compilePrompt({ name, description, run: () => [{ text: body }] }, domain)
}
