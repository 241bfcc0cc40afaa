// The service worker, which keeps one version of the whole site. `web/build` fills in the first two values.

const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");

/** @type {any} The types of a page and of a service worker cannot be checked together. */
const worker = self;
const PREFIX = `punchboard ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keepSite() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepSite());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOtherVersions());
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(worker.registration.scope)) event.respondWith(answer(event.request));
};
