// The selected part's place, content and look, as fields.

import { button, field, iconButton, menu, numberInput, tickBox } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/words.js";
import { align, duplicate, group, remove } from "./actions.js";
import { bindingField, expressionFor } from "./binding.js";
import { motion } from "./boxes.js";
import { keepsProportions } from "./drag.js";
import { lengthField, paintFields, pictureFields, textFields } from "./fields.js";
import { kindOf, nameOf } from "./layers.js";
import { isFlow } from "./template.js";

/** @import { Option } from "../base/controls.js" */
/** @import { Child } from "../base/dom.js" */
/** @import { Template } from "./template.js" */

/** @param {Template} template */
export function inspectorView(template) {
  const { selected } = template;
  const [part] = selected;
  const props = { key: selected.map(({ part }) => part).join(), "aria-label": t("The selected part") };
  if (!part) {
    return h(
      "aside.inspector",
      props,
      section(
        t("Nothing is selected"),
        h("p.help", null, t("Click a part of the card to move it, restyle it or have it show a column.")),
        h(
          "p.help",
          null,
          t("A change here reaches every card that uses {path}.", { path: template.design.path }),
        ),
      ),
    );
  }
  const isOne = selected.length === 1;
  return h(
    "aside.inspector",
    props,
    h(
      "header",
      null,
      h("h2", null, isOne ? nameOf(part) : t("{n} parts", { n: selected.length })),
      iconButton("copy", t("Duplicate"), () => duplicate(template)),
      iconButton("remove", t("Delete"), () => remove(template)),
    ),
    isOne
      ? partSections(template, part)
      : [section(t("Align"), alignButtons(template)), section(t("Put together"), groupButtons(template))],
  );
}

/**
 * @param {string} title
 * @param {...Child} content
 */
function section(title, ...content) {
  return h("section.stack", { key: title }, h("h3", null, title), content);
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function partSections(template, part) {
  const isText = part.words !== null;
  const isPainted = !isText && !["image", "g"].includes(part.tag);
  return [
    isText && section(kindOf(part)[1], textFields(template, part)),
    part.tag === "image" && section(t("Picture"), pictureFields(template, part)),
    isPainted && section(kindOf(part)[1], paintFields(template, part)),
    isFlow(part) && section(kindOf(part)[1], flowFields(template, part)),
    template.isInFlow(part)
      ? section(t("In its flow"), flowPartFields(template, part))
      : section(t("Place"), placeFields(template, part), alignButtons(template)),
    section(t("From card to card"), conditionFields(template, part)),
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function placeFields(template, part) {
  const box = template.box(part);
  if (!box) return h("p.help", null, t("This card does not show this part."));
  const set = (/** @type {number} */ side) => (/** @type {number | null} */ value) => {
    if (value === null) return;
    /** @type {Area} */
    const to = [...box];
    to[side] = value;
    if (side >= 2 && keepsProportions(part)) to[5 - side] *= value / box[side];
    template.change(template.placement(part, motion(box, to)));
  };
  const labels = [t("Left"), t("Top"), t("Width"), t("Height")];
  const input = (/** @type {number} */ side) =>
    numberInput(box[side], set(side), {
      min: side < 2 ? null : 0.1,
      disabled: side === 3 && part.span !== null && !part.frame,
    });
  return h(
    "div.pairs",
    null,
    labels.map((label, side) => field(`${label} (mm)`, input(side))),
  );
}

/** @param {Template} template */
function alignButtons(template) {
  /** @type {[import("../base/icons.js").IconName, string][]} */
  const all = [
    ["align-left", t("Align left")],
    ["align-centre", t("Centre across")],
    ["align-right", t("Align right")],
    ["align-top", t("Align top")],
    ["align-middle", t("Centre down")],
    ["align-bottom", t("Align bottom")],
  ];
  return h(
    "div.buttons.tight",
    null,
    all.map(([name, label], at) =>
      iconButton(name, label, () => align(template, Math.floor(at / 3), at % 3)),
    ),
  );
}

/** @param {Template} template */
function groupButtons(template) {
  return [
    button(t("Column of parts"), () => group(template, "column"), { icon: "column" }),
    button(t("Row of parts"), () => group(template, "row"), { icon: "row" }),
    button(t("Group"), () => group(template, null), { icon: "group" }),
    h(
      "p.help",
      null,
      t("A column or a row is a flow: its parts follow each other, however long their text is."),
    ),
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 * @param {string} label
 * @param {string} name
 * @param {Option[]} options
 */
function attributeMenu(template, part, label, name, options) {
  const value = part.attributes[name] ?? "";
  /** @type {Option[]} */
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  return field(
    label,
    menu(value, all, (value) => template.set(part, { [name]: value || null })),
  );
}

/**
 * @param {Template} template
 * @param {Part} part
 * @param {string} label
 * @param {string} name
 * @param {string} value
 */
function attributeTick(template, part, label, name, value) {
  return tickBox(label, name in part.attributes, (isOn) =>
    template.set(part, { [name]: isOn ? value : null }),
  );
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function flowFields(template, part) {
  /** @type {Option[]} */
  const places = [
    ["center", t("Middle")],
    ["end", t("End")],
  ];
  return [
    h(
      "div.pairs",
      null,
      attributeMenu(template, part, t("Direction"), "data-flow", [
        ["column", t("Down")],
        ["row", t("Across")],
      ]),
      lengthField(template, part, t("Gap"), "data-gap"),
      attributeMenu(template, part, t("Along it"), "data-justify", [
        ["", t("Beginning")],
        ...places,
        ["space-between", t("Spread out")],
      ]),
      attributeMenu(template, part, t("Across it"), "data-align", [
        ["", t("Usual")],
        ["start", t("Beginning")],
        ...places,
      ]),
      lengthField(template, part, t("Padding"), "data-padding"),
      part.frame && lengthField(template, part, t("Shrink to"), "data-min-size", "pt"),
    ),
    attributeTick(template, part, t("Wrap when full"), "data-wrap", ""),
    h("p.help", null, t("While it is selected, what you add goes into it.")),
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function flowPartFields(template, part) {
  const flow = template.parent(part) ?? template.root;
  return [
    attributeTick(template, part, t("Takes the spare room"), "data-grow", "1"),
    part.words === null &&
      attributeTick(template, part, t("Stretches behind the others"), "data-backdrop", ""),
    button(t("Select the flow"), () => template.select([flow]), { icon: kindOf(flow)[0] }),
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function conditionFields(template, part) {
  const bind = (/** @type {string} */ name) => (/** @type {string | null} */ value) =>
    template.set(part, { [name]: value });
  const repeated = (/** @type {string} */ column) => `n in range(${expressionFor(column)} or 0)`;
  const canRepeat = template.isInFlow(part) || "data-for" in part.attributes;
  return [
    bindingField(t("Only if filled in"), t("On every card"), part.attributes["data-if"], bind("data-if")),
    canRepeat &&
      bindingField(t("As many times as"), t("Once"), part.attributes["data-for"], bind("data-for"), repeated),
  ];
}
