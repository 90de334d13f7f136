import type { Backend, Call } from 'fastify-ops-mcp'
import { VoucherDto, type CreditRequest } from './schemas.js'

export interface VoucherBackend {
  get(call: Call, id: string): Promise<VoucherDto>
  credit(call: Call, id: string, request: CreditRequest): Promise<VoucherDto>
}

const PATH = 'vouchers'

export function overHttp(service: Backend): VoucherBackend {
  const reply = VoucherDto
  return {
    get: (call, id) => service.read(call, { path: [PATH, id], reply }),
    credit: (call, id, body) =>
      service.write(call, { method: 'POST', path: [PATH, id, 'credit'], body, reply }),
  }
}
