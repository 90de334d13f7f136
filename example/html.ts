// For the pages of the host and of the identity provider.
import type { Language } from '../index.js'

export const escape = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)

export function languageSwitch(language: Language): string {
  const [other, name] = language === 'en' ? ['zh-CN', '中文'] : ['en', 'English']
  return `<a href="?lang=${other}" lang="${other}" hreflang="${other}">${name}</a>`
}
