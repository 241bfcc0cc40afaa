// The template's parts as a list, in which they are selected and reordered.

import { iconButton } from "../base/controls.js";
import { find, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { afterUpdate, update } from "../base/state.js";
import { t } from "../base/words.js";
import { handleKey, listed, neighbour, putBeside, reorder } from "./actions.js";
import { columnOf } from "./binding.js";
import { isFlow } from "./template.js";

/** @import { IconName } from "../base/icons.js" */
/** @import { Template } from "./template.js" */

/** @type {Map<string, boolean>} The groups that the user has opened or shut, by file and number. */
const opened = new Map();
/** @type {number | null} */
let dragged = null;
/** @type {{ part: number, where: "above" | "below" | "into" } | null} */
let dropPlace = null;

/**
 * @param {Part} part
 * @returns {[IconName, string]}
 */
export function kindOf(part) {
  if (part.words !== null)
    return part.frame || part.span ? ["paragraph", t("Paragraph")] : ["text", t("Text")];
  if (isFlow(part))
    return part.attributes["data-flow"]?.startsWith("row")
      ? ["row", t("Row of parts")]
      : ["column", t("Column of parts")];
  /** @type {Record<string, [IconName, string]>} */
  const kinds = {
    g: ["group", t("Group")],
    image: ["picture", t("Picture")],
    rect: ["rectangle", t("Rectangle")],
    circle: ["ellipse", t("Ellipse")],
    ellipse: ["ellipse", t("Ellipse")],
    line: ["line", t("Line")],
  };
  return kinds[part.tag] ?? ["path", t("Shape")];
}

/** @param {Part} part */
export function nameOf(part) {
  const { id } = part.attributes;
  // Drawing programs make up ids such as `rect123`.
  const given = id && !/^[a-z]+-?\d+(-\d+)*$|^text$/i.test(id) ? id : null;
  return part.label ?? given ?? columnOf(part.attributes["data-text"]) ?? (part.words || kindOf(part)[1]);
}

/** @param {Template} template */
export function layersView(template) {
  const rows = visibleRows(template, template.root, 1);
  const current = rows.find(({ part }) => template.selected.includes(part)) ?? rows[0];
  const step = (/** @type {number} */ steps, /** @type {IconName} */ name, /** @type {string} */ label) =>
    iconButton(name, label, () => reorder(template, steps), { "aria-disabled": !neighbour(template, steps) });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => keyInList(event, template, rows, current);
  return h(
    "aside.layers",
    null,
    h(
      "header",
      null,
      h("h3", null, t("Layers")),
      step(-1, "up", t("Move up the list")),
      step(1, "down", t("Move down the list")),
    ),
    h(
      "ul",
      { role: "tree", "aria-label": t("Layers"), "aria-multiselectable": true, onkeydown },
      rows.map((row) => rowView(template, row, row === current)),
    ),
  );
}

/** @typedef {{ part: Part, depth: number, isOpen: boolean | null }} Row one that holds nothing is neither open nor shut */

/**
 * @param {Template} template
 * @param {Part} parent
 * @param {number} depth
 * @returns {Row[]}
 */
function visibleRows(template, parent, depth) {
  return listed(template, parent).flatMap((part) => {
    if (template.children(part).length === 0) return [{ part, depth, isOpen: null }];
    const holdsSelected = template.selected.some((own) => own !== part && template.isInside(own, part));
    const isOpen =
      holdsSelected ||
      (opened.get(`${template.design.path} ${part.part}`) ??
        (part.isLayer || template.children(parent).length === 1 || (isFlow(part) && depth === 1)));
    return [{ part, depth, isOpen }, ...(isOpen ? visibleRows(template, part, depth + 1) : [])];
  });
}

/**
 * @param {Template} template
 * @param {Part} part
 * @param {boolean} isOpen
 */
function setOpen(template, part, isOpen) {
  opened.set(`${template.design.path} ${part.part}`, isOpen);
  template.select([part]);
}

/**
 * @param {Template} template
 * @param {Row} row
 * @param {boolean} isCurrent
 */
function rowView(template, { part, depth, isOpen }, isCurrent) {
  const isBound = Object.keys(part.attributes).some((name) => /^data-(text$|set-|if$|for$)/.test(name));
  const props = {
    key: part.part,
    role: "treeitem",
    tabindex: isCurrent ? 0 : -1,
    "aria-level": depth,
    "aria-expanded": isOpen,
    "aria-selected": template.selected.includes(part),
    "data-drop": dropPlace?.part === part.part ? dropPlace.where : null,
    class: !template.places.has(part.part) && "absent",
    style: { "--depth": depth },
    onclick: (/** @type {MouseEvent} */ event) =>
      event.shiftKey || event.ctrlKey || event.metaKey ? template.toggle(part) : template.select([part]),
    ...dragProps(template, part),
  };
  const flip = (/** @type {Event} */ event) => {
    event.stopPropagation();
    setOpen(template, part, !isOpen);
  };
  return h(
    "li",
    props,
    h("span.twist", { onclick: flip }, isOpen !== null && icon(isOpen ? "down" : "right")),
    icon(kindOf(part)[0]),
    h("span.name", null, nameOf(part)),
    isBound && h("span.bound", { title: t("Changes from card to card") }, icon("link")),
  );
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function dragProps(template, part) {
  const end = () => {
    [dragged, dropPlace] = [null, null];
    update();
  };
  return {
    draggable: "true",
    ondragstart: (/** @type {DragEvent} */ event) => {
      dragged = part.part;
      event.dataTransfer?.setData("text/plain", nameOf(part));
    },
    ondragover: (/** @type {DragEvent} */ event) => {
      const moved = template.byNumber.get(dragged ?? -1);
      if (!moved || template.isInside(part, moved)) return;
      event.preventDefault();
      const { top, height } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      const share = (event.clientY - top) / height;
      const isInto = part.tag === "g" && Math.abs(share - 0.5) < 0.25;
      dropPlace = { part: part.part, where: isInto ? "into" : share < 0.5 ? "above" : "below" };
      update();
    },
    ondrop: (/** @type {DragEvent} */ event) => {
      const moved = template.byNumber.get(dragged ?? -1);
      if (!moved || !dropPlace) return;
      event.preventDefault();
      if (dropPlace.where === "into")
        template.change([{ do: "reorder", part: moved.part, parent: part.part, before: null }]);
      else putBeside(template, moved, part, dropPlace.where === "above");
      end();
    },
    ondragend: end,
  };
}

/**
 * @param {KeyboardEvent} event
 * @param {Template} template
 * @param {Row[]} rows
 * @param {Row} current
 */
function keyInList(event, template, rows, current) {
  const { key } = event;
  const step = { ArrowUp: -1, ArrowDown: 1, " ": 0, Enter: 0 }[key];
  const next = step === undefined ? undefined : (rows[rows.indexOf(current) + step] ?? current).part;
  if (event.ctrlKey || event.metaKey || !(next || key === "ArrowLeft" || key === "ArrowRight"))
    return handleKey(event, template);
  event.preventDefault();
  if (!next) setOpen(template, current.part, key === "ArrowRight");
  else template.select(event.shiftKey ? [...new Set([...template.selected, next])] : [next]);
  afterUpdate(() => find('.layers [tabindex="0"]')?.focus());
}
