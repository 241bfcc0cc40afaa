// Draws what lies on the table, with the game's own faces, and the table that holds it.

import { iconButton } from "../base/controls.js";
import { dialog, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { picture } from "../base/picture.js";
import { itemNamed, state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { upright } from "../pieces/face.js";

/** @import { Child, Props } from "../base/dom.js" */

const ZOOMS = [1, 1.5, 2.25, 3.4, 5];
let zoom = 0;

/**
 * A thing's piece. A component's id stands for its first item.
 * @param {Thing} thing
 */
export function pieceOf({ piece }) {
  const first = state.catalogue?.components.find((component) => component.id === piece)?.items[0];
  return itemNamed(first?.name ?? piece ?? null);
}

/**
 * The part of a face that shows.
 * @param {Thing} thing
 * @returns {{ area: Area, rotation: number }}
 */
function shownPart(thing) {
  const cut = pieceOf(thing)?.form;
  if (!cut)
    return { area: [0, 0, ...(thing.size ?? /** @type {[number, number]} */ ([20, 20]))], rotation: 0 };
  const { width, height } = upright(cut, thing.back ? "back" : "front");
  const panel = cut.panels.find((panel) => panel.name === thing.panel);
  if (!panel) return { area: [0, 0, width, height], rotation: 0 };
  const [x, y, w, h] = panel.area;
  return { area: [thing.back ? width - x - w : x, y, w, h], rotation: panel.rotation };
}

/**
 * Its width and height in millimetres, before it is turned.
 * @param {Thing} thing
 */
export const sizeOf = (thing) => shownPart(thing).area.slice(2);

/**
 * What it is called. A back gives no more away than its component.
 * @param {Thing} thing
 */
export function nameOf(thing) {
  const piece = pieceOf(thing);
  const hasOwnName = piece && !thing.back && piece.item.label !== piece.component.id;
  const name = hasOwnName ? piece.item.label : (piece?.component.name ?? thing.piece);
  return [name, thing.name].filter(Boolean).join(", ");
}

/**
 * @param {Thing} thing
 * @param {Props} [props] with an `onclick`, it is a button
 */
export function thingView(thing, props = {}) {
  const { area, rotation } = shownPart(thing);
  const [piece, side] = /** @type {const} */ ([pieceOf(thing), thing.back ? "back" : "front"]);
  const style = { "--w": area[2], "--h": area[3], "--x": thing.x, "--y": thing.y, ...props.style };
  let face = null;
  if (piece) {
    const { width, height, lines } = upright(piece.form, side);
    const isBlank = thing.back && !piece.item.hasBack;
    const drawn = isBlank
      ? h("svg", { viewBox: `0 0 ${width} ${height}` }, h("path", { d: lines.trim, fill: "#fff" }))
      : picture({ kind: "face", name: piece.item.name, side, copy: thing.copy ?? 1, bleed: false }, "");
    const whole = { "--w": width, "--h": height, "--x": -area[0], "--y": -area[1] };
    // A piece that is turned over must not show its other side while the new one is fetched.
    const key = `${piece.item.name} ${side}`;
    face = h(
      "span.part",
      { style: { rotate: `${(thing.turn ?? 0) - rotation}deg` } },
      h("span.face", { key, style: whole }, drawn),
    );
  }
  const named = {
    "aria-label": [nameOf(thing), thing.text].filter(Boolean).join(": "),
    title: nameOf(thing),
  };
  const classes = [
    props.class,
    !piece && "spot",
    ["circle", "hex"].includes(piece?.form.shape ?? "") && "round",
    thing.marked && "marked",
  ]
    .filter(Boolean)
    .join(" ");
  const tag = props.onclick ? "button.thing" : "span.thing";
  return h(
    tag,
    { ...named, role: props.onclick ? null : "img", ...props, style, class: classes },
    face,
    thing.text && h("span.badge", null, thing.text),
  );
}

/** @param {Thing} thing */
export function lookCloser(thing) {
  const [width, height] = sizeOf(thing);
  const style = { "--scale": `min(${70 / width}vw, ${480 / width}px, ${66 / height}vh)` };
  openDialog(() =>
    dialog(
      nameOf(thing),
      h("div.closer", { style }, thingView({ ...thing, turn: 0, text: "", marked: false })),
    ),
  );
}

/**
 * The least rectangle that holds the things, however they are turned by quarters.
 * @param {Thing[]} things
 * @returns {Area}
 */
export function boundsOf(things) {
  const [xs, ys] = /** @type {const} */ (["x", "y"]).map((axis, n) =>
    things.flatMap((thing) => {
      const reach = sizeOf(thing)[(thing.turn ?? 0) % 180 === 0 ? n : 1 - n] / 2;
      return [(thing[axis] ?? 0) - reach, (thing[axis] ?? 0) + reach];
    }),
  );
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return things.length > 0 ? [left, top, Math.max(...xs) - left, Math.max(...ys) - top] : [0, 0, 1, 1];
}

/**
 * @param {Area} bounds in millimetres
 * @param {Child} things
 */
export function surface([left, top, width, height], things) {
  const style = { "--left": left, "--top": top, "--width": width, "--height": height, "--zoom": ZOOMS[zoom] };
  return h("div.cloth", null, h("div.surface", { style }, things));
}

export function zoomButtons() {
  const step = (/** @type {number} */ by) => () => {
    zoom = Math.min(Math.max(zoom + by, 0), ZOOMS.length - 1);
    update();
  };
  return h(
    "div.table-buttons",
    null,
    iconButton("minus", t("Zoom out"), step(-1), { "data-key": "-", "aria-disabled": zoom === 0 }),
    iconButton("plus", t("Zoom in"), step(1), {
      "data-key": "+ =",
      "aria-disabled": zoom === ZOOMS.length - 1,
    }),
  );
}
