// Loads only the pictures that are in view, and after a save only those that look different.

import { askJson } from "./api.js";
import { make } from "./dom.js";

const REQUESTS_AT_ONCE = 3;
const FACES_PER_REQUEST = 6;

/** @typedef {{ subject: Subject, asked: string, onLook?: (look: Look | null) => void }} Want */

/** @type {WeakMap<Element, Want>} */
const wants = new WeakMap();
/** @type {Set<HTMLImageElement>} */
const near = new Set();
/** @type {WeakSet<Element>} Those that the last save changed. The next save most likely changes them too. */
const lively = new WeakSet();
let reading = "";
let requests = 0;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (target instanceof HTMLImageElement) near[isIntersecting ? "add" : "delete"](target);
    }
    pump();
  },
  { rootMargin: "150px" },
);

/**
 * An image that keeps itself up to date.
 * @param {Subject} subject
 * @param {string} alt
 * @param {Want["onLook"]} [onLook]
 */
export function picture(subject, alt, onLook) {
  const image = make("img", { className: "picture", alt, draggable: false });
  image.addEventListener("load", () => image.classList.add("loaded"));
  wants.set(image, { subject, asked: "", onLook });
  observer.observe(image);
  return image;
}

/**
 * Makes an image show something else, and keeps the old picture until the new one is there.
 * @param {HTMLImageElement} image
 * @param {Subject} subject
 */
export function repoint(image, subject) {
  const want = wants.get(image);
  if (want && JSON.stringify(want.subject) !== JSON.stringify(subject)) {
    Object.assign(want, { subject, asked: "" });
    queueMicrotask(pump);
  }
}

/** @param {string} latest Names the reading of the game that pictures must come from. */
export function refreshPictures(latest) {
  reading = latest;
  pump();
}

function pump() {
  if (!reading || requests >= REQUESTS_AT_ONCE) return;
  const due = [...near].filter((image) => image.isConnected && wants.get(image)?.asked !== reading);
  /** @param {Element} image */
  const distance = (image) => {
    const { top, bottom } = image.getBoundingClientRect();
    const away = Math.max(0, -bottom, top - innerHeight);
    return image.closest("dialog") ? -2 : away || -Number(lively.has(image));
  };
  due.sort((a, b) => distance(a) - distance(b));
  while (due.length > 0 && requests < REQUESTS_AT_ONCE) {
    const isAlone = wants.get(due[0])?.subject.kind !== "face" || lively.has(due[0]) !== lively.has(due[1]);
    load(due.splice(0, isAlone ? 1 : FACES_PER_REQUEST));
  }
}

/** @param {HTMLImageElement[]} images */
async function load(images) {
  const asked = reading;
  const batch = images.map((image) => Object.assign(/** @type {Want} */ (wants.get(image)), { asked }));
  const subjects = batch.map((want) => want.subject);
  requests += 1;
  // If the server is gone, the next run of it has another reading, and all is asked again.
  /** @type {(Look | null)[]} */
  const looks = await askJson("look", subjects).catch(() => []);
  requests -= 1;
  looks.forEach((look, at) => {
    if (batch[at].asked !== asked || batch[at].subject !== subjects[at]) return;
    show(images[at], look);
    batch[at].onLook?.(look);
  });
  pump();
}

/**
 * @param {HTMLImageElement} image
 * @param {Look | null} look
 */
function show(image, look) {
  image.classList.toggle("stale", !look || look.stale);
  const before = image.getAttribute("src");
  if (!look || before === look.url) {
    lively.delete(image);
  } else {
    if (before) lively.add(image);
    image.src = look.url;
  }
}
