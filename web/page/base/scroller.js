// A scrolling view that keeps the reader's place across a zoom, another view and a reload.

import { h } from "./dom.js";
import { recall, remember } from "./remembered.js";
import { state, update } from "./state.js";

const ZOOMS = [0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 4];

export class Scroller {
  /** What is in view, in pixels. */
  top = 0;
  width = 0;
  height = 0;
  /** @type {HTMLElement | null} */
  node = null;
  /** @type {{ zoom: number, across: number, down: number }} The middle of the view, as shares. */
  #place = { zoom: 1, across: 0.5, down: 0 };
  #key = "";
  /** Whether the view is still to be brought to that place. */
  #isDue = false;
  #sizes = new ResizeObserver(() => this.#measure());

  /**
   * @param {string} name
   * @param {number} [across] where the middle of the view starts, as a share of the width
   */
  constructor(name, across = 0.5) {
    this.name = name;
    this.across = across;
  }

  get zoom() {
    const key = `place ${state.catalogue?.about.id} ${this.name}`;
    if (key !== this.#key) {
      this.#key = key;
      this.#place = recall("sessionStorage", key, { zoom: 1, across: this.across, down: 0 });
      this.#isDue = true;
    }
    return this.#place.zoom;
  }

  /** Whether the view has been brought back to its place. */
  get isPlaced() {
    return !this.#isDue;
  }

  /** @param {number} steps */
  canZoom(steps) {
    return ZOOMS[ZOOMS.indexOf(this.zoom) + steps] !== undefined;
  }

  /** @param {number} steps */
  zoomBy(steps) {
    this.#place.zoom = ZOOMS[ZOOMS.indexOf(this.zoom) + steps] ?? this.zoom;
    this.#isDue = true;
    remember("sessionStorage", this.#key, this.#place);
    update();
  }

  /**
   * @param {import("./dom.js").Props} props
   * @param {import("./dom.js").Child} content
   * @param {boolean} [isComplete] whether the content has its full size yet
   */
  view(props, content, isComplete = true) {
    const all = {
      key: this.name,
      style: { "--zoom": this.zoom },
      made: (/** @type {HTMLElement} */ node) => {
        [this.node, this.#isDue] = [node, true];
        this.#sizes.observe(node);
      },
      gone: () => {
        this.#sizes.disconnect();
        this.node = null;
      },
      shown: () => isComplete && this.#restore(),
      onscroll: () => this.#notePlace(),
      ...props,
    };
    return h("div.scroller", all, content);
  }

  #measure() {
    if (!this.node) return;
    const { scrollTop, clientWidth, clientHeight } = this.node;
    [this.top, this.width, this.height] = [scrollTop, clientWidth, clientHeight];
    update();
  }

  #restore() {
    const node = this.node;
    if (!node || !this.#isDue || this.width !== node.clientWidth) return;
    this.#isDue = false;
    node.scrollLeft = this.#place.across * node.scrollWidth - node.clientWidth / 2;
    node.scrollTop = this.#place.down * node.scrollHeight - node.clientHeight / 2;
    this.#measure();
  }

  #notePlace() {
    const node = this.node;
    if (!node || this.#isDue) return;
    const middle = node.scrollTop && node.scrollTop + node.clientHeight / 2;
    this.#place.down = middle / node.scrollHeight;
    this.#place.across = (node.scrollLeft + node.clientWidth / 2) / node.scrollWidth;
    remember("sessionStorage", this.#key, this.#place);
    this.#measure();
  }
}
