// The page's home on a static site: the engine in workers, and the games in the browser's storage.

import { BrowserLibrary } from "./library.js";
import { Sessions } from "./sessions.js";

/** Each with its path among the engine's files. */
const FONTS = [
  ["Page Sans", "fonts/00", "400"],
  ["Page Sans", "fonts/01", "700"],
  ["Page Serif", "fonts/06", "700"],
];
const PICTURES_KEPT = 300;
/** The rest of the site is fetched this long after the first picture, or after a start that has none. */
const REST_AFTER_MILLISECONDS = { picture: 1000, start: 5000 };

/** @type {Sessions} */
let sessions;
/** @type {BrowserLibrary} */
let library;
/** @type {Map<string, string>} The address of each picture by its route, the latest last. */
const pictures = new Map();
const shown = Promise.withResolvers();

/** @param {Blob} links the answer to `/api/look` */
async function fetchPictures(links) {
  /** @type {(PictureLink | null)[]} */
  const all = JSON.parse(await links.text());
  for (const { url } of all.filter((link) => link !== null)) {
    const address = pictures.get(url) ?? URL.createObjectURL((await sessions.answer(url)).content);
    pictures.delete(url);
    pictures.set(url, address);
  }
  for (const [url, address] of [...pictures].slice(0, -PICTURES_KEPT)) {
    pictures.delete(url);
    URL.revokeObjectURL(address);
  }
  setTimeout(shown.resolve, REST_AFTER_MILLISECONDS.picture);
}

/** Makes the site work offline. Without that it still works online. */
function fetchRest() {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  sessions.loadRest().catch(() => {});
}

/**
 * @param {string} route
 * @param {string | Blob} [body]
 */
async function answer(route, body) {
  const bytes = body === undefined ? undefined : new Uint8Array(await new Blob([body]).arrayBuffer());
  const asked = typeof body === "string" ? JSON.parse(body) : null;
  if (route === "/api/download" && asked.file === "export") return sessions.answerSlowly(route, bytes);
  if (route === "/api/download" && asked.file !== "game") await sessions.loadRest();
  const answer = await sessions.answer(route, bytes);
  if (route === "/api/look" && answer.status === 200) await fetchPictures(answer.content);
  const edited = [...(answer.news?.edited.keys() ?? [])];
  // A built-in game is stored only once it is changed.
  if (edited.length > 0 && !asked?.edits?.[0].builtIn) await library.store(edited);
  return answer;
}

/** @param {string} request */
async function askScript(request) {
  // Its arrival counts as a new reading, which would end a run of games.
  await sessions.loadRest();
  const data = await (await sessions.answer("/api/play-data")).content.text();
  const { game } = JSON.parse(data);
  return game ? (await import("./player.js")).play(JSON.stringify(game), request) : data;
}

/** @type {Home} */
export const home = {
  get library() {
    return library;
  },

  start(listener) {
    sessions = new Sessions(listener, shown.promise);
    shown.promise.then(fetchRest);
    sessions.quick.started.then(
      () => setTimeout(shown.resolve, REST_AFTER_MILLISECONDS.start),
      (fault) => listener.reach(false, String(fault)),
    );
    library = new BrowserLibrary(sessions, listener);
    for (const [family, path, weight] of FONTS) {
      sessions.quick.call("sharedFile", path).then(
        (bytes) => document.fonts.add(new FontFace(family, /** @type {BufferSource} */ (bytes), { weight })),
        () => {},
      );
    }
  },

  async request(route, body) {
    try {
      if (route === "/api/play") return new Response(await askScript(String(body)));
      const { status, content } = await answer(route, body);
      return new Response(status === 204 ? null : content, { status });
    } catch (fault) {
      if (sessions.quick.fault) sessions.listener.reach(false, String(fault));
      return new Response(String(fault), { status: 500 });
    }
  },

  pictureAddress: (link) => pictures.get(link.url) ?? "",
};
