// One side of a piece, with its overlays.

import { isOutdated, make } from "./dom.js";
import { picture, repoint } from "./pictures.js";
import { state } from "./state.js";

const SVG = "http://www.w3.org/2000/svg";

export class Face {
  /**
   * @param {string} name
   * @param {Side} side
   */
  constructor(name, side) {
    this.name = name;
    this.side = side;
    this.image = picture({ kind: "face", name, side, copy: 1, bleed: false }, `${side} of ${name}`);
    this.element = make("span", { className: `face ${side}` }, this.image);
  }

  /** @param {Form} form */
  render(form, copy = 1) {
    const { overlays } = state;
    if (!isOutdated(this.element, [form, copy, overlays])) return;
    const bleed = overlays.bleed ? form.bleed : 0;
    const [width, height] = [form.width + 2 * bleed, form.height + 2 * bleed];
    repoint(this.image, { kind: "face", name: this.name, side: this.side, copy, bleed: bleed > 0 });
    this.element.style.setProperty("--w", String(width));
    this.element.style.setProperty("--h", String(height));
    this.element.dataset.shape = form.shape;

    this.element.querySelector("svg")?.remove();
    const lines = Object.entries({ ...overlays, trim: overlays.trim || bleed > 0, fold: overlays.trim });
    const paths = lines.flatMap(([line, isOn]) => {
      const data = form.lines[/** @type {keyof Form["lines"]} */ (line)];
      return isOn && data
        ? [shape("path", { d: data, class: "halo" }), shape("path", { d: data, class: line })]
        : [];
    });
    if (paths.length === 0) return;
    const overlay = shape("svg", {
      viewBox: `${-bleed} ${-bleed} ${width} ${height}`,
      "aria-hidden": "true",
    });
    overlay.append(...paths);
    this.element.append(overlay);
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {Form} form */
export function measures({ shape, width, height }) {
  const [w, h] = [width, height].map((length) => Math.round(length * 10) / 10);
  if (shape === "circle") return `⌀ ${w} mm`;
  return shape === "hex" ? `${w} mm hexagon` : `${w} × ${h} mm`;
}
