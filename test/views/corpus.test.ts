import { readFile } from 'node:fs/promises'
import t from 'tap'
import { HELD_OUT, measure, TUNING } from './corpus.js'

t.test('docs/security.md gives the misses and false alarms of masking on the corpus', async (t) => {
  const page = await readFile(new URL('../../docs/security.md', import.meta.url), 'utf8')
  const [tuning, heldOut] = [measure(TUNING), measure(HELD_OUT)]
  for (const [index, { kind }] of tuning.entries()) {
    const cells = [tuning[index], heldOut[index]].map(({ wrong, total }) => `${wrong.length} of ${total}`)
    t.match(page, `${kind} | ${cells.join(' | ')} |`)
  }
})
