import type { FastifyInstance, FastifyRequest } from 'fastify'
import { isRecord } from '../../schemas/shape.js'
import type { Includes } from '../catalog/profiles.js'
import { withFinalSlash } from '../core/final-slash.js'
import type { Registry } from '../gate/registry.js'

/** The endpoint itself, or one of its profiles. Each is an OAuth resource of its own. */
export interface ProtectedResource {
  url: string
  includes: Includes
}

const everything: Includes = () => true

/** A route, and the same route for each profile. */
export function withProfiles(fastify: FastifyInstance, path: string): string[] {
  return [path, ...withFinalSlash(fastify, `${path}/:profile`)]
}

/** Nothing for a profile that does not exist. */
export function resourceOf(
  { params }: FastifyRequest,
  { config, profiles }: Registry,
): ProtectedResource | undefined {
  const { url } = config
  const name = isRecord(params) && typeof params.profile === 'string' ? params.profile : ''
  if (!name) return { url, includes: everything }
  const includes = profiles.get(name)
  return includes && { url: `${url}/${name}`, includes }
}
