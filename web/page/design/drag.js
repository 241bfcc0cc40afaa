// A move or a resize that is under way. The file is changed only when it ends.

import { motion, snap, stops } from "./boxes.js";

/** @import { Point } from "./boxes.js" */
/** @import { Template } from "./template.js" */

// In pixels.
const [LEAST_DRAG, SNAP_REACH] = [3, 6];
// In millimetres.
const [LEAST_SIDE, INSET] = [0.2, 3];

export class Drag {
  hasMoved = false;
  /** @type {(number | null)[]} The lines that it has snapped to, across and down. */
  guides = [null, null];

  /**
   * @param {Template} template
   * @param {Part[]} parts
   * @param {Area} from the box round them
   * @param {Point} start
   * @param {Point | null} handle which side each axis pulls: -1, 0 or 1; null for a move
   */
  constructor(template, parts, from, start, handle) {
    this.template = template;
    this.parts = parts;
    this.from = from;
    this.to = from;
    this.start = start;
    this.handle = handle;
    const [, , width, height] = template.card;
    const isRelated = (/** @type {Part} */ other) =>
      parts.some((part) => template.isInside(other, part) || template.isInside(part, other));
    const isNear = (/** @type {Part} */ other) =>
      other.words !== null || parts.some((part) => part.parent === other.parent);
    const others = template.parts
      .filter((other) => isNear(other) && !isRelated(other))
      .map((other) => template.box(other));
    /** @type {(Area | null)[]} */
    const boxes = [template.card, [INSET, INSET, width - 2 * INSET, height - 2 * INSET], ...others];
    this.lines = [0, 1].map((axis) => boxes.flatMap((box) => (box ? stops(box, axis) : [])));
  }

  get motion() {
    return motion(this.from, this.to);
  }

  /**
   * @param {Point} point
   * @param {number} pixel in millimetres
   * @param {{ shiftKey: boolean, altKey: boolean }} keys Shift keeps the axis or the proportions; Alt stops snapping
   */
  follow(point, pixel, { shiftKey, altKey }) {
    const shift = [0, 1].map((axis) => point[axis] - this.start[axis]);
    this.hasMoved ||= Math.hypot(...shift) > LEAST_DRAG * pixel;
    if (!this.hasMoved) return;
    const reach = altKey ? 0 : SNAP_REACH * pixel;
    this.to = /** @type {Area} */ ([...this.from]);
    this.guides = [null, null];
    for (const axis of [0, 1]) {
      const isHeld = this.handle
        ? this.handle[axis] === 0
        : shiftKey && Math.abs(shift[axis]) < Math.abs(shift[1 - axis]);
      if (!isHeld) this.#pull(axis, shift[axis], reach);
    }
    if (this.handle?.every(Boolean) && (shiftKey || this.parts.some(keepsProportions)))
      this.#keepProportions(this.handle);
  }

  /**
   * @param {number} axis
   * @param {number} shift
   * @param {number} reach
   */
  #pull(axis, shift, reach) {
    const side = this.handle?.[axis];
    const all = stops(this.from, axis).map((stop) => stop + shift);
    const snapped = snap(side ? [all[side + 1]] : all, this.lines[axis], reach);
    this.guides[axis] = snapped.line;
    const by = shift + snapped.shift;
    if (side) this.#resize(axis, side, this.from[axis + 2] + side * by);
    else this.to[axis] += by;
  }

  /**
   * @param {number} axis
   * @param {number} side
   * @param {number} length
   */
  #resize(axis, side, length) {
    this.to[axis + 2] = Math.max(length, LEAST_SIDE);
    if (side < 0) this.to[axis] = this.from[axis] + this.from[axis + 2] - this.to[axis + 2];
  }

  /** @param {Point} handle */
  #keepProportions(handle) {
    this.#resize(1, handle[1], (this.from[3] * this.to[2]) / this.from[2]);
    this.guides[1] = null;
  }
}

/**
 * A line of text is resized by its font size, and a circle by its radius.
 * @param {Part} part
 */
export function keepsProportions(part) {
  return part.tag === "circle" || (part.words !== null && !part.frame && !part.span);
}
