// Stores each edit of the open game, and follows what other tabs store.

import { describeGame, listGames, readGame, removeGame, writeGame } from "./storage.js";

const DESCRIBE_AFTER_MILLISECONDS = 1000;
/** A larger picture would slow the list of games down. */
const LARGEST_PICTURE = 1_500_000;

/** @implements {Library} */
export class BrowserLibrary {
  list = listGames;
  remove = removeGame;
  /** @type {{ id: string, revision: number } | null} The stored state that the open game started from. */
  #stored = null;
  /** @type {Set<string>} The paths whose changes are not stored yet. */
  #unstored = new Set();
  #tabs = new BroadcastChannel("games");
  #timer = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {import("./sessions.js").Sessions} sessions
   * @param {Listener} listener
   */
  constructor(sessions, listener) {
    this.sessions = sessions;
    this.listener = listener;
    this.#tabs.onmessage = ({ data }) => this.#inTurn(() => this.#followTab(data));
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {string | null} id */
  open(id) {
    return this.#inTurn(async () => {
      if (this.#timer) await this.#describe();
      const saved = id === null ? undefined : await readGame(id).catch(() => undefined);
      this.#stored = saved?.game ?? null;
      this.#unstored.clear();
      this.listener.storage(null);
      await this.sessions.open(saved?.files ?? new Map());
      return Boolean(saved);
    });
  }

  /** @param {Iterable<string>} paths those that an edit has changed */
  store(paths) {
    for (const path of paths) this.#unstored.add(path);
    return this.#inTurn(async () => {
      try {
        await this.#write();
        this.listener.storage(null);
      } catch (fault) {
        this.listener.storage(fault instanceof Error ? fault.message || fault.name : String(fault));
      }
    });
  }

  async #write() {
    const { files } = this.sessions;
    const paths = [...this.#unstored];
    if (paths.length === 0) return;
    const earlier = this.#stored;
    const next = earlier && { id: earlier.id, revision: earlier.revision + 1 };
    const changes = new Map(paths.map((path) => [path, files.get(path)]));
    if (next && (await writeGame({ ...next, changed: Date.now() }, changes))) {
      this.#stored = next;
      this.#tabs.postMessage(next.id);
    } else {
      // The game is new, or another tab has changed it, and then this one goes on as a copy.
      const copy = { id: crypto.randomUUID(), revision: 1 };
      await writeGame({ ...copy, changed: Date.now() }, new Map(files));
      this.#stored = copy;
      this.listener.stored(copy.id, earlier !== null);
      navigator.storage?.persist?.();
      await this.#describe();
    }
    for (const [path, content] of changes) if (files.get(path) === content) this.#unstored.delete(path);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#inTurn(() => this.#describe()), DESCRIBE_AFTER_MILLISECONDS);
  }

  /** Stores the title and the picture that the list of games shows. The game is whole without them. */
  async #describe() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const text = async (/** @type {string} */ route, /** @type {object} */ body = []) => {
      const bytes = route === "/api/look" ? new TextEncoder().encode(JSON.stringify(body)) : undefined;
      return (await this.sessions.answer(route, bytes)).content.text();
    };
    try {
      /** @type {Catalogue} */
      const { about, components } = JSON.parse(await text("/api/catalogue"));
      const name = components[0]?.items[0].name ?? "";
      const [link] = JSON.parse(
        await text("/api/look", [{ kind: "face", name, side: "front", copy: 1, bleed: false }]),
      );
      const svg = link ? await text(link.url) : "";
      if (this.#stored)
        await describeGame(this.#stored.id, {
          title: about.title,
          picture: svg.length < LARGEST_PICTURE ? svg : "",
        });
    } catch {
      // A game that cannot be read keeps the description that it has.
    }
  }

  /** @param {string} id the game that another tab has stored */
  async #followTab(id) {
    const saved = id === this.#stored?.id && (await readGame(id));
    if (!saved || this.#unstored.size > 0 || saved.game.revision === this.#stored?.revision) return;
    const { files } = this.sessions;
    const paths = new Set([...files.keys(), ...saved.files.keys()]);
    const differs = (/** @type {string} */ path) =>
      indexedDB.cmp(files.get(path) ?? 0, saved.files.get(path) ?? 0) !== 0;
    await this.sessions.follow(
      new Map([...paths].filter(differs).map((path) => [path, saved.files.get(path)])),
    );
    // An edit that was made meanwhile started from the earlier revision.
    if (this.#unstored.size === 0) this.#stored = saved.game;
  }
}
