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
import type { Skill } from '../../catalog/skill.js'
import { Refusal } from '../../core/refusal.js'
import { safeText } from '../../core/views/free-text.js'
import { SKILL_CACHE_SECONDS, type Registry } from '../../gate/registry.js'
import type { Caller, Target } from '../../gate/request.js'
import { asText, cachedFor, defineMethod, LIST_CACHE, protocolError } from './method.js'

export const skillMethods = {
  'skills/list': defineMethod({
    find: ({ skills }, caller) => ({
      run: () => skills.filter(({ prompt }) => prompt.isVisibleTo(caller)).map(({ skill }) => entryOf(skill)),
    }),
    handle: (server, run, { audit }) =>
      server.setRequestHandler('skills/list', { params: ListSkillsRequestParamsSchema }, async () => ({
        skills: await run().catch(protocolError(audit)),
        ...LIST_CACHE,
      })),
  }),
  'skills/get': defineMethod({
    find(registry, caller, { uri }) {
      const target = findSkill(registry, caller, asText(uri), (skill) => skill.uri === uri)
      if (!target) throw Refusal.invalidArgument('UNKNOWN_SKILL', 'There is no such skill.')
      return target
    },
    handle: (server, run, { audit }) =>
      server.setRequestHandler('skills/get', { params: GetSkillRequestParamsSchema }, async () => ({
        skill: entryOf(await run().catch(protocolError(audit))),
        ...cachedFor(SKILL_CACHE_SECONDS),
      })),
  }),
  'resources/directory/read': defineMethod({
    find(registry, caller, params) {
      const uri = asText(params.uri)
      const target = findSkill(registry, caller, uri, ({ files }) => childrenOf(uri, files).length > 0)
      if (!target) throw Refusal.invalidArgument('UNKNOWN_DIRECTORY', 'There is no such directory.')
      return target
    },
    handle: (server, run, { audit }) =>
      server.setRequestHandler(
        'resources/directory/read',
        { params: ReadResourceDirectoryRequestParamsSchema },
        async ({ uri }) => ({
          resources: childrenOf(uri, (await run().catch(protocolError(audit))).files),
        }),
      ),
  }),
}

function findSkill(
  { skills }: Registry,
  caller: Caller,
  uri: string,
  matches: (skill: Skill) => boolean,
): Target<Skill> | undefined {
  caller.audit.note({ phase: 'read', resource: safeText(uri) })
  const found = skills.find(({ skill, prompt }) => matches(skill) && prompt.isVisibleTo(caller))
  return found && { item: found.prompt.item, readArguments: () => ({}), run: async () => found.skill }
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
