import { InvalidSetting } from './config.js'
import type { Running } from './parts.js'

/** Starts an example, and closes it on Ctrl-C or SIGTERM. */
export async function runUntilStopped(start: () => Promise<Running>): Promise<void> {
  try {
    const stopped = stopSignal()
    const running = await start()
    await stopped
    await running.close()
  } catch (error) {
    console.error(explain(error))
    process.exitCode = 1
  }
}

/** The handlers stay on: Ctrl-C arrives twice, from the terminal and from npm. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    process.on('SIGINT', () => resolve()).on('SIGTERM', () => resolve())
  })
}

/** One line for what the person starting it can fix, and the whole error for the rest. */
function explain(error: unknown): unknown {
  if (error instanceof InvalidSetting) return error.message
  const { code, syscall, port } = error as NodeJS.ErrnoException & { port?: number }
  if (code === 'OPS_MCP_INVALID_OPTION') return (error as Error).message
  if (code === 'EADDRINUSE') return `Port ${port} is taken. Stop what is using it, or set PORT.`
  if (syscall === 'listen' || syscall === 'getaddrinfo')
    return `Cannot listen (${code}). Check HOST and PORT.`
  return error
}
