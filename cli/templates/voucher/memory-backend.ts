import { Refusal, toMoney, type Call } from 'fastify-ops-mcp'
import type { VoucherBackend } from './backend.js'
import type { CreditRequest, VoucherDto } from './schemas.js'

/** Stands in for the service in tests. Like most services, it applies every request that it gets. */
export class MemoryBackend implements VoucherBackend {
  credits = 0
  stored: VoucherDto = {
    id: 'V-1001',
    status: 'active',
    holder_email: 'alice@example.com',
    currency: 'USD',
    balance_cents: 2500,
  }

  async get(_call: Call, id: string): Promise<VoucherDto> {
    if (id !== this.stored.id) throw Refusal.notFound()
    return this.stored
  }

  async credit(call: Call, id: string, { amount }: CreditRequest): Promise<VoucherDto> {
    const found = await this.get(call, id)
    this.stored = { ...found, balance_cents: found.balance_cents + toMoney(amount, found.currency).minor }
    this.credits++
    return this.stored
  }
}
