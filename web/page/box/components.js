// The game's components: their sizes, backs and totals.

import { button, field, iconButton, menu, numberInput, tickBox } from "../base/controls.js";
import { formField, openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { applyEdits, setKeys, tryEdits, writtenAt } from "../base/edits.js";
import { state, update } from "../base/state.js";
import { counted, language, t } from "../base/words.js";
import { showSide } from "../design/design.js";
import { faceView, measures } from "../pieces/face.js";
import { go } from "../shell/address.js";
import { numberKey, textKey } from "./keys.js";

/** @import { Option } from "../base/controls.js" */

/**
 * @param {Setup} setup
 * @returns {Option[]}
 */
function namedSizes(setup) {
  const mm = (/** @type {number} */ length) => length.toLocaleString(language, { maximumFractionDigits: 1 });
  return setup.sizes.map(({ name, width, height }) => [name, `${name} · ${mm(width)} × ${mm(height)}`]);
}

/**
 * @param {Setup} setup
 * @param {string} id
 */
export function componentView(setup, id) {
  const path = (/** @type {string} */ key) => ["components", id, key];
  const written = (/** @type {string} */ key) => writtenAt(setup, ...path(key));
  const component = state.catalogue?.components.find((known) => known.id === id);
  const [item, form] = [component?.items[0], component?.forms[0]];
  const count = component?.items.reduce((sum, item) => sum + item.count, 0) ?? 0;
  const name = component?.name ?? id;
  const design = (/** @type {Side} */ side) => () => {
    showSide(side);
    go({ view: "design", item: item?.name });
  };
  const setBack = (/** @type {boolean} */ isOn) =>
    isOn ? applyEdits([{ kind: "add-back", component: id }], [setup]) : setKeys(setup, [path("back"), null]);
  return h(
    "li.panel.component",
    { key: id, "aria-label": name },
    item &&
      form &&
      h(
        "button.fitted",
        { onclick: design("front"), "aria-label": t("Design {name}", { name }) },
        faceView(item, form, "front"),
      ),
    h(
      "div.stack",
      null,
      h(
        "header",
        null,
        h("h3", null, name),
        h(
          "span.help.grows",
          null,
          [counted(count, "{n} piece", "{n} pieces"), form && measures(form)].filter(Boolean).join(" · "),
        ),
        iconButton("remove", t("Delete {name}", { name }), () => setKeys(setup, [["components", id], null])),
      ),
      h(
        "div.fields",
        null,
        textKey(setup, path("name"), t("Name"), { placeholder: id }),
        form && written("net") === undefined && sizeFields(setup, path("size"), form),
        form?.shape === "rect" &&
          written("net") === undefined &&
          numberKey(setup, path("radius"), t("Corners"), "mm", "0"),
        written("net") === undefined && shapeField(setup, id),
        numberKey(setup, path("bleed"), t("Bleed"), "mm", "0"),
        numberKey(setup, path("total"), t("Must add up to"), "", t("Any number")),
      ),
      h(
        "div.buttons",
        null,
        tickBox(t("Has a back"), written("back") !== undefined, setBack),
        tickBox(t("Backs must give nothing away"), written("hidden") === true, (isOn) =>
          setKeys(setup, [path("hidden"), isOn || null]),
        ),
        h("span.grows"),
        button(
          t("Cards"),
          () => go({ view: "cards", source: `components.${id}`, item: item?.name ?? null }),
          { icon: "cards" },
        ),
        item?.hasBack && button(t("Design the back"), design("back"), { icon: "flip" }),
      ),
    ),
  );
}

/**
 * @param {Setup} setup
 * @param {string[]} path
 * @param {Form} form
 */
function sizeFields(setup, path, { width, height, shape }) {
  const written = writtenAt(setup, ...path);
  if (/\{[{%]/.test(JSON.stringify(written) ?? ""))
    return field(t("Size"), h("input", { disabled: true, value: t("Worked out in the game file") }));
  const side = (
    /** @type {string} */ label,
    /** @type {number} */ now,
    /** @type {(mm: number) => Json} */ size,
  ) =>
    field(
      `${label} (mm)`,
      numberInput(now, (mm) => mm && setKeys(setup, [path, size(mm)]), { min: 1, required: true }),
    );
  if (shape === "circle" || shape === "hex") return side(t("Width"), width, (mm) => `${mm}mm`);
  const named = setup.sizes.find(({ name }) => name === `${written}`.toLowerCase())?.name ?? "";
  const choose = (/** @type {string} */ name) =>
    setKeys(setup, [path, name || [`${width}mm`, `${height}mm`]]);
  return [
    field(t("Size"), menu(named, [["", t("Other")], ...namedSizes(setup)], choose)),
    !named && [
      side(t("Width"), width, (mm) => [`${mm}mm`, `${height}mm`]),
      side(t("Height"), height, (mm) => [`${width}mm`, `${mm}mm`]),
    ],
  ];
}

/**
 * @param {Setup} setup
 * @param {string} id
 */
function shapeField(setup, id) {
  const written = writtenAt(setup, "components", id, "shape") ?? "rect";
  const form = state.catalogue?.components.find((known) => known.id === id)?.forms[0];
  /** @type {Option[]} */
  const options = [...new Set(["rect", "circle", "hex", ...setup.shapes, `${written}`])].map((name) => [
    name,
    name,
  ]);
  const choose = (/** @type {string} */ shape) => {
    const key = (/** @type {string} */ name) => ["components", id, name];
    const side = `${Math.min(form?.width ?? 30, form?.height ?? 30)}mm`;
    return setKeys(setup, [key("shape"), shape], [key("size"), side], [key("radius"), null]);
  };
  return field(t("Shape"), menu(`${written}`, options, choose));
}

/** @param {Setup} setup */
export function addComponent(setup) {
  const chosen = { shape: "rect", size: "poker", hasBack: true };
  const set = (/** @type {Partial<typeof chosen>} */ changes) => {
    Object.assign(chosen, changes);
    update();
  };
  /** @type {Option[]} */
  const shapes = [
    ["rect", t("Card or tile")],
    ["circle", t("Round token")],
    ["hex", t("Hexagon")],
  ];
  const isNamed = () => chosen.shape === "rect" && chosen.size !== "";
  const length = (/** @type {string} */ name, /** @type {string} */ label) =>
    formField(name, `${label} (mm)`, "30", { type: "number", min: 10, max: 5000, step: "any" });
  const fields = () => [
    formField("name", t("Name"), "", { placeholder: t("Such as Events or Coins") }),
    field(
      t("Shape"),
      menu(chosen.shape, shapes, (shape) => set({ shape })),
    ),
    chosen.shape === "rect" &&
      field(
        t("Size"),
        menu(chosen.size, [["", t("Other")], ...namedSizes(setup)], (size) => set({ size })),
      ),
    !isNamed() &&
      h(
        "div.pairs",
        null,
        length("width", t("Width")),
        chosen.shape === "rect" && length("height", t("Height")),
      ),
    tickBox(t("Has a back"), chosen.hasBack, (hasBack) => set({ hasBack })),
  ];
  openForm(t("Add a component"), t("Add"), fields, (form) => {
    const size = isNamed()
      ? chosen.size
      : [form.get("width"), form.get("height") ?? form.get("width")].map(Number);
    const name = form.get("name");
    return tryEdits(
      [{ kind: "add-component", name, shape: chosen.shape, size, hasBack: chosen.hasBack, first: name }],
      [setup],
    );
  });
}
