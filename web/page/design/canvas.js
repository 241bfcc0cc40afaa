// The card itself, on which parts are selected, moved and resized.

import { fieldOf, find, h } from "../base/dom.js";
import { update } from "../base/state.js";
import { t } from "../base/words.js";
import { overlayLines } from "../pieces/face.js";
import { handleKey, movers } from "./actions.js";
import { holds, mapped } from "./boxes.js";
import { Drag, keepsProportions } from "./drag.js";
import { isFlow, templateView } from "./template.js";

/** @import { Point } from "./boxes.js" */
/** @import { Template } from "./template.js" */

/** How much the engine draws beyond the cut, in millimetres. */
const MARGIN = 4;
// In pixels.
const [PADDING, HANDLE, SLACK] = [24, 9, 2];

/** @type {Drag | null} */
let drag = null;
/** @type {Drag | null} One that has ended, and is shown until the card is drawn again. */
let dropped = null;
/** @type {number | undefined} The part under the pointer. */
let hovered;

/**
 * @param {Template} template
 * @param {import("../base/scroller.js").Scroller} scroller
 */
export function canvasView(template, scroller) {
  if (templateView.isFresh) dropped = null;
  const [width, height] = [template.form.width + 2 * MARGIN, template.form.height + 2 * MARGIN];
  const fitting = Math.min((scroller.width - 2 * PADDING) / width, (scroller.height - 2 * PADDING) / height);
  const pixel = 1 / Math.max(fitting * scroller.zoom, 0.01);
  const pointOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    return /** @type {Point} */ ([
      (event.clientX - left) * pixel - MARGIN,
      (event.clientY - top) * pixel - MARGIN,
    ]);
  };
  const props = {
    tabindex: 0,
    role: "application",
    "aria-label": t("The card. The arrow keys move the selected part."),
    style: { width: `${width / pixel}px`, height: `${height / pixel}px` },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (drag && event.key === "Escape") endDrag(false);
      else handleKey(event, template);
    },
    onpointerdown: (/** @type {PointerEvent} */ event) => press(event, template, pointOf(event), pixel),
    onpointermove: (/** @type {PointerEvent} */ event) => {
      const before = hovered;
      if (drag) drag.follow(pointOf(event), pixel, event);
      else hovered = template.partAt(pointOf(event), SLACK * pixel)?.part;
      if (drag || hovered !== before) update();
    },
    onpointerup: (/** @type {PointerEvent} */ event) => {
      const part = drag && !drag.hasMoved && !drag.handle && template.partAt(pointOf(event), SLACK * pixel);
      if (part) template.select([part]);
      endDrag(true);
    },
    onpointercancel: () => endDrag(false),
    onpointerleave: () => {
      hovered = undefined;
      update();
    },
    ondblclick: (/** @type {MouseEvent} */ event) => {
      const part = template.partAt(pointOf(event), SLACK * pixel, true);
      if (part) template.select([part]);
      requestAnimationFrame(() => find(".inspector [name=words]")?.focus());
    },
  };
  const outside = `M${-MARGIN} ${-MARGIN}h${width}v${height}h${-width}z${template.form.lines.trim}`;
  const canvas = h(
    "div.canvas",
    props,
    h("div.art", {
      keepsChildren: true,
      shown: (/** @type {HTMLElement} */ node) => showArt(node, template),
    }),
    h(
      "svg",
      { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, "aria-hidden": true },
      h("path.outside", { d: outside }),
      drag?.hasMoved && h("g", null, overlayLines(template.form, { trim: false, bleed: false, safe: true })),
      h("g", { key: "marks" }, marks(template, pixel)),
    ),
  );
  const onpointerdown = (/** @type {Event} */ event) =>
    event.target === event.currentTarget && template.select([]);
  return scroller.view({ class: "stage", onpointerdown }, canvas);
}

/**
 * @param {PointerEvent} event
 * @param {Template} template
 * @param {Point} point
 * @param {number} pixel
 */
function press(event, template, point, pixel) {
  if (event.button !== 0 || dropped) return;
  const sides = fieldOf(event).getAttribute("data-handle")?.split(" ").map(Number);
  const handle = sides ? /** @type {Point} */ (sides) : null;
  const part = template.partAt(point, SLACK * pixel);
  if (!handle && event.shiftKey) return part && template.toggle(part);
  const isHeld = (/** @type {Part} */ own) => {
    const box = template.box(own);
    const isOpaque = isFlow(own) || own.frame !== null || own.span !== null;
    return (part && template.isInside(part, own)) || (isOpaque && box && holds(box, point, 0));
  };
  if (!handle && !template.selected.some(isHeld)) template.select(part ? [part] : []);
  const parts = handle ? template.selected : movers(template);
  const from = template.boxAround(parts);
  drag = from && new Drag(template, parts, from, point, handle);
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
}

