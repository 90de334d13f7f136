export const RISKS = ['R0', 'R1', 'R2', 'R3'] as const
export type Risk = (typeof RISKS)[number]
