type Save = () => Promise<void>

/** The ends of admin writes that the store has not taken yet, with what they gave. */
export class UnsavedReleases {
  readonly #waiting = new Set<Save>()
  #saving?: Promise<void>

  add(save: Save): void {
    this.#waiting.add(save)
  }

  /** Callers share one run, so none goes on while a release is on its way. It stops at the first failure. */
  save(): Promise<void> {
    return (this.#saving ??= this.#saveEach().finally(() => (this.#saving = undefined)))
  }

  async #saveEach(): Promise<void> {
    for (const save of this.#waiting) {
      this.#waiting.delete(save)
      await save().catch((error: unknown) => {
        // Last in line, so that it cannot hold up the others.
        this.#waiting.add(save)
        throw error
      })
    }
  }
}
