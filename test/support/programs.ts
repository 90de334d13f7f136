import { execFile, spawnSync } from 'node:child_process'
import { join } from 'node:path'

/** For tap's `skip` option. In CI a missing program is a failure. */
export function skipWithout(program: string): string | false {
  if (!spawnSync(program, ['--help']).error) return false
  if (process.env.CI === 'true') throw new Error(`CI may not skip this test: it needs ${program} on PATH`)
  return `needs ${program} on PATH`
}

/** Gives what the program printed. If it fails, the error holds all of its output. */
export function run(
  program: string,
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
) {
  // Without the variables by which test runners take over their children.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:NODE_OPTIONS|NODE_TEST|_?TAP|_?PROCESSINFO)/.test(name),
  )
  const env = { ...Object.fromEntries(inherited), ...options.env }
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, { ...options, env, maxBuffer: 1 << 26 }, (error, stdout, stderr) =>
      error ? reject(new Error(`${program} ${args.join(' ')} failed:\n${stdout}${stderr}`)) : resolve(stdout),
    )
  })
}

/**
 * The file to load for a TypeScript file of the repository: its compiled copy under the project's runner,
 * and the file itself under tsx.
 */
export function runnable(file: string): string {
  const folder = process.env.TEST_COMPILED_FOLDER
  return folder ? join(folder, file.replace(/\.ts$/, '.js')) : file
}

/** The command that runs such a file as a program, in the same way as the test itself is run. */
export function nodeCommand(file: string): string[] {
  return [process.execPath, ...process.execArgv, runnable(file)]
}
