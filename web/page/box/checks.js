// The game's own checks, and a form that writes one.

import { field, iconButton, menu } from "../base/controls.js";
import { formField, openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { keysEdit, setKeys, tryEdits, writtenAt } from "../base/edits.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { columnsOf, expressionFor, quoted } from "../design/binding.js";
import { textKey } from "./keys.js";

/** @import { Option } from "../base/controls.js" */

/**
 * @param {Setup} setup
 * @returns {Table[]}
 */
function checksOf(setup) {
  const checks = writtenAt(setup, "checks");
  return Array.isArray(checks) ? checks : [];
}

/** @param {Setup} setup */
export function checksView(setup) {
  const view = (/** @type {Table} */ check, /** @type {number} */ place) =>
    h(
      "li.panel.check",
      { key: place },
      textKey(setup, ["checks", place, "message"], t("What to say when it fails")),
      textKey(
        setup,
        ["checks", place, "assert"],
        check.for_each ? t("True of each of {name}", { name: `${check.for_each}` }) : t("Must be true"),
        { class: "formula", spellcheck: "false" },
      ),
      iconButton("remove", t("Delete the check"), () => setKeys(setup, [["checks", place], null])),
    );
  return h("ul.stack", null, checksOf(setup).map(view));
}

/** @param {Setup} setup */
export function addCheck(setup) {
  const components = state.catalogue?.components ?? [];
  const chosen = { kind: "count", id: components[0].id, column: "", value: "", test: ">=" };
  const set = (/** @type {Partial<typeof chosen>} */ changes) => {
    Object.assign(chosen, changes);
    update();
  };
  const component = () => components.find(({ id }) => id === chosen.id) ?? components[0];
  const values = () =>
    [...new Set(component().items.map((item) => item.fields[chosen.column]))].filter(
      (value) => value !== undefined && value !== "",
    );
  /** @type {Option[]} */
  const kinds = [
    ["count", t("How many pieces there are")],
    ["sum", t("What a column adds up to")],
    ["each", t("A number on every card")],
    ["filled", t("A column is filled in on every card")],
  ];
  /** @type {Option[]} */
  const tests = [
    [">=", t("at least")],
    ["<=", t("at most")],
    ["==", t("exactly")],
  ];
  const column = () => chosen.column || columnsOf(component())[0];
  const fields = () => {
    /** @type {Option[]} */
    const columns = columnsOf(component()).map((name) => [name, name]);
    const choose = (/** @type {string} */ column) => set({ column, value: "0" });
    const isCount = chosen.kind === "count";
    return [
      field(
        t("Check"),
        menu(chosen.kind, kinds, (kind) => set({ kind })),
      ),
      field(
        t("Component"),
        menu(
          chosen.id,
          components.map(({ id, name }) => [id, name]),
          (id) => set({ id, column: "" }),
        ),
      ),
      h(
        "div.pairs",
        null,
        isCount
          ? field(
              t("Counting"),
              menu(
                chosen.column,
                [["", t("All of them")], { label: t("By column"), options: columns }],
                choose,
              ),
            )
          : field(t("Column"), menu(column(), columns, choose)),
        isCount &&
          chosen.column &&
          field(
            t("With the value"),
            menu(
              chosen.value,
              values().map((value, at) => [`${at}`, `${value}`]),
              (value) => set({ value }),
            ),
          ),
      ),
      chosen.kind !== "filled" &&
        h(
          "div.pairs",
          null,
          field(
            t("Must be"),
            menu(chosen.test, tests, (test) => set({ test })),
          ),
          formField("n", t("Number"), "1", { type: "number", step: "any" }),
        ),
    ];
  };
  const written = (/** @type {number} */ n) => {
    const [id, cell, bound] = [quoted(chosen.id), expressionFor(column()), `${chosen.test} ${n}`];
    const words = {
      name: component().name,
      column: column(),
      test: tests.find(([test]) => test === chosen.test)?.[1] ?? "",
      n,
    };
    if (chosen.kind === "filled")
      return {
        for_each: chosen.id,
        assert: `${cell} is defined and ${cell} != ''`,
        message: t("{column} must be filled in.", words),
      };
    if (chosen.kind === "each")
      return {
        for_each: chosen.id,
        assert: `(${cell} or 0) ${bound}`,
        message: t("{column} must be {test} {n}.", words),
      };
    if (chosen.kind === "sum")
      return {
        assert: `sum(${id}, ${quoted(column())}) ${bound}`,
        message: t("{name}: {column} must add up to {test} {n}.", words),
      };
    if (!chosen.column)
      return { assert: `count(${id}) ${bound}`, message: t("{name}: there must be {test} {n}.", words) };
    const value = values()[Number(chosen.value)];
    const literal = typeof value === "string" ? quoted(value) : JSON.stringify(value);
    const filter = cell.startsWith("item.")
      ? `${column()}=${literal}`
      : `where=${quoted(`${cell} == ${literal}`)}`;
    return {
      assert: `count(${id}, ${filter}) ${bound}`,
      message: t("{name}: {test} {n} must have the {column} {value}.", { ...words, value: `${value}` }),
    };
  };
  const add = (/** @type {FormData} */ form) =>
    tryEdits(
      [keysEdit([["checks", checksOf(setup).length], /** @type {Table} */ (written(Number(form.get("n"))))])],
      [setup],
    );
  openForm(t("Add a check"), t("Add"), fields, add);
}
