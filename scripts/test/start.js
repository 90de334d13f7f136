// The entry point of each test process. It runs the compiled copy of the test file that it is given.
import asyncHooks from 'node:async_hooks'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT, compiledPath } from './paths.js'

const [file] = process.argv.slice(2)
// tap names the snapshot file after the main script.
process.argv.splice(1, 2, join(ROOT, file))

// tap tracks every promise to learn which test an uncaught error belongs to, which takes a quarter of the CPU.
// Without that, an uncaught error ends the process and fails the file.
const { createHook } = asyncHooks
asyncHooks.createHook = () => createHook({})
syncBuiltinESMExports()
await import('tap')
asyncHooks.createHook = createHook
syncBuiltinESMExports()

// The example's identity provider warns on Node 20, which it works on.
const { warn } = console
console.warn = (...args) =>
  String(args[0]).includes('oidc-provider WARNING: Unsupported runtime') || warn(...args)

await import(pathToFileURL(compiledPath(file)).href)
