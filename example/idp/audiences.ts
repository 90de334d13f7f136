/** The services that a token can be exchanged for. */
export const BACKENDS: readonly string[] = [
  'order-svc',
  'logistics-svc',
  'product-svc',
  'ticket-svc',
  'knowledge-svc',
  'report-svc',
  'marketing-svc',
  'member-svc',
  'warehouse-svc',
  'risk-svc',
]

/** The host's two audiences. A person can sign in only to these. */
export interface HostAudiences {
  mcp: string
  admin: string
}

export function hostAudiences(publicUrl: string): HostAudiences {
  return { mcp: `${publicUrl}/mcp`, admin: `${publicUrl}/admin` }
}

/** A profile, at `/mcp/<name>`, shares the audience of `/mcp`. */
export function isMcpResource(resource: string, { mcp }: HostAudiences): boolean {
  return resource.startsWith(mcp) && /^(\/[\w-]+)?\/?$/.test(resource.slice(mcp.length))
}
