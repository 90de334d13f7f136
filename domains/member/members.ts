// Tools and routes reach the backend only through this, which checks the tenant of each customer.
import { guardRecords, recoveryOf, type Call, type Loose, type RecordPage } from '../../index.js'
import type { MemberAdapter } from './backend.js'
import { assertIdentifies, matches } from './matching.js'
import type { Member, MemberQuery, RefundHistory } from './schemas.js'

export interface MemberOptions {
  backend: MemberAdapter
}

const tenantOf = ({ site }: Member): string | undefined => site
const guard = guardRecords<Member>({ tenantOf })
const histories = guardRecords<RefundHistory>({})

export class Members {
  /** Call a method only if `has` says that it is there, and only for a customer who was loaded. */
  readonly backend: Required<MemberAdapter>

  constructor({ backend }: MemberOptions) {
    this.backend = backend as Required<MemberAdapter>
  }

  has(method: keyof MemberAdapter): boolean {
    return typeof this.backend[method] === 'function'
  }

  async get(call: Call, userId: string): Promise<Member> {
    return guard.one(call, await this.backend.get(call, userId))
  }

  async search(call: Call, query: MemberQuery): Promise<RecordPage<Member>> {
    assertIdentifies(query)
    const exact = guardRecords<Member>({ tenantOf, isVisible: (_call, member) => matches(member, query) })
    return exact.page(call, await this.backend.search(call, query))
  }

  async refundHistory(call: Call, { user_id }: Member): Promise<RefundHistory> {
    return histories.one(call, await this.backend.refundHistory(call, user_id))
  }

  /** Loads the customer for a write that has no preview. */
  beforeWrite(call: Call, userId: string): Promise<Member> {
    return guard.beforeWrite(call, () => this.backend.get(call, userId))
  }

  /** The `commit` and `reconcile` of a tool. */
  sending<Intent>(send: (call: Call, intent: Intent) => Promise<Loose<Member>>) {
    return guard.sending(send, recoveryOf(this.backend))
  }

  reply(call: Call, member: Loose<Member>): Member {
    return guard.reply(call, member)
  }
}
