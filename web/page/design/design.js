// Edits a template on the real card.

import { button, emptyView, iconButton, menu, segments } from "../base/controls.js";
import { h } from "../base/dom.js";
import { applyEdits, setupView } from "../base/edits.js";
import { Scroller } from "../base/scroller.js";
import { currentItem, state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { codePane } from "../files/code.js";
import { faceView, upright } from "../pieces/face.js";
import { printedWords } from "../pieces/search.js";
import { zoomButtons } from "../pieces/tools.js";
import { stay } from "../shell/address.js";
import { add } from "./actions.js";
import { columnOf } from "./binding.js";
import { canvasView } from "./canvas.js";
import { pickPicture } from "./fields.js";
import { inspectorView } from "./inspector.js";
import { layersView } from "./layers.js";
import { Template, templateView } from "./template.js";

/** @import { Option } from "../base/controls.js" */

const scroller = new Scroller("design");
/** @type {Side} */
let side = "front";
let showsCode = false;

/** @param {Side} wanted */
export function showSide(wanted) {
  side = wanted;
  update();
}

export function designView() {
  const found = currentItem();
  if (!found) return emptyView(t("This game has no pieces yet."));
  const { component, item, form } = found;
  if (side === "back" && !item.hasBack) return [toolbar(component, item, null), noBackView(component)];
  const design = templateView.get({ name: item.name, side }, `${component.id} ${side}`);
  const template = design?.parts ? new Template(design, design.parts, upright(form, side)) : null;
  const bar = toolbar(component, item, template);
  if (!design) return [bar, emptyView(templateView.fault)];
  if (template && !showsCode) {
    return [
      bar,
      h(
        "div.design",
        { key: "canvas", "aria-busy": !templateView.isFresh },
        layersView(template),
        h("div.middle", null, canvasView(template, scroller), addButtons(template)),
        inspectorView(template),
      ),
    ];
  }
  const isCode = design.path.toLowerCase().endsWith(".svg");
  const why = isCode
    ? t("{path} cannot be edited on the card, because it is a program or has a mistake. Edit its code.", {
        path: design.path,
      })
    : t("This side is the finished picture {path}.", { path: design.path });
  return [
    bar,
    h(
      "div.program",
      { key: "code" },
      h(
        "section",
        null,
        !template && h("div.advice", null, h("p", null, why)),
        isCode && codePane(design.path),
      ),
      h("aside.preview", null, h("div.fitted", null, faceView(item, form, side))),
    ),
  ];
}

/**
 * @param {Component} component
 * @param {Item} item
 * @param {Template | null} template
 */
function toolbar(component, item, template) {
  const components = state.catalogue?.components ?? [];
  /** @type {Option[]} */
  const options = components.map(({ items, name }) => [items[0].name, name]);
  const { items } = component;
  const place = items.indexOf(item);
  const step = (/** @type {number} */ by) => () =>
    stay({ item: items.at((place + by) % items.length)?.name });
  const flipCode = () => {
    showsCode = !showsCode;
    update();
  };
  return h(
    "div.toolbar",
    null,
    components.length > 1 &&
      menu(items[0].name, options, (item) => stay({ item }), { "aria-label": t("Component") }),
    segments(
      t("Side"),
      side,
      [
        ["front", t("Front")],
        ["back", t("Back")],
      ],
      (value) => showSide(/** @type {Side} */ (value)),
    ),
    h("span.grows"),
    h(
      "div.buttons.tight",
      null,
      iconButton("left", t("Previous"), step(-1), { "data-key": "pageup" }),
      h(
        "span.stepper",
        { "aria-live": "polite" },
        h("strong", null, item.label),
        h("small", null, `${place + 1} / ${items.length}`),
      ),
      iconButton("right", t("Next"), step(1), { "data-key": "pagedown" }),
      longestButton(items, template),
    ),
    h("span.grows"),
    template && !showsCode && zoomButtons(scroller),
    template && iconButton("code", t("Show the code"), flipCode, { "aria-pressed": showsCode }),
  );
}

/**
 * Goes to the card with the most letters in the selected text, or else in all.
 * @param {Item[]} items
 * @param {Template | null} template
 */
function longestButton(items, template) {
  const words = printedWords();
  const column = columnOf(template?.selected[0]?.attributes["data-text"]);
  const length = (/** @type {Item} */ item) =>
    `${(column ? item.fields[column] : (words[item.name]?.[side === "front" ? 0 : 1] ?? Object.values(item.fields))) ?? ""}`
      .length;
  const jump = () =>
    stay({ item: items.reduce((best, item) => (length(item) > length(best) ? item : best)).name });
  return button(t("Longest text"), jump, { icon: "longest", class: "plain collapsing", "data-key": "l" });
}

/** @param {Template} template */
function addButtons(template) {
  const offer = (
    /** @type {import("../base/icons.js").IconName} */ what,
    /** @type {string} */ label,
    content = "",
  ) => iconButton(what, label, () => add(template, what, content));
  return h(
    "div.adding",
    { role: "toolbar", "aria-label": t("Add") },
    offer("text", t("Add a line of text"), t("Text")),
    offer("paragraph", t("Add a paragraph"), t("These words wrap in their box.")),
    iconButton("picture", t("Add a picture"), () => pickPicture((path) => add(template, "picture", path))),
    offer("rectangle", t("Add a rectangle")),
    offer("ellipse", t("Add an ellipse")),
    offer("line", t("Add a line")),
    offer("column", t("Add a column of parts"), t("Text")),
    offer("row", t("Add a row of parts"), t("Text")),
  );
}

/** @param {Component} component */
function noBackView(component) {
  const setup = setupView.get();
  const addBack = () => setup && applyEdits([{ kind: "add-back", component: component.id }], [setup]);
  return emptyView(
    t("This piece has no back."),
    button(t("Add a back"), addBack, { icon: "plus", class: "primary" }),
  );
}
