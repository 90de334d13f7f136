import { setTimeout as sleep } from 'node:timers/promises'
import { reconcile } from './reconcile.js'
import type { Operation } from './record.js'
import { resend } from './resend.js'
import type { Outcome, Turn, WritingTool } from './turn.js'

/** About a second in all: most writes end within it, and the caller is spared a poll. */
const PAUSES_MS = [10, 20, 40, 80, 150, 300, 400]

/** Answers a repeated confirm or approval from the record. An unknown outcome is reconciled, then resent if that is safe. */
export async function replay(turn: Turn, tool: WritingTool, seen: Operation): Promise<Outcome> {
  turn.visit.note({ phase: 'replay' })
  if (seen.status === 'running') return { operation: await outlast(turn, seen), replayed: true }
  return { ...(await resend(turn, tool, await reconcile(turn, seen))), replayed: true }
}

async function outlast({ book }: Turn, seen: Operation): Promise<Operation> {
  let operation = seen
  for (const pause of PAUSES_MS) {
    if (operation.status !== 'running') break
    await sleep(pause)
    operation = (await book.get(operation.id)) ?? operation
  }
  return operation
}
