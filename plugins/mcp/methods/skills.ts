// The Skills extension. A skill's files are read like any other resource.
import { createHash } from 'node:crypto'
import {
  DIRECTORY_MIME_TYPE,
  GetSkillRequestParamsSchema,
  ListSkillsRequestParamsSchema,
  ReadResourceDirectoryRequestParamsSchema,
  type DirectoryResource,
} from '@modelcontextprotocol/core/ext/skills'
import type { Json } from '../../../schemas/shape.js'
import type { SkillFile } from '../../catalog/skill-files.js'
import type { DomainSkill, Skill } from '../../catalog/skill.js'
import { Refusal } from '../../core/refusal.js'
import { safeText } from '../../core/views/free-text.js'
import { SKILL_CACHE_SECONDS, type Registry } from '../../gate/registry.js'
import type { Caller, Target } from '../../gate/request.js'
import { asText, cachedFor, defineMethod, LIST_CACHE } from './method.js'

export const skillMethods = {
  'skills/list': defineMethod({
    params: ListSkillsRequestParamsSchema,
    find: (registry, caller) => ({
      run: () => ({ skills: visibleSkills(registry, caller).map(entryOf), ...LIST_CACHE }),
    }),
  }),
  'skills/get': defineMethod({
    params: GetSkillRequestParamsSchema,
    find(registry, caller, { uri }) {
      caller.audit.note({ phase: 'read', resource: safeText(asText(uri)) })
      const skill = visibleSkills(registry, caller).find((each) => each.uri === uri)
      if (!skill) throw Refusal.invalidArgument('UNKNOWN_SKILL', 'There is no such skill.')
      return skillTarget(skill, { skill: entryOf(skill), ...cachedFor(SKILL_CACHE_SECONDS) })
    },
  }),
  'resources/directory/read': defineMethod({
    params: ReadResourceDirectoryRequestParamsSchema,
    find(registry, caller, params) {
      const uri = asText(params.uri)
      caller.audit.note({ phase: 'read', resource: safeText(uri) })
      const skill = visibleSkills(registry, caller).find(({ files }) => childrenOf(uri, files).length > 0)
      if (!skill) throw Refusal.invalidArgument('UNKNOWN_DIRECTORY', 'There is no such directory.')
      return skillTarget(skill, { resources: childrenOf(uri, skill.files) })
    },
  }),
}

function visibleSkills({ skills }: Registry, caller: Caller): DomainSkill[] {
  return skills.filter(({ prompt }) => prompt.isVisibleTo(caller)).map(({ skill }) => skill)
}

function skillTarget({ name, domain }: DomainSkill, result: Json): Target<Json> {
  return { item: { name, domain, risk: 'R0' }, readArguments: () => ({}), run: async () => result }
}

function entryOf({ uri, frontmatter, files }: Skill): Json {
  const resources = files.map(({ uri, body }) => ({
    uri,
    digest: `sha256:${createHash('sha256').update(body).digest('hex')}`,
    size: Buffer.byteLength(body),
  }))
  return { uri, frontmatter, resources }
}

function childrenOf(directory: string, files: SkillFile[]): DirectoryResource[] {
  const children = new Map<string, DirectoryResource>()
  for (const { uri, mimeType } of files.filter((file) => file.uri.startsWith(`${directory}/`))) {
    const [name = '', deeper] = uri.slice(directory.length + 1).split('/')
    if (name)
      children.set(name, {
        uri: `${directory}/${name}`,
        name,
        mimeType: deeper ? DIRECTORY_MIME_TYPE : mimeType,
      })
  }
  return [...children.values()]
}
