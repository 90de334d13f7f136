// What `import t from 'tap'` gives in a process that runs many files: the test that stands for the current file.
let current

export { current as default }
export const test = (...args) => current.test(...args)

export function setCurrent(t) {
  current = t
}
