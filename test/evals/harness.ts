import type { Test } from 'tap'
import type { Case } from '../../cli/eval/case.js'
import { grade } from '../../cli/eval/grade.js'
import { modelAgent } from '../../cli/eval/model.js'
import type { EvalTarget } from '../../testing/index.js'
import { runCase } from '../../cli/eval/with-model.js'
import { type Script, startStandIn } from './stand-in.js'

export const TEMPLATE = 'cli/templates/voucher/evals'

/** Gives a function that runs a case as the command does, with a script behind the model endpoint. */
export async function scriptedRunner(t: Test, target: EvalTarget) {
  const { baseUrl, scripts, requests } = await startStandIn(t)
  const agent = await modelAgent({ provider: 'openai-compatible', model: 'script', baseUrl, maxSteps: 12 })
  return async (evalCase: Case, script: Script) => {
    scripts[0] = script
    const recording = await runCase(target, evalCase, agent)
    const result = grade(evalCase, recording, 'script')
    const checks = [...new Set(result.failures.map(({ check }) => check))]
    return { ...result, recording, checks, lastRequest: requests.at(-1) }
  }
}
