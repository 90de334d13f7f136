// Never run: test/boot/types.test.ts gives it to the compiler.
import { test } from 'node:test'
import { assertSafeWrite, type SafeWriteOptions } from '../../testing/index.js'

declare const options: SafeWriteOptions

await test('a test function can return it', () => assertSafeWrite(options))
await test('also an async one', async () => assertSafeWrite(options))

const promised: Promise<string[]> = assertSafeWrite(options)
let cases = await assertSafeWrite(options)
const [first, ...others] = cases
const names: (string | undefined)[] = [first, ...others, ...new Set(cases), ...(await promised)]
if (cases && cases.length > 0 && cases.includes('replay'))
  console.log(
    names,
    cases.map((name) => name.trim()),
  )

cases = []
// @ts-expect-error -- the list is not `any`
console.log(cases.status)
