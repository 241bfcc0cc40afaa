// <game-picture> shows one of the engine's pictures. It asks for it only while it is in view, and
// keeps the old one until the new one can be painted.

import { home } from "../home.js";
import { ask } from "./api.js";
import { h } from "./dom.js";

const AT_ONCE = 8;
const RETRY_MILLISECONDS = 1000;

/** @type {Set<GamePicture>} */
const inView = new Set();
let reading = "";
let isAsking = false;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const picture = /** @type {GamePicture} */ (target);
      if (isIntersecting && picture.isConnected) inView.add(picture);
      else inView.delete(picture);
    }
    askForPictures();
  },
  // @ts-expect-error: the types do not know this option yet.
  { rootMargin: "300px", scrollMargin: "300px" },
);

class GamePicture extends HTMLElement {
  static observedAttributes = ["subject", "label"];
  /** The subject and the reading that it last asked for. */
  asked = "";
  /** Counts its answers, so that a slow picture does not replace a later one. */
  #answers = 0;

  get wanted() {
    return `${this.getAttribute("subject")} ${this.hasAttribute("fixed") ? "" : reading}`;
  }

  connectedCallback() {
    observer.observe(this);
  }

  disconnectedCallback() {
    observer.unobserve(this);
    inView.delete(this);
  }

  attributeChangedCallback() {
    this.querySelector("img")?.setAttribute("alt", this.getAttribute("label") ?? "");
    queueMicrotask(askForPictures);
  }

  /** @param {PictureLink | null} link */
  async show(link) {
    const answer = ++this.#answers;
    const address = link && home.pictureAddress(link);
    if (address && address !== this.querySelector("img")?.getAttribute("src")) {
      const image = Object.assign(new Image(), { src: address, draggable: false });
      image.alt = this.getAttribute("label") ?? "";
      try {
        await image.decode();
      } catch {
        return this.retry();
      }
      if (answer !== this.#answers) return;
      this.replaceChildren(image);
    }
    if (!address) this.replaceChildren();
    this.dataset.state = link ? (link.stale ? "stale" : "shown") : "missing";
  }

  retry() {
    setTimeout(() => {
      this.asked = "";
      askForPictures();
    }, RETRY_MILLISECONDS);
  }
}
customElements.define("game-picture", GamePicture);

async function askForPictures() {
  const due = [...inView].filter((picture) => picture.asked !== picture.wanted).slice(0, AT_ONCE);
  if (isAsking || due.length === 0) return;
  isAsking = true;
  for (const picture of due) picture.asked = picture.wanted;
  try {
    const subjects = due.map((picture) => JSON.parse(picture.getAttribute("subject") ?? ""));
    /** @type {(PictureLink | null)[]} */
    const links = await ask("look", subjects);
    for (const [place, picture] of due.entries()) picture.show(links[place]);
  } catch {
    for (const picture of due) picture.retry();
  }
  isAsking = false;
  askForPictures();
}

/** @param {string} latest the game's reading */
export function refreshPictures(latest) {
  reading = latest;
  askForPictures();
}

/**
 * @param {Subject} subject
 * @param {string} label what it shows, in words
 */
export function picture(subject, label) {
  const fixed = subject.kind === "cover" || subject.kind === "sample";
  return h("game-picture", { subject: JSON.stringify(subject), label, fixed, keepsChildren: true });
}
