// Form fields for keys of the game file.

import { field, numberInput, textInput } from "../base/controls.js";
import { setKeys, writtenAt } from "../base/edits.js";
import { state } from "../base/state.js";

/** @typedef {(string | number)[]} Path */

const MM_PER_UNIT = new Map([
  ["mm", 1],
  ["cm", 10],
  ["in", 25.4],
  ["pt", 25.4 / 72],
]);

/**
 * A key's path, or that of its entry for the language shown if it is a table by language.
 * @param {Setup} setup
 * @param {Path} path
 */
export function inLanguage(setup, path) {
  const written = writtenAt(setup, ...path);
  const isTable = typeof written === "object" && written !== null && !Array.isArray(written);
  return isTable ? [...path, state.catalogue?.about.language ?? Object.keys(written)[0]] : path;
}

/**
 * A length in millimetres, or null if it is not written as a plain one.
 * @param {unknown} written
 */
export function millimetres(written) {
  const [, number, unit] = `${written}`.match(/^\s*([\d.]+)\s*([a-z]+)\s*$/) ?? [];
  const scale = MM_PER_UNIT.get(unit);
  return scale ? Number(number) * scale : null;
}

/**
 * @param {Setup} setup
 * @param {Path} path
 * @param {string} label
 * @param {import("../base/dom.js").Props} [props]
 */
export function textKey(setup, path, label, props) {
  const own = inLanguage(setup, path);
  const written = writtenAt(setup, ...own) ?? "";
  const isList = Array.isArray(written) || path.at(-1) === "designers";
  const value = (/** @type {string} */ text) =>
    isList ? text.split(",").map((one) => one.trim()) : text.trim();
  const set = (/** @type {string} */ text) => setKeys(setup, [own, text.trim() ? value(text) : null]);
  return field(label, textInput([written].flat().join(", "), set, props));
}

/**
 * A number, or with a unit a length. One that the game works out is shown as its text.
 * @param {Setup} setup
 * @param {Path} path
 * @param {string} label
 * @param {"mm" | ""} unit
 * @param {string} placeholder
 */
export function numberKey(setup, path, label, unit, placeholder) {
  const written = writtenAt(setup, ...path);
  const number = unit ? millimetres(written) : typeof written === "number" ? written : null;
  if (written !== undefined && number === null) return textKey(setup, path, label, { class: "formula" });
  const set = (/** @type {number | null} */ value) =>
    setKeys(setup, [path, value === null || !unit ? value : `${value}${unit}`]);
  return field(
    unit ? `${label} (${unit})` : label,
    numberInput(number, set, { min: 0, step: unit ? "any" : 1, placeholder }),
  );
}
