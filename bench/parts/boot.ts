import { execFileSync } from 'node:child_process'
import { quantile, type Effort } from '../measure.js'
import type { World } from '../world.js'

const node = (script: string): string =>
  execFileSync(process.execPath, [script], { cwd: new URL('../..', import.meta.url), encoding: 'utf8' })

/** Each round is a new process that loads the package as it is published. */
export async function boot(_world: World, { rounds }: Effort): Promise<void> {
  node('scripts/build.js')
  const runs = Array.from(
    { length: rounds },
    () => JSON.parse(node('bench/servers/boot.js')) as Record<'import' | 'boot', number>,
  )
  for (const step of ['import', 'boot'] as const)
    console.log(
      `  ms to ${step}: ${quantile(
        runs.map((run) => run[step]),
        0.5,
      ).toFixed(0)}`,
    )
}
