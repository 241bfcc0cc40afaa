// The fields for a text, a picture and a shape.

import { button, field, iconButton, menu, numberInput, pickFiles, tickBox } from "../base/controls.js";
import { fieldOf, h } from "../base/dom.js";
import { filesView } from "../base/edits.js";
import { complain } from "../base/notices.js";
import { Typing } from "../base/typing.js";
import { t } from "../base/words.js";
import { addFiles, FONT_KINDS, isOfKind, PICTURE_KINDS } from "../files/adding.js";
import { chosenFiles } from "../start/dropping.js";
import { bindingField } from "./binding.js";

/** @import { Option } from "../base/controls.js" */
/** @import { Template } from "./template.js" */

const UNITS_PER_MM = { mm: 1, pt: 72 / 25.4 };
const RICH = /\s*\|\s*markdown\s*$/;
const ADD = " add";

/**
 * A length of the template, in a unit of the paper.
 * @param {Template} template
 * @param {Part} part
 * @param {string} label
 * @param {string} name
 * @param {"mm" | "pt"} [unit]
 */
export function lengthField(template, part, label, name, unit = "mm") {
  const scale = template.scale(part) * UNITS_PER_MM[unit];
  const written = part.attributes[name] ?? part.style[name];
  const plain = Number(written?.replace(/px$/, ""));
  const set = (/** @type {number | null} */ length) =>
    template.set(part, { [name]: length === null ? null : length / scale });
  return field(
    `${label} (${unit})`,
    numberInput(plain * scale, set, { min: 0, placeholder: Number.isNaN(plain) ? written : null }),
  );
}

/**
 * A field that saves as it changes. What it saves until it is left is undone as one.
 * @param {(value: string, group: object) => Promise<unknown>} save
 */
function savingAsItChanges(save) {
  return {
    oninput: (/** @type {Event} */ event) => {
      const input = fieldOf(event);
      /** @type {Typing} */
      const typing = typings.get(input) ?? new Typing((value) => save(value, typing));
      typings.set(input, typing);
      typing.type(input.value);
    },
    onchange: (/** @type {Event} */ event) => typings.delete(fieldOf(event)),
  };
}

/** @type {WeakMap<Element, Typing>} */
const typings = new WeakMap();

/**
 * Any colour of CSS as a colour field takes it.
 * @param {string} colour
 */
function hex(colour) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (context) context.fillStyle = colour;
  return /^#/.test(`${context?.fillStyle}`) ? `${context?.fillStyle}` : "#000000";
}

/**
 * @param {Template} template
 * @param {Part} part
 * @param {string} label
 * @param {"fill" | "stroke"} name
 */
