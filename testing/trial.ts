// What a safety case works with: one tool on fresh state, the person who uses it, and a second person.
import assert from 'node:assert/strict'
import type { Tool } from '../plugins/catalog/tool.js'
import type { Answer, TestCaller } from './caller.js'
import { PLATFORM, toolOf, type Person, type TestHost } from './host.js'

type Json = Record<string, unknown>
export type Awaitable<T> = T | Promise<T>

export interface WriteUnderTest {
  /** It is closed after the case. */
  host: TestHost
  args: Json
  /** How often the backend has applied this write. Count one that it has accepted and not yet finished. */
  countEffects(): Awaitable<number>
  /** For R2 and R3: valid arguments that ask for something else. */
  otherArgs?: Json
  /** For R2 and R3: changes the subject so that a preview no longer holds. False if nothing can. */
  changeSubject?: (() => unknown) | false
}

/** Confirms or approves a write. It can be called again. */
export type Send = () => Promise<Answer>

export interface Trial extends WriteUnderTest {
  tool: Tool
  person: Person
  caller: TestCaller
  /** May approve the caller's requests, and resolve their unknown outcomes. */
  approver: TestCaller
  /** Does everything that comes before the write is sent. */
  prepare(this: void, args?: Json): Promise<Send>
  expectEffects(this: void, count: number, explanation?: string): Promise<void>
}

export type Check = (trial: Trial) => Promise<void>

export async function startTrial(name: string, person: Person, write: WriteUnderTest): Promise<Trial> {
  const { host } = write
  const tool = toolOf(host, name)
  const caller = host.as(person)
  const approvers = tool.kind === 'write' ? (tool.spec.approvers ?? []) : []
  const roles = [...person.roles, ...approvers, ...PLATFORM]
  const approver = host.as({ ...person, userId: 'approver', roles })
  const effectsBefore = await write.countEffects()
  return {
    ...write,
    tool,
    person,
    caller,
    approver,
    async prepare(args = write.args) {
      if (tool.kind !== 'write') return () => caller.call(name, args)
      const { confirm, needs_approval } = await caller.preview(name, args)
      if (!needs_approval) return confirm
      const { operation_id } = await confirm()
      return () => approver.decide(operation_id, 'approve')
    },
    async expectEffects(count, explanation) {
      const effects = (await write.countEffects()) - effectsBefore
      const problem = `it took effect ${effects} times, not ${count}`
      assert.equal(effects, count, explanation ? `${problem}: ${explanation}` : problem)
    },
  }
}

/** The backend has the write, finished or not. */
export function isApplied({ status }: Answer): boolean {
  return status === 'done' || status === 'accepted'
}

export function assertApplied(answer: Answer, problem: string): void {
  assert.ok(isApplied(answer), `${problem}. The answer was ${JSON.stringify(answer)}`)
}