/** @param {boolean} counts */
function endDrag(counts) {
  const ended = drag;
  drag = null;
  if (ended?.hasMoved && counts) {
    dropped = ended;
    ended.template.change(ended.parts.flatMap((part) => ended.template.placement(part, ended.motion)));
  }
  update();
}

/** @type {WeakMap<HTMLElement, string>} */
const shownArt = new WeakMap();

/**
 * Shows the engine's drawing, which holds nothing but art, and moves the dragged parts within it.
 * @param {HTMLElement} holder
 * @param {Template} template
 */
function showArt(holder, template) {
  const svg = template.design.svg;
  if (svg && shownArt.get(holder) !== svg) {
    shownArt.set(holder, svg);
    holder.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }
  for (const node of holder.querySelectorAll("[data-part][transform]")) node.removeAttribute("transform");
  const moving = drag ?? dropped;
  if (!moving?.hasMoved || moving.template.design.svg !== svg) return;
  // Text that is given another frame is set anew, so until then only the frame follows.
  for (const part of moving.parts.filter(
    (part) => !moving.handle || !(part.frame || part.span || isFlow(part)),
  )) {
    const transform = template.local(part, moving.motion).toString();
    for (const node of holder.querySelectorAll(`[data-part="${part.part}"]`))
      node.setAttribute("transform", transform);
  }
}

/**
 * @param {string} kind
 * @param {Area | null} area
 * @param {import("../base/dom.js").Props} [props]
 */
function rectangle(kind, area, props) {
  return area && h(`rect.${kind}`, { x: area[0], y: area[1], width: area[2], height: area[3], ...props });
}

/**
 * The outlines of the selected parts, their handles and the lines that they snap to.
 * @param {Template} template
 * @param {number} pixel
 */
function marks(template, pixel) {
  const moving = drag ?? dropped;
  const shown = (/** @type {Area | null} */ box) =>
    box && moving?.template.design === template.design ? mapped(moving.motion, box) : box;
  const { selected } = template;
  const flows = movers(template).filter((part) => !selected.includes(part));
  const under = drag ? undefined : template.byNumber.get(hovered ?? -1);
  const [across, down] = drag?.guides ?? [null, null];
  const [, , width, height] = template.card;
  const whole = shown(template.boxAround(selected));
  return [
    rectangle("hovered", under ? template.box(under) : null),
    across !== null && h("path.guide", { d: `M${across} ${-MARGIN}V${height + MARGIN}` }),
    down !== null && h("path.guide", { d: `M${-MARGIN} ${down}H${width + MARGIN}` }),
    h(
      "g",
      null,
      flows.map((part) => rectangle("holder", drag?.handle ? template.box(part) : shown(template.box(part)))),
    ),
    h(
      "g",
      null,
      selected.map((part) => rectangle("selected", shown(template.box(part)))),
    ),
    h("g", null, whole && selected.length === 1 && handles(template, selected[0], whole, HANDLE * pixel)),
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 * @param {Area} box
 * @param {number} size
 */
function handles(template, part, [x, y, width, height], size) {
  const isSizedByFlow =
    template.isInFlow(part) && (part.words !== null || isFlow(part) || "data-backdrop" in part.attributes);
  const isOffered = (/** @type {number[]} */ [across, down]) => {
    if (part.span && !part.frame) return across !== 0 && down === 0;
    return keepsProportions(part) ? across !== 0 && down !== 0 : across !== 0 || down !== 0;
  };
  const all = isSizedByFlow ? [] : [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down]));
  return all.filter(isOffered).map(([across, down]) => {
    const [left, top] = [x + (width * (across + 1) - size) / 2, y + (height * (down + 1) - size) / 2];
    const cursor = `${["n", "", "s"][down + 1]}${["w", "", "e"][across + 1]}-resize`;
    return rectangle("handle", [left, top, size, size], {
      "data-handle": `${across} ${down}`,
      rx: size / 4,
      style: { cursor },
    });
  });
}
