// Small things that outlast a reload. A browser that refuses to store them only forgets them.

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(store, name, otherwise) {
  try {
    return JSON.parse(window[store].getItem(`punchboard ${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 * @param {unknown} value
 */
export function remember(store, name, value) {
  try {
    window[store].setItem(`punchboard ${name}`, JSON.stringify(value));
  } catch {
    // The game's own files are stored elsewhere, and a failure there is reported.
  }
}
