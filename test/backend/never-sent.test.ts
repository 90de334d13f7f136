import { once } from 'node:events'
import { createServer, type AddressInfo, type Socket } from 'node:net'
import t from 'tap'
import { createBackend, Money } from '../../index.js'
import { openPlainShop, refund } from '../operations/plain-shop.js'

const PORTS: Record<string, (socket: Socket) => unknown> = {
  'a TLS handshake that hangs': () => {},
  'a TLS handshake that is reset': (socket) => socket.resetAndDestroy(),
  'https to a plain port': (socket) => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n'),
}

for (const [title, answer] of Object.entries(PORTS)) {
  t.test(`${title} fails the write and leaves no lock`, async (t) => {
    const server = createServer((socket) => {
      socket.on('error', () => {}).once('data', () => answer(socket))
      t.teardown(() => void socket.destroy())
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const backend = createBackend({
      url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
      audience: 'shop',
      credentials: { authorize: async () => ({ headers: {} }) },
      timeoutMs: 300,
    })
    t.teardown(() => backend.close().then(() => void server.close()))
    const { staff, follow } = await openPlainShop(t, {
      commit: (call, body) =>
        backend.write(call, { method: 'POST', path: ['refunds'], body, reply: Money() }),
    })

    const { confirm, operation_id } = await staff.preview('pay_back', refund('60.00'))
    t.equal((await confirm()).error?.kind, 'unavailable')
    t.equal((await follow(operation_id)).status, 'failed')
    t.ok((await staff.preview('pay_back', refund('60.00'))).confirm_token)
  })
}
