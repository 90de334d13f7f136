// The pages that a person sees while a client connects. They have no script and load nothing.
import { hash } from 'node:crypto'
import type { Language } from '../core/language.js'
import { hasMetadataDocument, isLoopback } from './clients.js'
import { markup, type Markup } from './markup.js'
import { ON_CALL_CLIENT } from './on-call.js'
import type { Permission } from './scopes.js'
import { TEXTS, type Texts } from './texts.js'

const STYLE = markup`
:root { color-scheme: light dark; background: Canvas; font: 16px/1.5 system-ui, sans-serif }
main { max-width: 34rem; margin: 8vh auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; line-height: 1.25 }
h2 { font-size: 1rem; margin-bottom: 0 }
bdi { font-weight: bold; padding: 0 0.25rem; border-radius: 4px; background: #8882 }
ul { margin-top: 0.25rem }
.warning { border-left: 4px solid #d97706; padding: 0.25rem 0.75rem }
button { font: inherit; padding: 0.5rem 1.5rem; margin-right: 0.5rem; cursor: pointer }
`

export const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'cache-control': 'no-store',
  // No form-action: browsers apply it to the redirect that takes the code to the client.
  'content-security-policy': `default-src 'none'; style-src 'sha256-${hash('sha256', STYLE.text, 'base64')}'; base-uri 'none'; frame-ancestors 'none'`,
  'x-frame-options': 'DENY',
  // With no-referrer, which Helmet sets, a browser would send the form with "Origin: null".
  'referrer-policy': 'same-origin',
}

interface Consent {
  userName: string
  clientId: string
  clientName: string
  isPreRegistered: boolean
  redirectUri: string
  permissions: Permission[]
  formToken: string
}

export function consentPage(language: Language, consent: Consent): string {
  const { userName, clientName, redirectUri, permissions, formToken } = consent
  const texts = TEXTS[language]
  const { lang, name } = texts.otherLanguage
  const mayConnect = permissions.length > 0
  const reads = permissions.filter(({ changesData }) => !changesData)
  const writes = permissions.filter(({ changesData }) => changesData)
  return page(
    language,
    texts.consentTitle,
    markup`<h1>${naming(texts.question, clientName)}</h1>
<p>${naming(texts.signedInAs, userName)}</p>
${list(texts.reads, reads)}
${list(texts.writes, writes)}
${mayConnect ? [] : markup`<p role="alert">${texts.nothingToAllow}</p>`}
<p class="warning">${provenanceOf(consent, texts)} ${destinationOf(redirectUri, texts)} ${texts.caution}</p>
<p>${texts.recorded}</p>
<form method="post">
<input type="hidden" name="token" value="${formToken}">
${mayConnect ? markup`<button name="decision" value="allow">${texts.allow}</button>` : []}
<button name="decision" value="deny">${texts.deny}</button>
</form>
<p><a href="?lang=${lang}" lang="${lang}">${name}</a></p>`,
  )
}

/** For a login page that cannot send the person back. */
export function loginFirstPage(language: Language, loginUrl: string): string {
  const { loginTitle, logIn, comeBack } = TEXTS[language]
  return page(
    language,
    loginTitle,
    markup`<h1>${loginTitle}</h1>
<ol><li><a href="${loginUrl}" target="_blank">${logIn}</a></li><li><a href="">${comeBack}</a></li></ol>`,
  )
}

export function errorPage(language: Language, problem: string): string {
  const { errorTitle, tryAgain } = TEXTS[language]
  return page(
    language,
    errorTitle,
    markup`<h1>${errorTitle}</h1><p role="alert">${problem}</p><p>${tryAgain}</p>`,
  )
}

function provenanceOf({ clientId, isPreRegistered, redirectUri }: Consent, texts: Texts): Markup | string {
  if (clientId === ON_CALL_CLIENT) return texts.onCallClient
  // Any program on the computer can listen on a loopback port, under any client's id.
  if (isLoopback(redirectUri)) return texts.loopbackClient
  if (isPreRegistered) return texts.preRegisteredClient
  if (hasMetadataDocument(clientId)) return naming(texts.publishedClient, new URL(clientId).host)
  return texts.selfRegisteredClient
}

function destinationOf(redirectUri: string, texts: Texts): Markup {
  const { protocol, host } = new URL(redirectUri)
  if (isLoopback(redirectUri)) return naming(texts.toComputer, host)
  return protocol === 'https:' ? naming(texts.toSite, host) : naming(texts.toApp, `${protocol}//${host}`)
}

/** Sets the name apart, so that it cannot pass for part of the sentence. */
function naming(sentence: string, name: string): Markup {
  const [before = '', after = ''] = sentence.split('{name}')
  return markup`${before}<bdi>${name}</bdi>${after}`
}

function list(heading: string, permissions: Permission[]): Markup | Markup[] {
  const texts = [...new Set(permissions.map(({ text }) => text))]
  if (texts.length === 0) return []
  return markup`<h2>${heading}</h2><ul>${texts.map((text) => markup`<li>${text}</li>`)}</ul>`
}

function page(language: Language, title: string, body: Markup): string {
  return markup`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<main>${body}</main>
</html>`.text
}
