import { useQuery, type UseQueryResult } from '@tanstack/preact-query'
import { useState } from 'preact/hooks'
import type { Input } from '../../../governance/routes.js'
import type { Operation } from '../lib/answers.js'
import { ask, codeOf, Unanswered } from '../lib/api.js'
import { t } from '../lib/i18n.js'
import { noteChange, polling } from '../lib/queries.js'
import { useAction } from '../lib/use-action.js'
import { cacheOperation, operationQuery } from './cache.js'
import { useDraft, type Draft } from './use-draft.js'
import { useFigures, type Figures } from './use-figures.js'

type Decision = 'approve' | 'reject' | 'confirm' | 'withdraw' | 'review' | 'reconcile' | 'resolve'

/** What the viewer last did about the operation. */
type Attempt = { note?: string } & (
  | { [Verb in Decision]: { verb: Verb } & Omit<Input<`POST /operations/:id/${Verb}`>, 'id'> }[Decision]
  | { verb: 'resend' }
)

export interface LiveOperation {
  operation: Operation
  figures: Figures
  /** The note for a decision or a review. */
  draft: Draft
  isBusy: boolean
  problem?: string
  /** Set once the attempt has been answered. `stepsSeen` is the length that the timeline had before. */
  attempt?: Attempt & { stepsSeen: number }
  act: (attempt: Attempt) => void
}

const REFRESH_MS: Partial<Record<Operation['status'], number>> = {
  running: 2000,
  preview: 5000,
  pending_approval: 5000,
  accepted: 5000,
  unknown: 5000,
  // A colleague can still review or correct it.
  done: 15_000,
  failed: 15_000,
}

/** The operation from the cache, loaded again for as long as it can change. */
export function useOperation(id: string): UseQueryResult<Operation> {
  return useQuery({
    ...operationQuery(id),
    ...polling(
      ({ state: { data } }: { state: { data?: Operation } }) => (data && REFRESH_MS[data.status]) ?? false,
    ),
    // So that a card does not load again what its list has just brought.
    staleTime: 2000,
  })
}

/** Adds what the viewer can do about an operation, and has done. */
export function useLiveOperation(operation: Operation): LiveOperation {
  const { operation_id: id } = operation
  const draft = useDraft(id)
  const [attempt, setAttempt] = useState<LiveOperation['attempt']>()
  const { run, isBusy, problem } = useAction()
  const figures = useFigures(operation)

  async function submit({ verb, ...body }: Attempt): Promise<void> {
    const seen = verb === 'approve' || verb === 'confirm' ? figures.shown?.seen : undefined
    // The API resends an unknown write when it is approved again.
    const decision = verb === 'resend' ? 'approve' : verb
    try {
      const answer = await ask(`POST /operations/:id/${decision}`, { ...body, id, seen })
      cacheOperation(answer)
      if (body.note && !answer.replayed) draft.set('')
      if (answer.backend_problem)
        throw new Error(t('The backend could not be asked. {reason}', { reason: answer.backend_problem }))
      if (answer.not_resent)
        throw new Error(t('It was not sent again. {reason}', { reason: answer.not_resent }))
    } catch (error) {
      if (codeOf(error) === 'REQUEST_CHANGED') return figures.showAfterRefusal()
      // A refusal can close the request, and a lost answer can hide that it ran.
      const fresh = await operationQuery(id)
        .queryFn()
        .catch(() => operation)
      cacheOperation(fresh)
      if (!(error instanceof Unanswered) || fresh.status === operation.status) throw error
    }
  }

  function act(next: Attempt): void {
    run(async () => {
      setAttempt(undefined)
      await submit(next).finally(() => {
        setAttempt({ ...next, stepsSeen: operation.timeline.length })
        noteChange()
      })
    })
  }

  return { operation, figures, draft, isBusy, problem, attempt, act }
}
