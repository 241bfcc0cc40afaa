// One side of a piece, with its overlays.

import { h } from "../base/dom.js";
import { picture } from "../base/picture.js";
import { language, t } from "../base/words.js";

/** @typedef {{ trim: boolean, bleed: boolean, safe: boolean }} Overlays */

/** @type {Overlays} */
export const NO_OVERLAYS = { trim: false, bleed: false, safe: false };

/**
 * It is `--w` by `--h` millimetres, and its holder's style says how large that is.
 * @param {Item} item
 * @param {Form} cut
 * @param {Side} side
 * @param {Overlays} [overlays]
 * @param {number} [copy]
 */
export function faceView(item, cut, side, overlays = NO_OVERLAYS, copy = 1) {
  const form = upright(cut, side);
  const bleed = overlays.bleed ? form.bleed : 0;
  const [width, height] = [form.width + 2 * bleed, form.height + 2 * bleed];
  const label = side === "front" ? item.label : t("Back of {name}", { name: item.label });
  const lines = overlayLines(form, { ...overlays, trim: overlays.trim || bleed > 0 });
  return h(
    `span.face.${side}`,
    { key: side, style: { "--w": width, "--h": height } },
    picture({ kind: "face", name: item.name, side, copy, bleed: bleed > 0 }, label),
    lines.length > 0 &&
      h("svg", { viewBox: `${-bleed} ${-bleed} ${width} ${height}`, "aria-hidden": true }, lines),
  );
}

/**
 * @param {Form} form
 * @param {Overlays} overlays
 */
export function overlayLines(form, overlays) {
  return Object.entries({ ...overlays, fold: overlays.trim }).flatMap(([name, isOn]) => {
    const d = isOn && form.lines[/** @type {keyof Form["lines"]} */ (name)];
    return d ? [h("path.halo", { d }), h(`path.overlay.${name}`, { d })] : [];
  });
}

/** @param {Form} form */
export function measures(form) {
  const [width, height] = [form.width, form.height].map((mm) =>
    mm.toLocaleString(language, { maximumFractionDigits: 1 }),
  );
  if (form.shape === "circle") return `⌀ ${width} mm`;
  return form.shape === "hex" ? t("{width} mm hexagon", { width }) : `${width} × ${height} mm`;
}

/**
 * @param {Form} form
 * @param {Side} side
 */
export function upright(form, side) {
  return (side === "front" && form.front) || form;
}
