// Runs a game's script in a worker of its own, so that it never holds up the engine.

const LONGEST_SECONDS = 60;

/** @type {Worker | null} */
let worker = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} game
 * @param {string} request
 * @returns {Promise<string>}
 */
export function play(game, request) {
  const answer = queue.then(() => send(game, request));
  queue = answer.catch(() => {
    worker?.terminate();
    worker = null;
  });
  return answer;
}

/**
 * @param {string} game
 * @param {string} request
 */
function send(game, request) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = setTimeout(
    () => reject(new Error(`the script has worked for ${LONGEST_SECONDS} seconds`)),
    LONGEST_SECONDS * 1000,
  );
  worker ??= new Worker(new URL("player-worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => reject(new Error(event.message || "the worker did not load"));
  worker.onmessage = ({ data }) => ("fault" in data ? reject(new Error(data.fault)) : resolve(data.answer));
  worker.postMessage({ game, request });
  return promise.finally(() => clearTimeout(timer));
}
