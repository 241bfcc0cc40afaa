// Runs one session of the engine. `engine-worker.js` is the other end.

import load, { Engine } from "./engine.js";
import loadUnpacker, { unpack } from "./unpack.js";

/** @type {Engine} */
let engine;

const unpacker = loadUnpacker({ module_or_path: new URL("unpack_bg.wasm", import.meta.url) });

const tasks = {
  /** @param {Uint8Array} packed */
  async unpack(packed) {
    await unpacker;
    return unpack(packed);
  },

  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} shared
   */
  async start(module, shared) {
    await Promise.all([load({ module_or_path: module }), unpacker]);
    engine = new Engine();
    engine.addShared(shared);
  },

  /** @param {string} path */
  sharedFile: (path) => engine.sharedFile(path),

  /** @param {Uint8Array} packed */
  addShared: (packed) => engine.addShared(unpack(packed)),

  /**
   * Changes files, and reads the game again.
   * @param {FileChanges} files
   * @param {{ run?: string, order?: string }} how a `run` starts afresh, and an `order` follows another session
   */
  read(files, { run, order }) {
    if (run) engine.reset(run);
    for (const [path, content] of files) engine.setFile(path, content);
    engine.reload(order);
    return news();
  },

  /**
   * @param {string} route
   * @param {Uint8Array | undefined} body
   */
  answer(route, body) {
    const answer = engine.answer(route, body);
    const { status, mediaType, content } = answer;
    answer.free();
    const mayChange = /\/(apply|undo|redo|choices|clear-marks)$/.test(route);
    return {
      status,
      content: new Blob([/** @type {BlobPart} */ (content)], { type: mediaType }),
      news: mayChange ? news() : null,
    };
  },

  check: () => engine.check({ hear: (/** @type {string} */ findings) => postMessage({ findings }) }),

  /** @param {string} findings */
  learn(findings) {
    engine.learn(findings);
    return news();
  },
};

/** @typedef {typeof tasks} Tasks */

/** @returns {News} */
function news() {
  const answer = engine.answer("/api/status");
  const status = JSON.parse(new TextDecoder().decode(answer.content));
  answer.free();
  return {
    status,
    order: engine.order(),
    edited: new Map(engine.takeEdited().map((path) => [path, engine.file(path)])),
  };
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

addEventListener("message", ({ data: { number, task, values } }) => {
  queue = queue.then(async () => {
    try {
      postMessage({ number, result: await Reflect.get(tasks, task)(...values) });
    } catch (fault) {
      postMessage({ number, fault: String(fault) });
    }
  });
});
