// Tests boot hundreds of hosts with the same routes, and compiling their schemas is the largest part of a boot.
import { createRequire } from 'node:module'

const requireAsFastify = createRequire(createRequire(import.meta.url).resolve('fastify'))
const COMPILERS = ['@fastify/ajv-compiler', '@fastify/fast-json-stringify-compiler']

/** Makes Fastify's default compilers compile each schema once in this process. One that fails, fails each time. */
export function shareCompiledSchemas() {
  for (const name of COMPILERS) {
    const createFactory = requireAsFastify(name)
    const compiled = new Map()
    const withCache = (...args) => cachingFactory(createFactory(...args), compiled)
    requireAsFastify.cache[requireAsFastify.resolve(name)].exports = Object.assign(withCache, createFactory)
  }
}

function cachingFactory(buildCompiler, compiled) {
  return (sharedSchemas, options) => {
    let compiler
    const compile = (route) => (compiler ??= buildCompiler(sharedSchemas, options))(route)
    return (route) => {
      const key = keyOf([sharedSchemas, options, route.httpPart, route.schema])
      if (!key) return compile(route)
      if (!compiled.has(key)) compiled.set(key, compile(route))
      return compiled.get(key)
    }
  }
}

/** Undefined if JSON does not tell all, or if a schema has an id, by which others may refer to it. */
function keyOf(inputs) {
  let isComplete = true
  const key = JSON.stringify(inputs, (name, value) => {
    if (name === '$id' || typeof value === 'function' || value instanceof RegExp) isComplete = false
    return isComplete ? value : undefined
  })
  return isComplete ? key : undefined
}
