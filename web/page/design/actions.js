// What can be done to the selected parts, from a button or a key.

import { stops } from "./boxes.js";
import { isFlow } from "./template.js";

/** @import { Template } from "./template.js" */

/**
 * The parts that move when the selected ones do.
 * @param {Template} template
 */
export function movers(template) {
  return [...new Set(template.selected.map((part) => template.mover(part)))];
}

/**
 * @param {Template} template
 * @param {number} across in millimetres
 * @param {number} down
 */
export function nudge(template, across, down) {
  const shift = new DOMMatrix().translate(across, down);
  return template.change(movers(template).flatMap((part) => template.placement(part, shift)));
}

/**
 * Lines several parts up with each other, or one with the card.
 * @param {Template} template
 * @param {number} axis 0 across and 1 down
 * @param {number} stop 0 for the start, 1 for the middle and 2 for the end
 */
export function align(template, axis, stop) {
  const parts = movers(template);
  const line = stops((parts.length > 1 && template.boxAround(parts)) || template.card, axis)[stop];
  const placement = (/** @type {Part} */ part) => {
    const shift = line - stops(template.box(part) ?? template.card, axis)[stop];
    return template.placement(part, new DOMMatrix().translate(axis ? 0 : shift, axis ? shift : 0));
  };
  return template.change(parts.flatMap(placement));
}

/**
 * A change leaves the numbers of the parts before it as they are.
 * @param {Template} template
 */
const lastFirst = (template) => template.selected.toSorted((a, b) => b.part - a.part);

/** @param {Template} template */
export async function remove(template) {
  if (await template.change(lastFirst(template).map(({ part }) => ({ do: "remove", part }))))
    template.select([]);
}

/** @param {Template} template */
export function duplicate(template) {
  return template.change(lastFirst(template).map(({ part }) => ({ do: "duplicate", part })));
}

/**
 * Puts the selected parts in a group. A flow takes them in the order in which they lie.
 * @param {Template} template
 * @param {"column" | "row" | null} flow
 */
export function group(template, flow) {
  const place = (/** @type {Part} */ part) =>
    flow ? (template.box(part)?.[flow === "row" ? 0 : 1] ?? 0) : part.part;
  const parts = template.selected.toSorted((a, b) => place(a) - place(b)).map(({ part }) => part);
  return template.change([{ do: "group", parts, flow }]);
}

/**
 * The children of a part as the list of layers has them: the top one first, or a flow's in order.
 * @param {Template} template
 * @param {Part} parent
 */
export function listed(template, parent) {
  const children = template.children(parent);
  return isFlow(parent) ? children : children.toReversed();
}

/**
 * Puts a part just above or below another in that list.
 * @param {Template} template
 * @param {Part} part
 * @param {Part} other
 * @param {boolean} isAbove
 */
export function putBeside(template, part, other, isAbove) {
  const parent = template.parent(other) ?? template.root;
  const siblings = template.children(parent);
  const before = isAbove === isFlow(parent) ? other : siblings[siblings.indexOf(other) + 1];
  return template.change([
    { do: "reorder", part: part.part, parent: parent.part, before: before?.part ?? null },
  ]);
}

/**
 * The part that lies so many steps further down that list.
 * @param {Template} template
 * @param {number} steps
 */
export function neighbour(template, steps) {
  const [part, second] = template.selected;
  const siblings = part && !second ? listed(template, template.parent(part) ?? template.root) : [];
  return siblings[siblings.indexOf(part) + steps];
}

/**
 * @param {Template} template
 * @param {number} steps
 */
export function reorder(template, steps) {
  const other = neighbour(template, steps);
  return other && putBeside(template, template.selected[0], other, steps < 0);
}

/**
 * Adds a part in the middle of the card, or at the end of the selected flow.
 * @param {Template} template
 * @param {string} what
 * @param {string} content a text's words, or a picture's path
 */
export function add(template, what, content) {
  const { width, height } = template.form;
  const shorter = Math.min(width, height);
  const size = Math.max(2.4, shorter / 19);
  const isWide = ["paragraph", "line", "column", "row"].includes(what);
  const [across, down] = isWide
    ? [width * 0.7, height * 0.2]
    : [shorter * 0.35, what === "text" ? size : shorter * 0.35];
  const toRoot = template.matrix(template.root).inverse();
  const { x, y } = toRoot.transformPoint({ x: (width - across) / 2, y: (height - down) / 2 });
  const unit = template.scale(template.root);
  const parent = isFlow(template.selected[0]) ? template.selected[0] : template.root;
  return template.change([
    {
      do: "add",
      what,
      parent: parent.part,
      area: [x, y, across / unit, down / unit],
      size: size / unit,
      content,
    },
  ]);
}

/** In millimetres, without and with Shift. */
const NUDGES = [0.25, 2];

/**
 * @param {KeyboardEvent} event
 * @param {Template} template
 */
export function handleKey(event, template) {
  const { key, shiftKey } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  const by = NUDGES[Number(shiftKey)];
  const arrow = { ArrowLeft: [-by, 0], ArrowRight: [by, 0], ArrowUp: [0, -by], ArrowDown: [0, by] }[key];
  const [first] = template.selected;
  if (!first) return;
  if (arrow && isCommand && arrow[1]) reorder(template, Math.sign(arrow[1]));
  else if (arrow) nudge(template, arrow[0], arrow[1]);
  else if (key === "Delete" || key === "Backspace") remove(template);
  else if (key === "Escape") template.select(template.outwards(first).slice(1, -1).slice(0, 1));
  else if (isCommand && key === "d") duplicate(template);
  else if (isCommand && key === "g") group(template, null);
  else return;
  event.preventDefault();
}
