/**
 * A button can turn into another between the halves of a double click, or while Enter is held down:
 * "Switch writes off" into "Switch writes on". Only the first press counts.
 */
export function ignoreRepeatedPresses(): void {
  addEventListener('click', (click) => click.detail > 1 && isOnButton(click) && swallow(click), true)
  addEventListener('keydown', (key) => key.repeat && key.key === 'Enter' && swallow(key), true)
}

function isOnButton({ target }: Event): boolean {
  return target instanceof Element && target.closest('button') !== null
}

function swallow(event: Event): void {
  event.preventDefault()
  event.stopPropagation()
}
