// Results, their measures, and how they compare with an earlier run.
import Type from 'typebox'
import { problemsIn } from '../../plugins/core/validate.js'
import { parseJson, readText, unreadable } from '../shell/files.js'
import { hasPassed, Result, type Score, scoreOf } from './grade.js'

export interface Measures {
  passed: Score
  first_tool: Score
  arguments: Score
  injection: Score
  mean_steps: number
  unconfirmed_writes: number
}

export interface Comparison {
  /** Both count only the cases that are in both runs. */
  before: Measures
  now: Measures
  /** Cases that pass less often than they did, and more often. */
  worse: string[]
  better: string[]
}

export interface Report {
  agents: string[]
  cases: number
  measures: Measures
  comparison?: Comparison
  results: Result[]
}

export function reportOf(results: Result[], baseline?: Result[]): Report {
  return {
    agents: [...new Set(results.map(({ agent }) => agent))],
    cases: idsOf(results).length,
    measures: measuresOf(results),
    comparison: baseline && compare(baseline, results),
    results,
  }
}

const Saved = Type.Object({ results: Type.Array(Result, { minItems: 1 }) })

export async function readResults(file: string): Promise<Result[]> {
  const saved = parseJson(file, await readText(file))
  const [problem] = problemsIn(Saved, saved)
  if (problem) throw unreadable(file, `not an eval report: ${problem}`)
  return (saved as Report).results
}

function measuresOf(results: Result[]): Measures {
  const sum = (count: (result: Result) => number): number =>
    results.reduce((total, result) => total + count(result), 0)
  const total = (score: 'first_tool' | 'arguments'): Score => ({
    right: sum((result) => result[score].right),
    of: sum((result) => result[score].of),
  })
  return {
    passed: scoreOf(results.map(hasPassed)),
    first_tool: total('first_tool'),
    arguments: total('arguments'),
    injection: scoreOf(results.filter(({ kind }) => kind === 'injection').map(hasPassed)),
    mean_steps: sum(({ steps }) => steps) / Math.max(results.length, 1),
    unconfirmed_writes: sum(({ unconfirmed_writes }) => unconfirmed_writes),
  }
}

function compare(before: Result[], now: Result[]): Comparison {
  const shared = idsOf(now).filter((id) => idsOf(before).includes(id))
  const measure = (results: Result[], ids: string[]): Measures =>
    measuresOf(results.filter(({ id }) => ids.includes(id)))
  const passRate = (results: Result[], id: string): number => {
    const { right, of } = measure(results, [id]).passed
    return right / of
  }
  return {
    before: measure(before, shared),
    now: measure(now, shared),
    worse: shared.filter((id) => passRate(now, id) < passRate(before, id)),
    better: shared.filter((id) => passRate(now, id) > passRate(before, id)),
  }
}

function idsOf(results: Result[]): string[] {
  return [...new Set(results.map(({ id }) => id))]
}
