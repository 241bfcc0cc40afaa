// A control for each of the game's vars, to suit its type.

import { find, isOutdated, make, prose } from "./dom.js";
import { choices, choose, state } from "./state.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @type {Map<string, Control>} */
const controls = new Map();

/** @param {string[]} steps */
function title(steps) {
  const words = steps.join(" · ").replace(/[_-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {Knob} knob */
function inputType({ value }) {
  if (typeof value === "boolean") return "checkbox";
  if (typeof value === "number") return "number";
  return typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value) ? "color" : "text";
}

/**
 * A list as its values between commas, or as JSON where that would not read back the same.
 * @param {Plain[]} values
 */
function listText(values) {
  const plain = values.join(", ");
  return JSON.stringify(parseList(plain)) === JSON.stringify(values) ? plain : JSON.stringify(values);
}

/**
 * @param {string} text
 * @returns {Plain[]}
 */
function parseList(text) {
  /** @param {string} part */
  const parsed = (part) => {
    try {
      return JSON.parse(part);
    } catch {
      return part;
    }
  };
  const whole = parsed(text);
  const parts = text.split(",").map((part) => part.trim());
  return Array.isArray(whole) ? whole : parts.filter(Boolean).map(parsed);
}

/**
 * @param {Control} control
 * @param {Knob} knob
 * @returns {VarValue | null}
 */
function read(control, knob) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked;
  if (control.type === "number") return control.value === "" ? null : Number(control.value);
  return Array.isArray(knob.value) ? parseList(control.value) : control.value;
}

/**
 * @param {Control} control
 * @param {VarValue} value
 */
function write(control, value) {
  if (control instanceof HTMLInputElement && typeof value === "boolean") control.checked = value;
  else control.value = Array.isArray(value) ? listText(value) : String(value);
}

/**
 * @param {Knob} knob
 * @param {string} label
 */
function field(knob, label) {
  const options = knob.options.map((value) => make("option", { value }, value));
  const control =
    options.length > 0
      ? make("select", {}, ...options)
      : make("input", { type: inputType(knob), step: "any" });
  control.name = knob.key;
  control.addEventListener("change", () => {
    const value = read(control, knob);
    if (value !== null) choose({ ...choices(), vars: { ...choices().vars, [knob.key]: value } });
  });
  controls.set(knob.key, control);
  const help = options.length === 0 && knob.help && make("small", {}, ...prose(knob.help));
  return make("label", { className: "field", title: knob.key }, make("span", {}, label), control, help);
}

/** @param {Knob[]} knobs */
function build(knobs) {
  controls.clear();
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  const single = knobs.filter((knob) => knob.path.length === 1).map((knob) => field(knob, title(knob.path)));
  for (const knob of knobs.filter((knob) => knob.path.length > 1)) {
    const [name, ...rest] = knob.path;
    const group = groups.get(name) ?? make("details", {}, make("summary", {}, title([name])));
    groups.set(name, group);
    group.append(field(knob, title(rest)));
  }
  find("#vars").replaceChildren(...single, ...groups.values());
}

export function renderVars() {
  const [knobs, chosen] = [state.catalogue?.vars ?? [], choices().vars];
  const layout = knobs.map((knob) => [
    knob.key,
    knob.help,
    knob.options,
    inputType(knob),
    Array.isArray(knob.value),
  ]);
  if (isOutdated(find("#vars"), layout)) build(knobs);
  for (const knob of knobs) {
    const [control, value] = [controls.get(knob.key), chosen[knob.key] ?? knob.value];
    // What is being typed stays, unless the value itself changes.
    if (control && (isOutdated(control, value) || control !== document.activeElement)) write(control, value);
    control?.parentElement?.classList.toggle("overridden", knob.key in chosen);
  }
  const isOverridden = Object.keys(chosen).length > 0;
  find("#reset").hidden = !isOverridden;
  find("#vars-heading").hidden = knobs.length === 0 && !isOverridden;
}

find("#reset").addEventListener("click", () => choose({ ...choices(), vars: {} }));
