import { readFile } from 'node:fs/promises'
import { parse } from 'yaml'
import type { OpsMcpOptions } from '../../../index.js'
import { InvalidSetting } from '../../config.js'

const SECTIONS = ['controls', 'limits', 'policy', 'lifetimes', 'webhooks', 'allowedOrigins', 'redis'] as const
export type Settings = Pick<OpsMcpOptions, (typeof SECTIONS)[number]>

/** Reads the file that MCP_CONFIG names, in YAML or JSON. The core plugin checks what is in each section. */
export async function readSettings(file: string | undefined): Promise<Settings> {
  if (!file) return {}
  try {
    const settings: unknown = parse(await readFile(file, 'utf8')) ?? {}
    const isKnown = (key: string): boolean => SECTIONS.some((section) => section === key)
    if (typeof settings === 'object' && Object.keys(settings ?? {}).every(isKnown))
      return settings as Settings
    throw new Error(`its sections can only be ${SECTIONS.join(', ')}`)
  } catch (error) {
    throw new InvalidSetting(`MCP_CONFIG (${file}): ${(error as Error).message}`)
  }
}
