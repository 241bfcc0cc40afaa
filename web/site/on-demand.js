// What the engine calls for in the middle of its work, and seldom before the first card.

import * as hyphens from "./hyphens.js";
import * as pdf from "./pdf.js";
import { unpack } from "./unpack.js";

let hasPatterns = false;

/**
 * The engine cannot wait for a promise, and only its own worker is held up.
 * @param {string} name
 */
function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(name, import.meta.url), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name}: ${request.status}`);
  return unpack(new Uint8Array(request.response));
}

/** @param {string} language */
export function bounds(language) {
  if (!hasPatterns) hyphens.initSync({ module: /** @type {BufferSource} */ (fetchNow("hyphens.bin")) });
  hasPatterns = true;
  return hyphens.bounds(language);
}

export const { syllables } = hyphens;

let hasReader = false;

/** @param {Uint8Array} bytes */
export function pages(bytes) {
  try {
    if (!hasReader) pdf.initSync({ module: /** @type {BufferSource} */ (fetchNow("pdf.bin")) });
    hasReader = true;
    return pdf.pages(bytes);
  } catch (fault) {
    // The engine can carry on, whatever has become of the reader.
    return JSON.stringify({ Err: `cannot be read (${fault})` });
  }
}
