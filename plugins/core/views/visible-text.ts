// Text as a reader sees it: without the characters that can hide an instruction or split a number.
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}](?<![\n\t])/gu
const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ＠＋－．]|（[\d０-９]{2,4}）/g
// Keyboards and word processors put many kinds of space and dash into a number.
const SPACE_IN_NUMBER = /(?<=[\d)])\p{Zs}(?=[\d(])/gu
const DASH_IN_NUMBER = /(?<=[\d)])[\p{Pd}−](?=[\d(])/gu

/** Arabic, Syriac and N'Ko, the scripts of India and Sri Lanka, Myanmar, Khmer and Mongolian. */
const JOINING_SCRIPTS = String.raw`\u0600-\u08ff\u0900-\u0dff\u1000-\u109f\u1780-\u18af`
const EMOJI = String.raw`\p{Extended_Pictographic}`
/** Each form allows one character after a visible one, so a run of them cannot carry a hidden message. */
const MEANINGFUL = new RegExp(
  [
    String.raw`(?<=(?=[\p{L}\p{M}])[${JOINING_SCRIPTS}])[\u200c\u200d]`,
    String.raw`(?<=${EMOJI}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=${EMOJI})`,
    String.raw`(?<=${EMOJI})\ufe0f`,
    String.raw`(?<=[\d#*])\ufe0f(?=\u20e3)`,
  ].join('|'),
  'uy',
)

/** Keeps line breaks, and the joiners that spell a word or compose an emoji. */
export function withoutHidden(text: string): string {
  const keepIfMeaningful = (found: string, index: number): string => {
    MEANINGFUL.lastIndex = index
    return MEANINGFUL.test(text) ? found : ''
  }
  return text.replace(INVISIBLE, keepIfMeaningful)
}

export function isPlainAscii(text: string): boolean {
  return /^[ -~]*$/.test(text)
}

export function visibleText(text: string): string {
  if (isPlainAscii(text)) return text
  return withoutHidden(text)
    .replace(FULL_WIDTH, (found) => found.normalize('NFKC'))
    .replace(SPACE_IN_NUMBER, ' ')
    .replace(DASH_IN_NUMBER, '-')
}

export function withoutInvisible(text: string): string {
  return text.replace(INVISIBLE, '')
}
