// A playbook in a SKILL.md file. It is served to whoever can see every tool that it names.
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import Type, { type Static } from 'typebox'
import { isRecord, type Json } from '../../schemas/shape.js'
import { problemsIn } from '../core/validate.js'
import type { DomainCard } from './domain-card.js'
import { readSkillFiles, type SkillFile } from './skill-files.js'

const Frontmatter = Type.Object({
  name: Type.String({ pattern: '^[a-z0-9]+(-[a-z0-9]+)*$', maxLength: 64 }),
  description: Type.String({ minLength: 1, maxLength: 1024 }),
  /** `requires` lists the other domains whose tools it names. Without one of them, it is left out. */
  metadata: Type.Optional(Type.Record(Type.String(), Type.String())),
})

export interface Skill {
  name: string
  uri: string
  frontmatter: Static<typeof Frontmatter>
  /** SKILL.md itself among them. */
  files: SkillFile[]
  /** What follows the frontmatter. */
  body: string
  requires: string[]
}

export type DomainSkill = Skill & { domain: DomainCard }

/** Reads `<name>/SKILL.md` for each folder in this one. */
export async function readSkills(folder: URL): Promise<Skill[]> {
  const root = fileURLToPath(folder)
  const names = (await readdir(root, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
  return Promise.all(
    names.sort().map(async (name) => {
      try {
        return await parseSkill(name, await readSkillFiles(join(root, name), `skill://${name}`))
      } catch (error) {
        throw new Error(`${name}/SKILL.md: ${(error as Error).message}`)
      }
    }),
  )
}

async function parseSkill(name: string, files: SkillFile[]): Promise<Skill> {
  const uri = `skill://${name}/SKILL.md`
  const text = files.find((file) => file.uri === uri)?.body
  if (typeof text !== 'string') throw new Error('it is missing')
  const [, head, body = ''] = /^---[ \t]*\r?\n(.*?)\r?\n---[ \t]*\r?\n(.*)$/s.exec(text) ?? []
  if (head === undefined)
    throw new Error('it must start with its name and description between two lines of ---')
  const { parse } = await import('yaml')
  const frontmatter = parse(head) as Skill['frontmatter']
  const problems = problemsIn(Frontmatter, frontmatter)
  if (problems.length > 0) throw new Error(problems.join('; '))
  if (frontmatter.name !== name) throw new Error('its "name" must be that of its folder')
  const requires = frontmatter.metadata?.requires?.split(/[\s,]+/).filter(Boolean) ?? []
  return { name, uri, frontmatter, files, body: body.trim(), requires }
}

const SNAKE_CASE = /\b[a-z][a-z\d]*(?:_[a-z\d]+)+\b/g
const CODE_WORD = /(?<=`)[a-z][a-z\d_]*(?=`)/g
const CALL = /\b([a-z][a-z\d_]*)\(([^)]*)\)/g

interface Schemas {
  inputSchema: Json
  outputSchema: Json
}

/** The tools that it names. Throws if it names a tool, an argument or a field that does not exist. */
export function toolsNamedIn({ body }: Skill, published: ReadonlyMap<string, Schemas>): string[] {
  const words = [...new Set([...(body.match(SNAKE_CASE) ?? []), ...(body.match(CODE_WORD) ?? [])])]
  const calls = [...body.matchAll(CALL)].filter(([, name = '']) => name.includes('_') || published.has(name))
  const tools = [...new Set([...words, ...calls.map(([, name = '']) => name)])].filter((word) =>
    published.has(word),
  )
  const known = new Set(
    tools.flatMap((tool) => [tool, ...Object.values(published.get(tool) ?? {}).flatMap(wordsIn)]),
  )

  const wrongArguments = calls.flatMap(([, tool = '', list = '']) => {
    const valid = Object.keys(published.get(tool)?.inputSchema.properties ?? {})
    const given = list.split(',').flatMap((argument) => /\w+/.exec(argument) ?? [])
    return tools.includes(tool)
      ? given.filter((name) => !valid.includes(name)).map((name) => `${tool} has no argument "${name}"`)
      : []
  })
  const problems = [
    ...wrongArguments,
    ...words
      .filter((word) => !known.has(word))
      .map((word) => `"${word}" is no tool, nor a field of one that it names`),
  ]
  if (problems.length > 0) throw new Error(problems.join('; '))
  return tools
}

function wordsIn(schema: unknown): string[] {
  if (!isRecord(schema)) return []
  const fields = Object.entries(schema.properties ?? {})
  return [
    ...(Array.isArray(schema.enum) ? schema.enum.map(String) : []),
    ...fields.flatMap(([name, field]) => [name, ...wordsIn(field)]),
    ...wordsIn(schema.items),
  ]
}
