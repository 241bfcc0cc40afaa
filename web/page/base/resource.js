// Something that a view needs from the engine, which is fetched again when the game has changed.

import { messageOf } from "./api.js";
import { update } from "./state.js";

/** @template T */
export class Resource {
  /** @type {T | null} */
  value = null;
  /** @type {string | null} */
  fault = null;
  /** Whether the value is of the revision that was last asked for. */
  isFresh = false;
  #identity = "";
  #wanted = "";
  #isLoading = false;

  /**
   * Gives what is known now. The value of an earlier revision stands until the new one has come.
   * @param {string} identity what it is; the value of anything else is dropped at once
   * @param {string} revision
   * @param {() => Promise<T>} load
   */
  get(identity, revision, load) {
    if (identity !== this.#identity) {
      [this.#identity, this.value, this.fault] = [identity, null, null];
    }
    const wanted = `${identity} ${revision}`;
    if (wanted !== this.#wanted) {
      this.isFresh = false;
      if (!this.#isLoading) {
        this.#wanted = wanted;
        this.#load(identity, load);
      }
    }
    return this.value;
  }

  /**
   * @param {string} identity
   * @param {() => Promise<T>} load
   */
  async #load(identity, load) {
    this.#isLoading = true;
    try {
      const value = await load();
      if (identity === this.#identity) [this.value, this.fault] = [value, null];
    } catch (fault) {
      if (identity === this.#identity) this.fault = messageOf(fault);
    }
    [this.#isLoading, this.isFresh] = [false, true];
    update();
  }

  /** Has the next `get` fetch it again. */
  expire() {
    this.#wanted = "";
  }
}
