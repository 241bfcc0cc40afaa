// One piece, large, with its fields.

import { button, field, iconButton, numberInput, tickBox } from "../base/controls.js";
import { h } from "../base/dom.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { go, stay } from "../shell/address.js";
import { faceView, measures } from "./face.js";
import { bleedNote, markView, overlayButtons, overlays, toggleTick } from "./tools.js";

let chosenCopy = 1;

/**
 * @param {{ component: Component, item: Item, form: Form }} found
 * @param {Component[]} components what the arrows step through
 * @param {() => void} close
 */
export function closeUpView({ component, item, form }, components, close) {
  const names = components.flatMap(({ items }) => items.map(({ name }) => name));
  const step = (/** @type {number} */ by) => () =>
    stay({ item: names.at((names.indexOf(item.name) + by) % names.length) ?? item.name });
  const varies = state.status?.marks.varying.includes(item.name);
  const copy = varies ? Math.min(chosenCopy, item.count) : 1;
  const chooseCopy = (/** @type {number | null} */ number) => {
    chosenCopy = number ?? 1;
    update();
  };
  const made = (/** @type {HTMLElement} */ node) => node.focus();
  const edit = (/** @type {"cards" | "design"} */ view) => () => go({ view, isCloseUp: false, source: null });
  /** @type {Side[]} */
  const sides = item.hasBack ? ["front", "back"] : ["front"];
  return [
    h(
      "div.toolbar",
      { key: "closer" },
      button(t("All pieces"), close, { icon: "left", class: "plain", "data-key": "escape", made }),
      h("span.grows"),
      overlayButtons(),
      iconButton("left", t("Previous"), step(-1), { "data-key": "arrowleft" }),
      iconButton("right", t("Next"), step(1), { "data-key": "arrowright" }),
    ),
    h(
      "div.close-up",
      { key: "close-up" },
      h(
        "div.sides",
        null,
        sides.map((side) => h("div.fitted", { key: side }, faceView(item, form, side, overlays, copy))),
      ),
      h(
        "aside.stack",
        null,
        h("header", null, h("h2", null, item.label), markView(item.name)),
        h("p.help", null, `${component.name} · ×${item.count} · ${measures(form)}`),
        bleedNote(component),
        tickBox(t("Selected for download"), state.ticked.has(item.name), () => toggleTick(item.name), {
          "data-key": "x",
        }),
        varies &&
          field(
            t("Copy"),
            numberInput(copy, chooseCopy, { min: 1, max: item.count, step: 1 }),
            t("The copies of this item differ."),
          ),
        state.status?.editable &&
          h(
            "div.buttons",
            null,
            button(t("Edit its row"), edit("cards"), { icon: "cards" }),
            button(t("Design"), edit("design"), { icon: "design" }),
          ),
        h("dl", null, Object.entries({ id: item.id, ...item.fields }).map(fieldView)),
      ),
    ),
  ];
}

/** @param {[string, unknown]} entry */
function fieldView([name, value]) {
  return [h("dt", null, name), h("dd", null, typeof value === "string" ? value : JSON.stringify(value))];
}
