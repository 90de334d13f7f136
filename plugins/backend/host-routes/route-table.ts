import type { FastifyInstance, FastifySchema } from 'fastify'

/** One of the host's own routes. */
export interface HostRoute {
  method: string
  url: string
  schema: FastifySchema
  /** The context that declares it, which knows the shared schemas that it may refer to. */
  context: FastifyInstance
}

/** Takes a name such as `GET /orders/:id`. */
export type FindRoute = (name: string) => HostRoute

/** Fastify shows a route's schemas only while it is added, so this sees the routes that are added later. */
export function watchRoutes(host: FastifyInstance): FindRoute {
  const routes = new Map<string, () => HostRoute>()
  host.addHook('onRoute', function (options) {
    if (options.config?.opsMcp) return
    for (const method of [options.method].flat()) {
      // Read later, as another onRoute hook may still change the schema.
      const read = (): HostRoute => ({
        method,
        url: options.url,
        schema: options.schema ?? {},
        context: this,
      })
      routes.set(normalize(`${method} ${options.url}`), read)
    }
  })

  return (name) => {
    const wanted = normalize(name)
    const route = routes.get(wanted)
    if (route) return route()
    const similar = [...routes.keys()].filter((each) => isSimilar(each, wanted)).slice(0, 5)
    throw new Error(
      similar.length > 0
        ? `the host has no route "${name}". It has ${similar.join(', ')}`
        : `the host has no route "${name}". Give its method and whole path, and register the core plugin before that route`,
    )
  }
}

/** Also reads OpenAPI's `{id}`, and forgives letter case in the method, a last slash and a missing pattern. */
function normalize(name: string): string {
  const [method = '', path = ''] = name.trim().split(/\s+/)
  const segments = path.split('/').map((segment) => segment.replace(/^\{(\w+)\}$|^:(\w+)\(.*\)$/, ':$1$2'))
  return `${method.toUpperCase()} ${segments.join('/').replace(/(?<=.)\/$/, '')}`
}

/** The same path but for a prefix or the names of its parameters. */
function isSimilar(known: string, wanted: string): boolean {
  const pathOf = (name: string): string => name.slice(name.indexOf(' ') + 1).replace(/:\w+/g, ':')
  return !known.startsWith('HEAD') && pathOf(known).endsWith(pathOf(wanted))
}
