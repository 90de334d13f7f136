import { defineWrite, Money, Refusal, toMoney, type ToolSpec } from 'fastify-ops-mcp'
import Type from 'typebox'
import type { VoucherBackend } from '../backend.js'
import { CreditRequest, Reason, VoucherId } from '../schemas.js'

export const voucherCredit = (backend: VoucherBackend): ToolSpec =>
  defineWrite({
    name: 'voucher_credit',
    risk: 'R3',
    scope: 'voucher:credit',
    roles: ['staff', 'manager'],
    approvers: ['manager'],
    budget: 'money',
    description: {
      does: 'Adds money to one voucher.',
      useWhen: 'the user asks for a credit of a definite amount.',
      notWhen: 'they only want to know the balance.',
      returns: 'a preview of the amount and the new balance; once confirmed, the outcome.',
    },
    input: Type.Object({ id: VoucherId, ...CreditRequest.properties }),
    preview: Type.Object({ id: Type.String(), amount: Money(), balance_after: Money(), reason: Reason }),
    result: Type.Object({ id: Type.String(), balance: Money() }),
    undo: { none: 'The holder can spend it at once.' },
    load: (call, { id }) => backend.get(call, id),
    plan({ id, status, currency, balance_cents }, { amount: written, reason }) {
      if (status === 'blocked') throw Refusal.rejected('BLOCKED', `${id} is blocked.`)
      const amount = toMoney(written, currency)
      return {
        subject: { type: 'voucher', id },
        spend: { money: amount },
        preview: { id, amount, balance_after: { minor: balance_cents + amount.minor, currency }, reason },
      }
    },
    commit: (call, { id, ...request }) => backend.credit(call, id, request),
    report: ({ id, balance_cents, currency }) => ({ id, balance: { minor: balance_cents, currency } }),
  })
