// Answers for a game's script. `player.js` is the other end.

import { fetchPacked } from "./engine-worker.js";
import load, { answer } from "./play.js";
import loadUnpacker, { unpack } from "./unpack.js";

const loaded = Promise.all([
  fetchPacked("play.bin"),
  loadUnpacker({ module_or_path: new URL("unpack_bg.wasm", import.meta.url) }),
]).then(([packed]) => load({ module_or_path: /** @type {BufferSource} */ (unpack(packed)) }));

addEventListener("message", async ({ data: { game, request } }) => {
  try {
    await loaded;
    postMessage({ answer: answer(game, request) });
  } catch (fault) {
    postMessage({ fault: String(fault) });
  }
});
