// The engine's two sessions of the open game. One answers the page at once. The other follows it,
// and does what takes long: the check, and exports.

import { EngineWorker, fetchPacked } from "./engine-worker.js";

/** The check waits this long for typing to pause. */
const CHECK_AFTER_MILLISECONDS = 250;

export class Sessions {
  /** @type {Map<string, Uint8Array>} The game's files. */
  files = new Map();
  quick = new EngineWorker();
  /** @type {EngineWorker | null} */
  #slow = null;
  /** What the slow session has yet to be told. */
  #unsent = {
    files: /** @type {FileChanges} */ (new Map()),
    run: /** @type {string | undefined} */ (undefined),
  };
  #run = "";
  /** The run that the slow session last followed. */
  #slowRun = "";
  #order = "";
  #checkedOrder = "";
  #isChecking = false;
  #timer = 0;
  /** @type {Promise<Uint8Array> | null} */
  #rest = null;

  /**
   * @param {Listener} listener
   * @param {Promise<unknown>} whenShown the check fetches more, so it waits for the first picture
   */
  constructor(listener, whenShown) {
    this.whenShown = whenShown;
    this.listener = listener;
  }

  /** @param {Map<string, Uint8Array>} files none for no game */
  async open(files) {
    const run = crypto.randomUUID().slice(0, 8);
    const news = await this.quick.call("read", files, { run });
    [this.files, this.#run, this.#checkedOrder] = [new Map(files), run, ""];
    this.#unsent = { files: new Map(files), run };
    this.#take(news);
  }

  /** @param {FileChanges} files as another tab has changed them */
  async follow(files) {
    const news = await this.quick.call("read", files, {});
    this.#take({ ...news, edited: files });
  }

  /**
   * @param {string} route
   * @param {Uint8Array} [body]
   */
  async answer(route, body) {
    const answer = await this.quick.call("answer", route, body);
    if (answer.news) this.#take(answer.news);
    return answer;
  }

  /**
   * @param {string} route
   * @param {Uint8Array} [body]
   */
  async answerSlowly(route, body) {
    return this.#slowSession(await this.loadRest()).call("answer", route, body);
  }

  /** Fetches what few pieces need: the font of rare characters, and the profile for CMYK. */
  loadRest() {
    this.#rest ??= this.#fetchRest();
    return this.#rest.catch((fault) => {
      this.#rest = null;
      throw fault;
    });
  }

  async #fetchRest() {
    const rest = await fetchPacked("rest.bin");
    await this.quick.call("addShared", rest);
    if (this.#run) await this.follow(new Map());
    return rest;
  }

  /** @param {News} news */
  #take({ status, order, edited }) {
    for (const [path, content] of edited) {
      if (content) this.files.set(path, content);
      else this.files.delete(path);
      this.#unsent.files.set(path, content);
    }
    this.#order = order;
    this.listener.status(status);
    if (status.checked || order === this.#checkedOrder) return;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#check(), CHECK_AFTER_MILLISECONDS);
  }

  /**
   * The slow session, which will be like the quick one before its next task.
   * @param {Uint8Array} rest
   */
  #slowSession(rest) {
    if (!this.#slow || this.#slow.fault) {
      const slow = new EngineWorker((findings) => this.#learn(findings));
      this.#slow = slow;
      this.#unsent = { files: new Map(this.files), run: this.#run };
      slow.call("addShared", rest).catch(() => {});
    }
    const { files, run } = this.#unsent;
    this.#unsent = { files: new Map(), run: undefined };
    this.#slowRun = this.#run;
    // A failure here fails the task that follows.
    this.#slow.call("read", files, { run, order: this.#order }).catch(() => {});
    return this.#slow;
  }

  async #check() {
    if (this.#isChecking) return;
    this.#isChecking = true;
    let run = this.#run;
    try {
      await this.whenShown;
      const slow = this.#slowSession(await this.loadRest());
      [run, this.#checkedOrder] = [this.#run, this.#order];
      await slow.call("check");
      this.listener.reach(true);
    } catch (fault) {
      [run, this.#checkedOrder] = [this.#run, this.#order];
      this.listener.reach(false, String(fault));
    }
    this.#isChecking = false;
    if (run !== this.#run || this.#checkedOrder !== this.#order) this.#check();
  }

  /** @param {string} findings */
  async #learn(findings) {
    if (this.#slowRun === this.#run) this.#take(await this.quick.call("learn", findings));
  }
}
