// A process that runs test files one after another, as the runner sends them. Loading the dependencies and
// warming them up takes longer than most files' tests, and this way it happens once.
import { on } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import current, { setCurrent } from './current-test.js'
import { loadTap } from './load-tap.js'
import { bundlePath } from './paths.js'

const messages = on(process, 'message')
// A file may have left a timer or a socket open.
process.once('disconnect', () => process.exit())
const tap = await loadTap()
tap.setTimeout(0)

for await (const [file] of messages) {
  await tap.test(file, { timeout: Number(process.env.TAP_TIMEOUT) * 1000 }, async (t) => {
    setCurrent(t)
    await import(pathToFileURL(bundlePath(file)).href)
  })
  // tap has let go of the channel, and would end its run while this process waits for the next file.
  process.channel.ref()
  // The line with which tap closes a process of its own. Not a tap comment, which may be held back.
  await setImmediate()
  const { total, pass, fail, skip } = current.assertTotals
  process.stdout.write(`# { total: ${total}, pass: ${pass}, fail: ${fail}, skip: ${skip} }\n`)
}
