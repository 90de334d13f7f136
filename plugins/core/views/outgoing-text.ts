// Text that leaves the company may hold no personal data, and no link but the shop's own.
import { cleanText, type Masking } from './free-text.js'
import { visibleText, withoutInvisible } from './visible-text.js'

/** A link, an email or a phone number, as the host may list them. */
export const PUBLIC_CONTACT =
  /^(?:(?:https?:\/\/|[\w.+-]+@)?(?:[a-z\d-]+\.)+[a-z]{2,}(?:\/[\w./-]*)?|\+?[\d ().-]{5,25})$/i

// Stricter than what a mail program would turn into a link, because a reader can type an address too.
const LINK = /:\/\/|[\p{L}\d](?:\.|\[\.\]|\(\.\))[a-z]{2}|[a-z\d]。(?:com|cn|net|org)\b|\d(?:\.\d{1,3}){3}/iu

/** The text exactly as a view will show it, or undefined if it holds a link or anything that a view would mask. */
export function outgoingText(text: string, masking: Masking = {}): string | undefined {
  const shown = cleanText(text, masking)
  if (shown !== visibleText(text)) return undefined
  const plain = withoutInvisible(shown).normalize('NFKC')
  const rest = (masking.publicContacts ?? []).reduce(withoutContact, plain)
  return LINK.test(rest) ? undefined : shown
}

/** A page below the link, with a plain query. There is no room for an escape or another address, so none for a redirect. */
const SUBPAGE = String.raw`(?:/[\w-]+)*(?:\.html?|/)?(?:\?[\w=&-]+)?(?:#[\w-]+)?`
/** What would make the link or email part of a longer address. */
const NOT_BEFORE = String.raw`(?<![\w.@/:%+-])`
const NOT_AFTER = String.raw`(?![\w@/%=&\\-]|[.。:?#]+[\w@/%]|\.\P{ASCII})`

function withoutContact(text: string, contact: string): string {
  if (!/[a-z]/i.test(contact)) return text
  const address = contact.replace(/^https?:\/\/|\/$/gi, '').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  // Without its scheme, a link that follows a letter could be the end of another domain's name.
  const pattern = contact.includes('@') ? address : String.raw`(?:https?://|(?<!\p{L}))${address}${SUBPAGE}`
  // A letter stands in for it, so that what follows is still seen as a link: "x.evil.example".
  return text.replace(new RegExp(NOT_BEFORE + pattern + NOT_AFTER, 'giu'), 'x')
}
