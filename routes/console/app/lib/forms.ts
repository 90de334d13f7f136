import type { TargetedSubmitEvent } from 'preact'

export type Entries = Record<string, string | undefined>

/** The fields by name, trimmed, and without the empty ones. */
export function entriesOf(form: HTMLFormElement, submitter?: HTMLElement | null): Entries {
  const filled = [...new FormData(form, submitter)].flatMap(([name, value]) =>
    typeof value === 'string' && value.trim() ? [[name, value.trim()] as const] : [],
  )
  return Object.fromEntries(filled)
}

export function submitted(
  handle: (entries: Entries, form: HTMLFormElement) => void,
): (event: TargetedSubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault()
    handle(entriesOf(event.currentTarget, event.submitter), event.currentTarget)
  }
}
