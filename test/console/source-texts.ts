// Finds the English that the source can put on screen, so that a test can ask for its translation.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'

/** Stands for a value that is known only at run time. */
export const ANY = '{}'

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join(folder, name))
}

export function nodesOf(file: string): ts.Node[] {
  const nodes: ts.Node[] = []
  function visit(node: ts.Node) {
    nodes.push(node)
    ts.forEachChild(node, visit)
  }
  visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true))
  return nodes
}

/** Each text that an expression can give: one for each branch of its conditions. */
export function textsOf(node: ts.Node): string[] {
  if (ts.isStringLiteralLike(node)) return [node.text]
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf)
  if (!ts.isTemplateExpression(node)) return [ANY]
  return node.templateSpans.reduce(
    (starts, { expression, literal }) =>
      starts.flatMap((start) => textsOf(expression).map((text) => start + text + literal.text)),
    [node.head.text],
  )
}

/** The name of the variable or property that is given this value. */
function nameOf({ parent }: ts.Node): string {
  return parent && (ts.isPropertyAssignment(parent) || ts.isVariableDeclaration(parent))
    ? parent.name.getText()
    : ''
}

/** How many arguments after an error code, such as 'NO_CHANGE', it stands. The message is 1, the next step 2. */
function placeAfterCode(node: ts.Node): number | undefined {
  const { parent } = node
  if (!parent || !(ts.isCallExpression(parent) || ts.isNewExpression(parent))) return undefined
  const args: ts.Node[] = [...(parent.arguments ?? [])]
  const code = args.findIndex((each) => textsOf(each).every((text) => /^[A-Z_]{4,}$/.test(text)))
  return code < 0 ? undefined : args.indexOf(node) - code
}

export const isRefusalMessage = (node: ts.Node) => placeAfterCode(node) === 1

/** A refusal's message, an event's detail or an audit row's summary. */
export const isMessage = (node: ts.Node) =>
  isRefusalMessage(node) || /^(?:message|detail|summary|DETAIL|\w+_NOTE)$/.test(nameOf(node))

/** Written for the model or for the API's reference, and never shown in the console. */
function isForModel(node: ts.Node): boolean {
  return placeAfterCode(node) === 2 || /^(?:description|undo|nextStep|summary)$/.test(nameOf(node))
}

/** Any whole text, outside those that are for the model. */
export function isForPeople(node: ts.Node): boolean {
  return !ts.findAncestor(node, isForModel) && !ts.findAncestor(node.parent, ts.isTemplateExpression)
}

export function sentencesIn(file: string, isWanted: (node: ts.Node) => boolean): string[] {
  return nodesOf(file)
    .filter(isWanted)
    .flatMap(textsOf)
    .filter((text) => /^(?:[A-Z][a-z]*\b|["{].* )/.test(text) && /[a-z]{2}/.test(text))
}
