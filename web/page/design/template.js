// A template as the design view knows it: its parts, where they lie on this card, and which are selected.

import { applyEdits, FileView } from "../base/edits.js";
import { update } from "../base/state.js";
import { around, holds, mapped } from "./boxes.js";

/** @type {FileView<Design>} */
export const templateView = new FileView("design");

let selection = { path: "", numbers: /** @type {number[]} */ ([]) };
/** Whether an edit has given the parts other numbers than those shown. */
let isRenumbered = false;
const KEEP_NUMBERS = ["set", "words", "place"];

export class Template {
  /**
   * @param {Design} design
   * @param {Part[]} parts
   * @param {Form} form
   */
  constructor(design, parts, form) {
    this.design = design;
    this.parts = parts;
    this.form = form;
    this.root = parts[0];
    this.byNumber = new Map(parts.map((part) => [part.part, part]));
    this.childLists = Map.groupBy(parts, (part) => part.parent);
    this.places = Map.groupBy(design.places ?? [], (place) => place.part);
    if (selection.path !== design.path) selection = { path: design.path, numbers: [] };
    if (templateView.isFresh) isRenumbered = false;
  }

  /** @returns {Area} */
  get card() {
    return [0, 0, this.form.width, this.form.height];
  }

  get selected() {
    return selection.numbers.flatMap((number) => this.byNumber.get(number) ?? []);
  }

  /** @param {Part[]} parts */
  select(parts) {
    selection.numbers = parts.map((part) => part.part);
    update();
  }

  /**
   * Adds a part to the selection, or takes it out.
   * @param {Part} part
   */
  toggle(part) {
    const others = this.selected.filter((other) => other !== part);
    const unrelated = others.filter((other) => !this.isInside(other, part) && !this.isInside(part, other));
    this.select(this.selected.includes(part) ? others : [...unrelated, part]);
  }

  /** @param {Part} part */
  parent(part) {
    return part.parent === null ? undefined : this.byNumber.get(part.parent);
  }

  /**
   * From the bottom up.
   * @param {Part} part
   */
  children(part) {
    return this.childLists.get(part.part) ?? [];
  }

  /**
   * The part and those that hold it, from the inside out.
   * @param {Part | undefined} part
   * @returns {Part[]}
   */
  outwards(part) {
    return part ? [part, ...this.outwards(this.parent(part))] : [];
  }

  /**
   * @param {Part} part
   * @param {Part} outer
   */
  isInside(part, outer) {
    return this.outwards(part).includes(outer);
  }

  /** @param {Part} part */
  isInFlow(part) {
    return isFlow(this.parent(part));
  }

  /**
   * What moves when a part is dragged. A flow places its own parts, so for those it is the flow.
   * @param {Part} part
   * @returns {Part}
   */
  mover(part) {
    const parent = this.parent(part);
    return parent && isFlow(parent) ? this.mover(parent) : part;
  }

  /**
   * From the units that a part is placed in to the card's millimetres.
   * @param {Part} part
   */
  matrix(part) {
    return new DOMMatrix((this.places.get(part.part) ?? this.places.get(0))?.[0].matrix);
  }

  /**
   * How many millimetres one of its units takes.
   * @param {Part} part
   */
  scale(part) {
    const { a, b, c, d } = this.matrix(part);
    return Math.sqrt(Math.abs(a * d - b * c)) || 1;
  }

  /**
   * A part's box in its own place's units: its frame, the room that it wraps in, or what it paints.
   * @param {Part} part
   * @returns {Area | null}
   */
  area(part) {
    const painted = this.places.get(part.part)?.[0].area;
    if (!painted || this.isInFlow(part)) return painted ?? null;
    return part.frame ?? (part.span ? [part.span[0], painted[1], part.span[1], painted[3]] : painted);
  }

  /**
   * The same on the card.
   * @param {Part} part
   */
  box(part) {
    const area = this.area(part);
    return area && mapped(this.matrix(part), area);
  }

  /** @param {Part[]} parts */
  boxAround(parts) {
    const boxes = parts.map((part) => this.box(part)).filter((box) => box !== null);
    return boxes.length > 0 ? around(boxes) : null;
  }

  /**
   * The part that a click selects: the smallest one there. Plain art is taken as a whole, unless
   * the click goes `inside` it or a part of it is selected.
   * @param {import("./boxes.js").Point} point
   * @param {number} slack
   * @param {boolean} [inside]
   */
  partAt(point, slack, inside = false) {
    let best = { part: /** @type {Part | undefined} */ (undefined), size: Number.POSITIVE_INFINITY };
    for (const part of this.parts.filter((part) => part !== this.root && part.tag !== "g")) {
      for (const { area, matrix } of this.places.get(part.part) ?? []) {
        const box = mapped(new DOMMatrix(matrix), area);
        // Words win over the ornaments that lie behind them.
        const size = box[2] * box[3] * (part.words === null ? 1 : 0.05);
        if (size <= best.size && holds(box, point, slack)) best = { part, size };
      }
    }
    const isWhole = (/** @type {Part} */ group) =>
      this.#isPlainArt(group) && !this.selected.some((part) => part !== group && this.isInside(part, group));
    return inside ? best.part : (this.outwards(best.part).findLast(isWhole) ?? best.part);
  }

  /**
   * @param {Part} part
   * @returns {boolean}
   */
  #isPlainArt(part) {
    const isSpecial =
      part === this.root || part.isLayer || isFlow(part) || part.words !== null || part.tag === "image";
    return !isSpecial && this.children(part).every((child) => this.#isPlainArt(child));
  }

  /**
   * The change that takes a part through a motion on the card.
   * @param {Part} part
   * @param {DOMMatrixReadOnly} onCard
   */
  placement(part, onCard) {
    const from = this.area(part);
    return from ? [{ do: "place", part: part.part, from, to: mapped(this.local(part, onCard), from) }] : [];
  }

  /**
   * A motion on the card, in the units that a part is placed in.
   * @param {Part} part
   * @param {DOMMatrixReadOnly} onCard
   */
  local(part, onCard) {
    const matrix = this.matrix(part);
    return matrix.inverse().multiply(onCard).multiply(matrix);
  }

  /**
   * Makes changes as one step, and selects any part that they make.
   * @param {{ do: string, [name: string]: unknown }[]} changes
   * @param {object} [group]
   */
  async change(changes, group) {
    if (isRenumbered || changes.length === 0) return null;
    const renumbers = changes.some((change) => !KEEP_NUMBERS.includes(change.do));
    const outcome = applyEdits([{ kind: "design", path: this.design.path, changes }], [this.design], group);
    isRenumbered = renumbers;
    const made = (await outcome)?.part ?? null;
    if (made !== null) [selection.numbers, isRenumbered] = [[made], true];
    update();
    return outcome;
  }

  /**
   * Sets attributes and style properties of a part. Null removes one.
   * @param {Part} part
   * @param {Record<string, string | number | null>} values
   * @param {object} [group]
   */
  set(part, values, group) {
    const written = (/** @type {string | number | null} */ value) =>
      typeof value === "number" ? `${Math.round(value * 1000) / 1000}` : value;
    const changes = Object.entries(values).map(([name, value]) => ({
      do: "set",
      part: part.part,
      name,
      value: written(value),
    }));
    return this.change(changes, group);
  }
}

/** @param {Part | undefined} part */
export function isFlow(part) {
  return part?.attributes["data-flow"] !== undefined;
}
