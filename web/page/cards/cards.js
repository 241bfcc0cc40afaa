// The rows of a component or a table, beside the piece that the active row draws.

import { button, emptyView, iconButton, menu } from "../base/controls.js";
import { h } from "../base/dom.js";
import { applyEdits, setupView, writtenAt } from "../base/edits.js";
import { currentItem, itemNamed, state } from "../base/state.js";
import { t } from "../base/words.js";
import { itemPreview } from "../pieces/preview.js";
import { go, stay } from "../shell/address.js";
import { focusCell } from "./cell-field.js";
import { addColumn, renameColumn } from "./columns.js";
import { gridOf } from "./grid.js";
import { linkButtons } from "./linked-sheet.js";
import {
  addRow,
  changeRows,
  followItem,
  gridView,
  isEditable,
  removeRows,
  select,
  selection,
} from "./rows.js";

/** @import { OpenRows } from "./rows.js" */
/** @import { Option } from "../base/controls.js" */

export function cardsView() {
  const setup = setupView.get();
  if (!setup) return emptyView(setupView.fault);
  const source = openSource(setup);
  if (!source)
    return emptyView(
      t("This game has no pieces yet."),
      button(t("Add a component"), () => go({ view: "box" })),
    );
  const grid = gridView.get(source);
  if (grid) followItem(grid);
  const rows = grid && { source, grid };
  const hasRows = grid && grid.kind !== "computed" && source.section === "components";
  const name = hasRows && !state.status?.broken ? grid.items[selection.active.row] : undefined;
  return h(
    "div.cards",
    null,
    h(
      "section",
      null,
      h(
        "div.toolbar",
        null,
        sourceMenu(setup, source),
        rows && isEditable(rows.grid) && tools(rows),
        h("span.grows"),
        rows && ["csv", "workbook"].includes(rows.grid.kind) && linkButtons(rows, setup),
      ),
      rows?.grid.kind === "workbook" && workbookAdvice(rows, setup),
      rows ? rowsView(rows) : emptyView(gridView.fault),
    ),
    itemPreview(name === null ? null : (itemNamed(name ?? null) ?? currentItem())),
  );
}

/**
 * @param {Setup} setup
 * @param {Source["section"]} section
 * @returns {Source[]}
 */
function sourcesIn(setup, section) {
  return Object.keys(writtenAt(setup, section) ?? {}).map((id) => ({ section, id }));
}

const keyOf = (/** @type {Source} */ { section, id }) => `${section}.${id}`;

/**
 * The rows that a problem points at, that were chosen, or that the current item is among.
 * @param {Setup} setup
 */
function openSource(setup) {
  const all = [...sourcesIn(setup, "components"), ...sourcesIn(setup, "tables")];
  const data = (/** @type {Source} */ { section, id }) => writtenAt(setup, section, id, "data");
  const faulty = state.target && all.find((source) => data(source) === state.target?.file);
  if (faulty && keyOf(faulty) !== state.source) stay({ source: keyOf(faulty) });
  const chosen = all.find((source) => keyOf(source) === state.source);
  const own = all.find(({ section, id }) => section === "components" && state.item?.startsWith(`${id}/`));
  return (chosen?.section === "tables" || faulty ? chosen : (own ?? chosen)) ?? all.find(data) ?? all[0];
}

/**
 * @param {Setup} setup
 * @param {Source} open
 */
function sourceMenu(setup, open) {
  const component = (/** @type {string} */ id) => state.catalogue?.components.find((it) => it.id === id);
  /** @type {(source: Source) => Option} */
  const option = (source) => [
    keyOf(source),
    (source.section === "components" && component(source.id)?.name) || source.id,
  ];
  const options = [
    { label: t("Components"), options: sourcesIn(setup, "components").map(option) },
    { label: t("Tables"), options: sourcesIn(setup, "tables").map(option) },
  ];
  const choose = (/** @type {string} */ source) => {
    select({ row: 0, column: 0 });
    const isTable = source.startsWith("tables.");
    stay({
      source,
      item: isTable ? state.item : (component(source.slice("components.".length))?.items[0].name ?? null),
    });
  };
  return menu(keyOf(open), options, choose, { "aria-label": t("Rows of") });
}

/** @param {OpenRows} rows */
function tools(rows) {
  const { row, column } = selection.active;
  const name = rows.grid.columns[column] ?? "";
  const disabled = rows.grid.rows.length === 0;
  const then = (/** @type {() => Promise<unknown>} */ act) => () => act().then(focusCell);
  const sort = (/** @type {boolean} */ descending) => () =>
    changeRows(rows, { do: "sort", column, descending });
  return [
    h(
      "div.buttons.tight",
      null,
      button(
        t("Row"),
        then(() => addRow(rows, null)),
        { icon: "plus", "aria-label": t("Add a row") },
      ),
      iconButton(
        "copy",
        t("Duplicate the row"),
        then(() => addRow(rows, row)),
        { disabled },
      ),
      iconButton(
        "remove",
        t("Delete the selected rows"),
        then(() => removeRows(rows)),
        { disabled },
      ),
    ),
    h(
      "div.buttons.tight",
      null,
      button(t("Column"), () => addColumn(rows), { icon: "plus", "aria-label": t("Add a column") }),
      iconButton("sort-up", t("Sort by {name}, lowest first", { name }), sort(false), { disabled }),
      iconButton("sort-down", t("Sort by {name}, highest first", { name }), sort(true), { disabled }),
      iconButton("design", t("Rename the column"), () => renameColumn(rows)),
      iconButton("remove", t("Delete the column {name}", { name }), () =>
        changeRows(rows, { do: "remove-column", column }),
      ),
    ),
  ];
}

/**
 * @param {OpenRows} rows
 * @param {Setup} setup
 */
function workbookAdvice({ source, grid }, setup) {
  const carryOn = () => applyEdits([{ kind: "to-csv", source }], [grid, setup]);
  return h(
    "div.advice",
    null,
    h(
      "p",
      null,
      t(
        "Punchboard never rewrites {path}, so its formulas are safe. To edit here, copy its values to a CSV file.",
        { path: grid.path },
      ),
    ),
    button(t("Carry on in a CSV"), carryOn, { class: "primary" }),
  );
}

/** @param {OpenRows} rows */
function rowsView(rows) {
  if (rows.grid.kind !== "computed") return gridOf(rows);
  const open = () => go({ view: "files", file: rows.grid.path });
  return emptyView(
    t("These pieces are worked out by the game file, so they have no rows."),
    button(t("Open the game file"), open, { icon: "code" }),
  );
}
