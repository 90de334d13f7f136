// Each answer of the API names the people in it, so a name is known before it is shown.
const names = new Map<string, string>()

export function learnNames(answer: { user_names?: Record<string, string> }): void {
  for (const [id, name] of Object.entries(answer.user_names ?? {})) names.set(id, name)
}

/** The id stays beside the name, because two people can have one name. */
export function userLabel(id = ''): string {
  const name = names.get(id)
  return name && name !== id ? `${name} (${id})` : id
}
