import { useCallback, useEffect, useRef, useState } from 'preact/hooks'
import { get, messageOf, Refused } from './api.js'

export interface Resource<Data> {
  /** The last answer. It stays while a later request is under way, or has failed. */
  data?: Data
  problem?: string
  /** The API's code for the problem. */
  code?: string
  reload: () => Promise<void>
}

interface Loading<Data> {
  load?: (path: string) => Promise<Data>
  /** Milliseconds between loads, while the tab is in view. */
  every?: number
  /** Loads again whenever this changes. */
  after?: unknown
}

/** Loads nothing while there is no path. */
export function useResource<Data>(
  path: string | undefined,
  { load = get, every, after }: Loading<Data> = {},
): Resource<Data> {
  const [state, setState] = useState<Omit<Resource<Data>, 'reload'>>({})
  const asked = useRef(0)
  const shown = useRef(0)

  const reload = useCallback(async () => {
    if (path === undefined) return
    const attempt = ++asked.current
    const next = await load(path).then(
      (data) => ({ data, problem: undefined, code: undefined }),
      (error: unknown) => ({
        problem: messageOf(error),
        code: error instanceof Refused ? error.reason.code : undefined,
      }),
    )
    // Only a later answer makes this one needless. A later request may take long, and the caller counts on this one.
    if (attempt < shown.current) return
    shown.current = attempt
    setState((earlier) => ({ ...earlier, ...next }))
  }, [path])

  useEffect(() => void reload(), [reload, after])
  useInterval(reload, every)
  return { ...state, reload }
}

export function useInterval(task: () => Promise<unknown>, ms: number | undefined): void {
  useEffect(() => {
    if (ms === undefined) return undefined
    function runIfVisible(): void {
      if (!document.hidden) void task()
    }
    const timer = setInterval(runIfVisible, ms)
    document.addEventListener('visibilitychange', runIfVisible)
    return () => {
      clearInterval(timer)
      document.removeEventListener('visibilitychange', runIfVisible)
    }
  }, [task, ms])
}
