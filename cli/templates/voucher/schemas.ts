// The service's DTOs, shared by the REST routes and the tools.
import { Amount, Id, Pii, StringEnum, Untrusted } from 'fastify-ops-mcp'
import Type, { type Static } from 'typebox'

export const VoucherId = Id({ pattern: '^[A-Z0-9-]+$', example: 'V-1001' })
export const Reason = Untrusted(200)

export const VoucherDto = Type.Object({
  id: Type.String(),
  status: StringEnum(['active', 'blocked']),
  holder_email: Pii('email'),
  currency: Type.String(),
  balance_cents: Type.Integer(),
})
export type VoucherDto = Static<typeof VoucherDto>

export const CreditRequest = Type.Object({ amount: Amount(), reason: Reason })
export type CreditRequest = Static<typeof CreditRequest>
