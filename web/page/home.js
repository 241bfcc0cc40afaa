// The page's home at the program's server. The static site has another file in this one's place.

const RETRY_MILLISECONDS = 700;
const FONTS = [
  ["Page Sans", "sans.ttf", "400"],
  ["Page Sans", "sans-bold.ttf", "700"],
  ["Page Serif", "serif-bold.ttf", "700"],
];

/** @type {Listener} */
let listener;
let latest = { run: "", revision: -1 };

/**
 * Passes on a status, unless a later one has come already.
 * @param {Status} status
 */
function hear(status) {
  const revision = Number(status.stamp.split("-")[1]);
  if (status.run === latest.run && revision <= latest.revision) return;
  latest = { run: status.run, revision };
  listener.status(status);
}

/** @param {string} [after] */
async function fetchStatus(after) {
  const response = await fetch(after ? `/api/status?after=${after}` : "/api/status");
  return /** @type {Promise<Status>} */ (response.json());
}

/** @param {Status | null} status null if the server is gone */
function take(status) {
  listener.reach(status !== null);
  if (status) hear(status);
}

/**
 * Waits for news for all of the browser's tabs. A browser opens only six connections to a server,
 * so a waiting request from each tab would hold up everything else.
 * @param {BroadcastChannel} tabs
 */
async function waitForNews(tabs) {
  let stamp;
  for (;;) {
    /** @type {Status | null} */
    const status = await fetchStatus(stamp).catch(() => null);
    stamp = status?.stamp;
    take(status);
    tabs.postMessage(status);
    if (!status) await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  }
}

/** @type {Home} */
export const home = {
  library: null,

  start(given) {
    listener = given;
    for (const [family, file, weight] of FONTS) {
      document.fonts.add(new FontFace(family, `url(page/${file})`, { weight, display: "swap" }));
    }
    const tabs = new BroadcastChannel("status");
    tabs.onmessage = (event) => take(event.data);
    fetchStatus().then(take, () => take(null));
    navigator.locks.request("status", () => waitForNews(tabs));
  },

  async request(route, body) {
    if (body === undefined) return fetch(route);
    const type = body instanceof Blob ? "application/octet-stream" : "application/json";
    const response = await fetch(route, { method: "POST", body, headers: { "Content-Type": type } });
    // Whoever made a change may count on having the status that it led to.
    if (/\/(apply|undo|redo|choices)$/.test(route)) hear(await fetchStatus());
    return response;
  },

  pictureAddress: (link) => link.url,
};
