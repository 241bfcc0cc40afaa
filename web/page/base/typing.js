// Saves a text while it is being typed, with never more than one request under way.

export class Typing {
  /** @type {string | null} The text that waits to be sent. */
  #next = null;
  /** @type {Promise<void> | null} */
  #sending = null;

  /** @param {(text: string) => Promise<unknown>} save it must not throw */
  constructor(save) {
    this.save = save;
  }

  /** @param {string} text */
  type(text) {
    this.#next = text;
    this.#sending ??= this.#send();
  }

  get isSaving() {
    return this.#sending !== null;
  }

  /** Ends once all that was typed has been sent. */
  async saved() {
    await this.#sending;
  }

  async #send() {
    while (this.#next !== null) {
      const text = this.#next;
      this.#next = null;
      await this.save(text);
    }
    this.#sending = null;
  }
}
