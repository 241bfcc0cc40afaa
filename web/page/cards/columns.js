// Adds and renames columns.

import { formField, openForm } from "../base/dialog.js";
import { tryEdits } from "../base/edits.js";
import { t } from "../base/words.js";
import { gridEdit, select, selection } from "./rows.js";

/** @import { OpenRows } from "./rows.js" */

/** @param {OpenRows} rows */
export function addColumn(rows) {
  const fields = () =>
    formField(
      "name",
      t("Name"),
      "",
      {},
      t("To print it, choose a text under Design and have it show this column."),
    );
  openForm(t("Add a column"), t("Add"), fields, async (form) => {
    await tryEdits([gridEdit(rows, { do: "add-column", name: form.get("name") })], [rows.grid]);
    select({ ...selection.active, column: rows.grid.columns.length });
  });
}

/** @param {OpenRows} rows */
export function renameColumn(rows) {
  const { column } = selection.active;
  const fields = () =>
    formField(
      "name",
      t("Name"),
      rows.grid.columns[column],
      {},
      t("A part that shows this column must then be given the new name under Design."),
    );
  const rename = (/** @type {FormData} */ form) =>
    tryEdits([gridEdit(rows, { do: "rename-column", column, name: form.get("name") })], [rows.grid]);
  openForm(t("Rename the column"), t("Rename"), fields, rename);
}
