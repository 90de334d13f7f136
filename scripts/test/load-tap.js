// Loads tap, in each process that runs tests.
import asyncHooks from 'node:async_hooks'
import { syncBuiltinESMExports } from 'node:module'

export async function loadTap() {
  // The example's identity provider warns on Node 20, which it works on.
  const { warn } = console
  console.warn = (...args) => {
    if (!String(args[0]).includes('oidc-provider WARNING: Unsupported runtime')) warn(...args)
  }

  // tap tracks every promise to learn which test an uncaught error belongs to, which takes a quarter of the CPU.
  // Without that, an uncaught error ends the process and fails the file.
  const { createHook } = asyncHooks
  asyncHooks.createHook = () => ({ enable() {}, disable() {} })
  syncBuiltinESMExports()
  const { default: tap } = await import('tap')
  asyncHooks.createHook = createHook
  syncBuiltinESMExports()
  return tap
}