function colourField(template, part, label, name) {
  const written = part.style[name] ?? (name === "fill" ? "black" : "none");
  const isColour = written !== "none" && !written.startsWith("url");
  const unbound = isColour ? t("One colour") : written === "none" ? t("None") : t("A gradient or pattern");
  const binding = `data-set-${name}`;
  const saving = savingAsItChanges((value, group) => template.set(part, { [name]: value }, group));
  const swatch = {
    type: "color",
    value: hex(written),
    "aria-label": label,
    class: !isColour && "none",
    ...saving,
  };
  const bind = (/** @type {string | null} */ expression) => template.set(part, { [binding]: expression });
  const [choice, formula] = bindingField(label, unbound, part.attributes[binding], bind);
  const clear = () => template.set(part, { [name]: "none", [binding]: null });
  return [
    h(
      "div.colour",
      null,
      choice,
      h("input", { ...swatch, disabled: binding in part.attributes }),
      part.words === null && iconButton("close", `${label}: ${t("None")}`, clear),
    ),
    formula,
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 */
export function paintFields(template, part) {
  const opacity = Math.round(Number(part.style.opacity ?? 1) * 100);
  const setOpacity = (/** @type {number | null} */ share) =>
    template.set(part, { opacity: share === null || share === 100 ? null : share / 100 });
  return [
    colourField(template, part, t("Fill"), "fill"),
    colourField(template, part, t("Outline"), "stroke"),
    h(
      "div.pairs",
      null,
      lengthField(template, part, t("Outline"), "stroke-width"),
      part.tag === "rect" && lengthField(template, part, t("Corners"), "rx"),
      field(`${t("Opacity")} (%)`, numberInput(opacity, setOpacity, { min: 0, max: 100 })),
    ),
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 */
export function textFields(template, part) {
  const expression = part.attributes["data-text"];
  const isRich = RICH.test(expression ?? "");
  const plain = expression?.replace(RICH, "");
  const wraps = Boolean(part.frame || part.span);
  const bind = (/** @type {string | null} */ value, rich = expression === undefined ? wraps : isRich) =>
    template.set(part, { "data-text": value && (rich ? `${value} | markdown` : value) });
  const words = savingAsItChanges((text, group) =>
    template.change([{ do: "words", part: part.part, text }], group),
  );
  const shown = (/** @type {HTMLTextAreaElement} */ node) => {
    if (!typings.has(node)) node.value = part.words ?? "";
  };
  const canShrink = !template.isInFlow(part) && (part.frame || "data-max-width" in part.attributes);
  return [
    bindingField(t("Shows"), t("The same words on every card"), plain, bind),
    plain === undefined
      ? field(t("Words"), h("textarea", { name: "words", rows: 2, shown, ...words }))
      : tickBox(t("With **bold**, :icons: and keywords"), isRich, (rich) => bind(plain, rich)),
    fontMenu(template, part),
    h(
      "div.pairs",
      null,
      lengthField(template, part, t("Size"), "font-size", "pt"),
      canShrink && lengthField(template, part, t("Shrink to"), "data-min-size", "pt"),
      !wraps && lengthField(template, part, t("At most"), "data-max-width"),
    ),
    styleButtons(template, part),
    colourField(template, part, t("Colour"), "fill"),
  ];
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function fontMenu(template, part) {
  const family =
    part.style["font-family"]
      ?.split(",")[0]
      .trim()
      .replace(/^['"]|['"]$/g, "") ?? "";
  /** @type {Option[]} */
  const options = [...new Set([family, ...(template.design.fonts ?? [])])].map((name) => [
    name,
    name || t("Usual"),
  ]);
  const add = () =>
    pickFiles({ accept: FONT_KINDS, multiple: true }, (files) =>
      addFiles(chosenFiles(files)).catch(complain),
    );
  const choose = (/** @type {string} */ name) =>
    name === ADD ? add() : template.set(part, { "font-family": name ? `'${name}'` : null });
  return field(t("Font"), menu(family, [...options, [ADD, t("Add a font file…")]], choose));
}

/**
 * @param {Template} template
 * @param {Part} part
 */
function styleButtons(template, part) {
  const { style } = part;
  const isBold = /^(bold|[6-9]00)/.test(style["font-weight"] ?? "");
  const isItalic = /italic|oblique/.test(style["font-style"] ?? "");
  const anchors = ["start", "middle", "end"];
  const aligned = part.frame && { left: "start", center: "middle", right: "end" }[style["text-align"] ?? ""];
  const anchor = aligned ?? style["text-anchor"] ?? "start";
  const setAnchor = (/** @type {number} */ stop) => {
    const set = (/** @type {string} */ name, /** @type {string} */ value) => ({
      do: "set",
      part: part.part,
      name,
      value,
    });
    const changes = [set("text-anchor", anchors[stop])];
    if (part.frame || style["text-align"]) changes.push(set("text-align", ["start", "center", "end"][stop]));
    // The anchor moves to the other side of the text, so that the text stays where it is.
    const width = part.frame || template.isInFlow(part) ? 0 : (template.box(part)?.[2] ?? 0);
    const shift = new DOMMatrix().translate(((stop - anchors.indexOf(anchor)) * width) / 2, 0);
    template.change([...(width ? template.placement(part, shift) : []), ...changes]);
  };
  /** @type {[import("../base/icons.js").IconName, string][]} */
  const alignments = [
    ["text-start", t("Text to the left")],
    ["text-middle", t("Text centred")],
    ["text-end", t("Text to the right")],
  ];
  return h(
    "div.buttons.tight",
    null,
    iconButton("bold", t("Bold"), () => template.set(part, { "font-weight": isBold ? "normal" : "bold" }), {
      "aria-pressed": isBold,
    }),
    iconButton(
      "italic",
      t("Italic"),
      () => template.set(part, { "font-style": isItalic ? "normal" : "italic" }),
      { "aria-pressed": isItalic },
    ),
    h("span.grows"),
    alignments.map(([name, label], stop) =>
      iconButton(name, label, () => setAnchor(stop), { "aria-pressed": anchor === anchors[stop] }),
    ),
  );
}

/**
 * Lets the user choose a picture on their device, and copies it into the game.
 * @param {(path: string) => unknown} use
 */
export function pickPicture(use) {
  pickFiles({ accept: PICTURE_KINDS }, (files) =>
    addFiles(chosenFiles(files)).then(([path]) => use(path), complain),
  );
}

/**
 * @param {Template} template
 * @param {Part} part
 */
export function pictureFields(template, part) {
  const { href = "", preserveAspectRatio = "" } = part.attributes;
  const expression = part.attributes["data-set-href"];
  const paths = filesView.get()?.files.map(({ path }) => path) ?? [];
  /** @type {Option[]} */
  const pictures = [
    ...new Set([
      href,
      ...paths.filter((path) => isOfKind(path, PICTURE_KINDS) && path !== template.design.path),
    ]),
  ].map((path) => [path, path]);
  const use = (/** @type {string} */ path) => template.set(part, { href: path });
  const fit =
    preserveAspectRatio === "none"
      ? "none"
      : `xMidYMid ${preserveAspectRatio.includes("slice") ? "slice" : "meet"}`;
  /** @type {Option[]} */
  const fits = [
    ["xMidYMid slice", t("Fill the box")],
    ["xMidYMid meet", t("Fit inside it")],
    ["none", t("Stretch")],
  ];
  return [
    bindingField(t("Shows"), t("The same picture on every card"), expression, (value) =>
      template.set(part, { "data-set-href": value }),
    ),
    expression === undefined
      ? [
          field(t("File"), menu(href, pictures, use)),
          button(t("Choose another…"), () => pickPicture(use), { icon: "upload" }),
        ]
      : h(
          "p.help",
          null,
          t("Each row names its file, such as art/fox.png. Drop pictures on the page to add them."),
        ),
    field(
      t("Fit"),
      menu(fit, fits, (value) => template.set(part, { preserveAspectRatio: value })),
    ),
  ];
}
