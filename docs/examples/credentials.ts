import type { Credentials } from 'fastify-ops-mcp'

export function personalKeys(keyOf: (tenant: string, userId: string) => Promise<string | null>): Credentials {
  return {
    async authorize({ tenant, userId }) {
      const key = await keyOf(tenant, userId)
      return key ? { headers: { 'x-api-key': key } } : undefined
    },
  }
}
