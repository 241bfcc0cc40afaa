// Buttons and form fields. A field reports its value when the user has finished with it.

import { fieldOf, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props & { icon?: IconName }} [props]
 */
export function button(label, onclick, { icon: name, ...props } = {}) {
  return h("button", { type: "button", onclick, ...props }, name && icon(name), h("span", null, label));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props = {}) {
  const all = { type: "button", title: label, "aria-label": label, onclick, ...props };
  return h("button.plain.square", all, icon(name));
}

/**
 * @param {Child} label
 * @param {Child} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  return h(
    "div.field",
    null,
    h("label", null, h("span.label", null, label), control),
    help && h("small", null, help),
  );
}

/**
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Props} [props]
 */
export function textInput(value, change, props = {}) {
  const onchange = (/** @type {Event} */ event) => change(fieldOf(event).value);
  return h("input", { type: "text", autocomplete: "off", value, onchange, ...props });
}

/**
 * A number, which is null when the field is emptied. One that is not allowed is pointed out.
 * @param {number | null} value
 * @param {(value: number | null) => unknown} change
 * @param {Props} [props]
 */
export function numberInput(value, change, props = {}) {
  const onchange = (/** @type {Event} */ event) => {
    const input = fieldOf(event);
    if (input.reportValidity()) change(input.value === "" ? null : input.valueAsNumber);
  };
  const shown = value === null || Number.isNaN(value) ? "" : `${Math.round(value * 100) / 100}`;
  return h("input", { type: "number", step: "any", value: shown, onchange, ...props });
}

/** @typedef {[value: string, label: string]} Option */
/** @typedef {{ label: string, options: Option[] }} OptionGroup */

/**
 * @param {string} value
 * @param {(Option | OptionGroup)[]} options
 * @param {(value: string) => unknown} change
 * @param {Props} [props]
 */
export function menu(value, options, change, props = {}) {
  const option = (/** @type {Option} */ [value, label]) => h("option", { key: value, value }, label);
  const entry = (/** @type {Option | OptionGroup} */ it) =>
    Array.isArray(it)
      ? option(it)
      : it.options.length > 0 && h("optgroup", { key: it.label, label: it.label }, it.options.map(option));
  const onchange = (/** @type {Event} */ event) => change(fieldOf(event).value);
  return h("select", { value, onchange, ...props }, options.map(entry));
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {Props} [props]
 */
export function tickBox(label, checked, change, props = {}) {
  const onchange = (/** @type {Event} */ event) => change(fieldOf(event).checked);
  return h("label.tick", null, h("input", { type: "checkbox", checked, onchange, ...props }), label);
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {string} value
 * @param {Option[]} options
 * @param {(value: string) => unknown} change
 */
export function segments(label, value, options, change) {
  const segment = (/** @type {Option} */ [own, text]) =>
    button(text, () => change(own), { key: own, "aria-pressed": own === value });
  return h("div.segments", { role: "group", "aria-label": label }, options.map(segment));
}

/**
 * Lets the user choose files, or a folder.
 * @param {{ accept?: string, multiple?: boolean, webkitdirectory?: boolean }} kind
 * @param {(files: File[]) => unknown} take
 */
export function pickFiles(kind, take) {
  const input = Object.assign(document.createElement("input"), { type: "file", ...kind });
  input.onchange = () => input.files?.length && take([...input.files]);
  input.click();
}

/**
 * A sentence in place of a view that has nothing to show.
 * @param {...Child} content
 */
export function emptyView(...content) {
  return h("div.empty", null, content);
}
