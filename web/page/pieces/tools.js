// The controls that the views of pieces and pages share.

import { button, iconButton } from "../base/controls.js";
import { h } from "../base/dom.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { NO_OVERLAYS } from "./face.js";

export const overlays = { ...NO_OVERLAYS };

export function overlayButtons() {
  const toggle = (/** @type {keyof typeof overlays} */ name, /** @type {string} */ label) => {
    const flip = () => {
      overlays[name] = !overlays[name];
      update();
    };
    return button(label, flip, {
      class: `plain swatch ${name}`,
      "aria-pressed": overlays[name],
      "data-key": name[0],
    });
  };
  return h(
    "div.buttons.tight",
    { role: "group", "aria-label": t("Overlays") },
    toggle("trim", t("Trim")),
    toggle("bleed", t("Bleed")),
    toggle("safe", t("Safe area")),
  );
}

/**
 * Why the bleed overlay shows nothing on a component.
 * @param {Component} component
 */
export function bleedNote(component) {
  const hasNone = overlays.bleed && component.forms.every((form) => form.bleed === 0);
  return hasNone && h("span.note", null, t("No bleed: neighbours share one cut."));
}

/** @param {import("../base/scroller.js").Scroller} scroller */
export function zoomButtons(scroller) {
  const step = (/** @type {number} */ steps) => () => scroller.zoomBy(steps);
  return h(
    "div.buttons.tight",
    { role: "group", "aria-label": t("Zoom") },
    iconButton("minus", t("Zoom out"), step(-1), { "aria-disabled": !scroller.canZoom(-1), "data-key": "-" }),
    h("span.zoom", null, `${Math.round(scroller.zoom * 100)} %`),
    iconButton("plus", t("Zoom in"), step(1), { "aria-disabled": !scroller.canZoom(1), "data-key": "+ =" }),
  );
}

/** @param {string} name */
export function toggleTick(name) {
  if (!state.ticked.delete(name)) state.ticked.add(name);
  update();
}

/**
 * How an item differs from what it was when the game was opened.
 * @param {string} name
 */
export function markView(name) {
  const mark = state.status?.marks.changed[name];
  if (!mark) return null;
  const words = { new: t("new"), changed: t("changed") }[mark] ?? t("was ×{n}", { n: mark.split("×")[1] });
  return h("span.tag.changed", null, words);
}
