// A control for each of the game's own settings. A wrong value is marked at its field.

import { messageOf } from "../base/api.js";
import { button, menu, textInput, tickBox } from "../base/controls.js";
import { fieldOf, h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { errors, state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { choose } from "./choices.js";
import { withCode } from "./problems.js";

/** @type {Map<string, { typed: string, fault: string }>} The values that were refused, by key. */
const refused = new Map();
let lastChanged = "";

export function varsView() {
  const controls = state.catalogue?.vars.filter((control) => !control.hidden) ?? [];
  if (controls.length === 0) return null;
  const isChanged = Object.keys(state.status?.choices.vars ?? {}).length + refused.size > 0;
  const reset = () => {
    refused.clear();
    choose(() => ({ vars: {} })).catch(complain);
  };
  return h(
    "section.stack",
    null,
    h(
      "header",
      null,
      h("h3", null, t("The game")),
      isChanged && button(t("Reset"), reset, { class: "link" }),
    ),
    controls.map(varView),
  );
}

/** @param {VarControl} control */
function varView(control) {
  const value = state.status?.choices.vars[control.key] ?? control.value;
  const fault = refused.get(control.key)?.fault ?? faultOfGame(control);
  const noteId = `note-${control.key}`;
  const props = { "aria-invalid": Boolean(fault), "aria-describedby": noteId, name: control.key };
  const label = control.label ?? control.path.join(" › ").replaceAll("_", " ");
  const unit = control.unit ? ` (${control.unit})` : "";
  const note = h("small", { id: noteId, class: fault && "fault" }, fault ? withCode(fault) : control.help);
  if (Array.isArray(value) && control.choices.length > 0) {
    return h(
      "fieldset.field",
      { key: control.key },
      h("legend.label", null, label),
      ticks(control, value),
      note,
    );
  }
  return h(
    "div.field",
    { key: control.key, class: typeof value === "boolean" && "beside" },
    h("label", null, h("span.label", null, label + unit), input(control, value, props)),
    note,
  );
}

/**
 * @param {VarControl} control
 * @param {Plain[]} chosen
 */
function ticks(control, chosen) {
  const values = control.choices.map((choice) => choice.value);
  return control.choices.map(({ value, label }) =>
    tickBox(label, chosen.includes(value), (isOn) =>
      set(
        control,
        values.filter((other) => (other === value ? isOn : chosen.includes(other))),
        "",
      ),
    ),
  );
}

/**
 * The error that a chosen value has led to.
 * @param {VarControl} control
 */
function faultOfGame({ key }) {
  if (!(key in (state.status?.choices.vars ?? {}))) return undefined;
  const named = errors().find((problem) => problem.detail?.includes(`--set ${key}=`));
  return (named ?? (key === lastChanged ? errors()[0] : undefined))?.message;
}

/**
 * @param {VarControl} control
 * @param {VarValue} value
 * @param {import("../base/dom.js").Props} props
 */
function input(control, value, props) {
  const typed = refused.get(control.key)?.typed;
  if (typeof value === "boolean") {
    const onchange = (/** @type {Event} */ event) => set(control, fieldOf(event).checked, "");
    return h("input", { ...props, type: "checkbox", checked: value, onchange });
  }
  if (control.choices.length > 0 && !Array.isArray(value)) {
    /** @type {import("../base/controls.js").Option[]} */
    const options = control.choices.map((choice) => [`${choice.value}`, choice.label]);
    const chosen = (/** @type {string} */ text) => control.choices.find((it) => `${it.value}` === text);
    return menu(`${value}`, options, (text) => set(control, chosen(text)?.value ?? text, text), props);
  }
  if (typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value)) {
    return textInput(value.toLowerCase(), (text) => set(control, text, text), { ...props, type: "color" });
  }
  const isNumber = typeof value === "number" || (control.unit !== null && `${value}`.endsWith("mm"));
  if (isNumber && !Array.isArray(value)) {
    const { min, max, step } = control;
    const all = { ...props, type: "number", min, max, step: step ?? "any" };
    return textInput(typed ?? `${Number.parseFloat(`${value}`)}`, (text) => setNumber(control, text), all);
  }
  const shown = typed ?? (Array.isArray(value) ? value.join(", ") : value);
  return textInput(
    `${shown}`,
    (text) => set(control, Array.isArray(value) ? list(text, value) : text, text),
    props,
  );
}

/**
 * @param {string} text
 * @param {Plain[]} like
 */
function list(text, like) {
  const hasNumbers = like.every((value) => typeof value === "number");
  const parts = text.split(hasNumbers ? /[,;\s]+/ : /[,;]/).map((part) => part.trim());
  const read = (/** @type {string} */ part) => (hasNumbers && !Number.isNaN(+part) ? +part : part);
  return parts.filter(Boolean).map(read);
}

/**
 * @param {VarControl} control
 * @param {string} text
 */
function setNumber(control, text) {
  const { min, max, step, unit, key } = control;
  const number = Number.parseFloat(text);
  let fault = "";
  if (Number.isNaN(number)) fault = t("Write a number.");
  else if (min !== null && number < min) fault = t("It must be at least {n}.", { n: min });
  else if (max !== null && number > max) fault = t("It must be at most {n}.", { n: max });
  else if (step === 1 && !Number.isInteger(number)) fault = t("It must be a whole number.");
  if (!fault) return set(control, typeof control.value === "string" ? `${number}${unit}` : number, text);
  refused.set(key, { typed: text, fault });
  update();
}

/**
 * @param {VarControl} control
 * @param {VarValue} value
 * @param {string} typed
 */
async function set({ key }, value, typed) {
  try {
    await choose(({ vars }) => ({ vars: { ...vars, [key]: value } }));
    refused.delete(key);
    lastChanged = key;
  } catch (fault) {
    refused.set(key, { typed, fault: messageOf(fault) });
  }
  update();
}
