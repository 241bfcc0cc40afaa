// The menu that binds a part to a column.

import { field, menu, textInput } from "../base/controls.js";
import { formField, openForm } from "../base/dialog.js";
import { currentItem } from "../base/state.js";
import { t } from "../base/words.js";

/** @import { Option } from "../base/controls.js" */

const FORMULA = " formula";

/** @param {Component | undefined} component */
export function columnsOf(component) {
  const names = new Set();
  for (const item of component?.items ?? []) for (const name in item.fields) names.add(name);
  return /** @type {string[]} */ ([...names.add("id")]);
}

/** @param {string} text */
export function quoted(text) {
  return `'${text.replace(/[\\']/g, "\\$&")}'`;
}

/** @param {string} column */
export function expressionFor(column) {
  return /^[a-z_]\w*$/i.test(column) ? `item.${column}` : `item[${quoted(column)}]`;
}

/**
 * The column that an expression shows as it is, or as rich text.
 * @param {string | undefined} expression
 */
export function columnOf(expression) {
  const found = expression?.match(/^\s*item(?:\.([\p{L}\w]+)|\['([^']+)'\])\s*(?:\|\s*markdown\s*)?$/u);
  return found?.[1] ?? found?.[2];
}

/**
 * A choice between nothing, a column and a formula.
 * @param {string} label
 * @param {string} none what having no binding is called
 * @param {string | undefined} expression
 * @param {(expression: string | null) => unknown} bind
 * @param {(column: string) => string} [written] the expression that uses a column
 */
export function bindingField(label, none, expression, bind, written = expressionFor) {
  const columns = columnsOf(currentItem()?.component);
  const column = columns.find((name) => written(name) === expression);
  const value = expression === undefined ? "" : (column ?? FORMULA);
  /** @type {Option[]} */
  const options = columns.map((name) => [name, name]);
  const askForFormula = () => {
    const fields = () =>
      formField(
        "formula",
        label,
        expression ?? written(columns[0]),
        { class: "formula", spellcheck: "false" },
        t("Such as: 'gold' if item.cost > 3 else 'silver'"),
      );
    openForm(t("Formula"), t("Use it"), fields, async (form) => bind(`${form.get("formula")}`));
  };
  const choose = (/** @type {string} */ choice) =>
    choice === FORMULA ? askForFormula() : bind(choice ? written(choice) : null);
  const formula = { class: "formula", spellcheck: "false", "aria-label": t("Formula") };
  return [
    field(
      label,
      menu(value, [["", none], { label: t("Columns"), options }, [FORMULA, t("A formula…")]], choose),
    ),
    value === FORMULA && textInput(expression ?? "", (text) => bind(text.trim() || null), formula),
  ];
}
