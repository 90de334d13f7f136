export const EXIT = { fine: 0, failed: 1, usage: 2, unreachable: 3 } as const

/** Ends the command with a message for the person, and an exit code for their script. */
export class Failure extends Error {
  readonly exitCode: number

  constructor(kind: Exclude<keyof typeof EXIT, 'fine'>, message: string) {
    super(message)
    this.exitCode = EXIT[kind]
  }
}

/** The message with its causes, because "fetch failed" alone does not say what went wrong. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const message = error.message || (error as NodeJS.ErrnoException).code || error.name
  const cause = error.cause === undefined ? '' : reasonOf(error.cause)
  return message.includes(cause) ? message : `${message.replace(/\.$/, '')}: ${cause}`
}
