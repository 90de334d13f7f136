// The console uses this too, so it imports nothing.

/** The names in a typed list, with Western or Chinese separators. An LDAP name such as "cn=a,dc=b" is one name. */
export function splitNames(text: string): string[] {
  const separators = text.includes('=') ? /[;；、\n]/ : /[,，;；、\n]/
  return text
    .split(separators)
    .map((name) => name.trim())
    .filter(Boolean)
}
