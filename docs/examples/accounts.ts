// Stands for the host's own code, which the examples beside it use.
export interface Account {
  id: string
  name: string
  roles: string[]
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the host's login. */
    account?: Account
  }
}

const ACCOUNTS: Account[] = [
  { id: '1', name: 'Ann', roles: ['staff'] },
  { id: '2', name: 'Bob', roles: ['staff', 'admin'] },
]

export async function findAccount(id: string): Promise<Account | undefined> {
  return ACCOUNTS.find((account) => account.id === id)
}
