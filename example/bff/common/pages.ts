import type { Language } from '../../../index.js'
import { escape, languageSwitch } from '../../html.js'
import type { Staff } from '../plugins/app/authentication.js'

const TEXT = {
  en: {
    title: 'Shop admin',
    signedIn: (user: string, roles: string, site: string) =>
      `Signed in as ${user} (${roles}) on site ${site}.`,
    console: 'MCP console: approvals, audit and switches',
    docs: 'API documentation',
    signOut: 'Sign out',
    failed: 'The sign-in did not finish. It may have expired, or the identity provider may be down.',
    again: 'Sign in again',
  },
  'zh-CN': {
    title: '商城管理后台',
    signedIn: (user: string, roles: string, site: string) => `当前登录：${user}（${roles}），站点 ${site}。`,
    console: 'MCP 控制台：审批、审计与开关',
    docs: 'API 文档',
    signOut: '退出登录',
    failed: '登录未完成。可能已超时，或身份提供方不可用。',
    again: '重新登录',
  },
}

function page(language: Language, content: string, head = ''): string {
  return `<!doctype html>
<html lang="${language}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <title>${TEXT[language].title}</title>
    ${head}
  </head>
  <body>
    <main>
      <h1>${TEXT[language].title}</h1>
      ${content}
    </main>
  </body>
</html>
`
}

export function homePage(
  language: Language,
  { userId, tenant, roles }: Staff['principal'],
  csrfToken: string,
): string {
  const text = TEXT[language]
  return page(
    language,
    `<p>${text.signedIn(`<strong>${escape(userId)}</strong>`, escape(roles.join(', ')), escape(tenant))}</p>
      <ul>
        <li><a href="/admin/mcp">${text.console}</a></li>
        <li><a href="/admin/docs">${text.docs}</a></li>
      </ul>
      <button id="sign-out" data-csrf-token="${escape(csrfToken)}">${text.signOut}</button>
      ${languageSwitch(language)}`,
    '<link rel="stylesheet" href="/admin/home.css"><script type="module" src="/admin/home.js"></script>',
  )
}

export function loginFailedPage(language: Language): string {
  const { failed, again } = TEXT[language]
  return page(language, `<p role="alert">${failed}</p><p><a href="/admin">${again}</a></p>`)
}

// The content security policy allows no inline style or script.
export const HOME_STYLE = `:root { color-scheme: light dark }
body { font: 1rem/1.6 system-ui, sans-serif; max-width: 40rem; margin: 3rem auto; padding: 0 1rem }
button { font: inherit; padding: 0.25rem 1rem }
`

export const HOME_SCRIPT = `const button = document.getElementById('sign-out')
button.addEventListener('click', async () => {
  await fetch('/admin/logout', { method: 'POST', headers: { 'x-csrf-token': button.dataset.csrfToken } })
  location.reload()
})
`
