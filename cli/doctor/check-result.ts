/** Only a failure changes the exit code. A warning means that some clients will not work. */
export interface CheckResult {
  status: 'ok' | 'warning' | 'failed' | 'skipped'
  detail: string
  fix?: string
}

export const ok = (detail: string): CheckResult => ({ status: 'ok', detail })
export const warning = (detail: string, fix: string): CheckResult => ({ status: 'warning', detail, fix })
export const failed = (detail: string, fix: string): CheckResult => ({ status: 'failed', detail, fix })
export const skipped = (detail: string): CheckResult => ({ status: 'skipped', detail })
