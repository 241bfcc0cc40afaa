// The games that this browser keeps, in IndexedDB.

/** @type {Promise<IDBDatabase> | null} */
let database = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("punchboard", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "id" });
    // Each file is kept under its game's id and its path.
    request.result.createObjectStore("files");
  };
  const connection = await result(request);
  connection.onclose = () => {
    database = null;
  };
  return connection;
}

/**
 * Does all of some work or none of it, and ends once it is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
 */
async function transaction(mode, work) {
  database ??= connect();
  const connection = await database.catch((fault) => {
    database = null;
    throw fault;
  });
  const whole = connection.transaction(["games", "files"], mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    whole.oncomplete = resolve;
    whole.onabort = () => reject(whole.error ?? new Error("the browser gave up"));
  });
  const done = work(whole.objectStore("games"), whole.objectStore("files")).catch((fault) => {
    if (!whole.error) whole.abort();
    throw fault;
  });
  return (await Promise.all([done, ended]))[0];
}

const filesOf = (/** @type {string} */ id) => IDBKeyRange.bound([id], [id, []]);

/** The latest first. */
export async function listGames() {
  /** @type {SavedGame[]} */
  const games = await transaction("readonly", (games) => result(games.getAll()));
  return games.sort((a, b) => b.changed - a.changed);
}

/** @param {string} id */
export function readGame(id) {
  return transaction("readonly", async (games, files) => {
    const requests = [games.get(id), files.getAllKeys(filesOf(id)), files.getAll(filesOf(id))];
    /** @type {[SavedGame | undefined, string[][], Uint8Array[]]} */
    const [game, keys, contents] = /** @type {any} */ (await Promise.all(requests.map(result)));
    return game && { game, files: new Map(keys.map(([, path], place) => [path, contents[place]])) };
  });
}

/**
 * Stores the next revision of a game. It stores nothing if the stored one is not the one before.
 * @param {SavedGame} game
 * @param {FileChanges} changes
 * @returns {Promise<boolean>} whether it was stored
 */
export function writeGame(game, changes) {
  return transaction("readwrite", async (games, files) => {
    /** @type {SavedGame | undefined} */
    const stored = await result(games.get(game.id));
    if ((stored?.revision ?? 0) !== game.revision - 1) return false;
    games.put({ ...stored, ...game });
    for (const [path, content] of changes) {
      if (content) files.put(content, [game.id, path]);
      else files.delete([game.id, path]);
    }
    return true;
  });
}

/**
 * @param {string} id
 * @param {Pick<SavedGame, "title" | "picture">} description
 */
export function describeGame(id, description) {
  return transaction("readwrite", async (games) => {
    const stored = await result(games.get(id));
    if (stored) games.put({ ...stored, ...description });
  });
}

/** @param {string} id */
export function removeGame(id) {
  return transaction("readwrite", async (games, files) => {
    games.delete(id);
    files.delete(filesOf(id));
  });
}
