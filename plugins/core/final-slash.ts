import type { FastifyInstance } from 'fastify'

/** The routes that answer a path with and without a final slash. A host that ignores it would refuse the second. */
export function withFinalSlash({ initialConfig }: FastifyInstance, path: string): string[] {
  const ignoresIt = initialConfig.routerOptions?.ignoreTrailingSlash || initialConfig.ignoreTrailingSlash
  return ignoresIt ? [path] : [path, `${path}/`]
}
