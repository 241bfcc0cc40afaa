// The rows that are open, the cells that are selected among them, and the changes to both.

import { applyEdits, FileView } from "../base/edits.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { stay } from "../shell/address.js";

/** @typedef {{ row: number, column: number }} Cell */
/** @typedef {{ source: Source, grid: Grid }} OpenRows */

/** @type {FileView<Grid>} */
export const gridView = new FileView("grid");

export const selection = {
  /** @type {Cell} The cell that takes the typing. */
  active: { row: 0, column: 0 },
  /** @type {Cell} The opposite corner of the selected block. */
  corner: { row: 0, column: 0 },
  /** Whether the grid is still to scroll to that corner. */
  isHidden: false,
  /** @type {string | null} The item that the active row was last known to draw. */
  item: null,
};

export function selectedBlock() {
  const { active, corner } = selection;
  return {
    top: Math.min(active.row, corner.row),
    bottom: Math.max(active.row, corner.row),
    left: Math.min(active.column, corner.column),
    right: Math.max(active.column, corner.column),
  };
}

/** @param {Grid} grid */
export function selectedCells(grid) {
  const { top, bottom, left, right } = selectedBlock();
  return grid.rows.slice(top, bottom + 1).map((row) => row.slice(left, right + 1));
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function within(grid, { row, column }) {
  const clamp = (/** @type {number} */ at, /** @type {number} */ count) =>
    Math.max(0, Math.min(at, count - 1));
  return { row: clamp(row, grid.rows.length), column: clamp(column, grid.columns.length) };
}

/**
 * @param {Cell} cell
 * @param {boolean} [extendsBlock]
 */
export function select(cell, extendsBlock = false) {
  if (!extendsBlock) selection.active = cell;
  selection.corner = cell;
  selection.isHidden = true;
  update();
}

/**
 * Keeps the active row and the item that the other views follow together, whichever has moved.
 * @param {Grid} grid
 */
export function followItem(grid) {
  if (!gridView.isFresh) return;
  const wanted = state.target?.file === grid.path ? grid.lines.indexOf(state.target.line) : -1;
  const moved = state.item && state.item !== selection.item ? grid.items.indexOf(state.item) : -1;
  if (wanted >= 0) state.target = null;
  const row = wanted >= 0 ? wanted : moved;
  if (row >= 0 && row !== selection.active.row) select({ ...selection.active, row });
  selection.active = within(grid, selection.active);
  selection.corner = within(grid, selection.corner);
  selection.item = grid.items[selection.active.row] ?? state.item;
  if (selection.item !== state.item) stay({ item: selection.item });
}

/** @param {Grid} grid */
export const isEditable = (grid) => grid.kind === "csv" || grid.kind === "listed";

/**
 * @param {OpenRows} rows
 * @param {object} change
 */
export function gridEdit({ source }, change) {
  return { kind: "grid", source, change };
}

/**
 * @param {OpenRows} rows
 * @param {object} change
 * @param {object} [group]
 */
export function changeRows(rows, change, group) {
  return applyEdits([gridEdit(rows, change)], [rows.grid], group);
}

/**
 * Sets a block of cells. Those in view show their new texts at once.
 * @param {OpenRows} rows
 * @param {Cell} cell
 * @param {string[][]} texts
 * @param {object} [group]
 */
export function setCells(rows, { row, column }, texts, group) {
  for (const [down, cells] of texts.entries()) {
    const shown = rows.grid.rows[row + down];
    for (const [across, text] of cells.entries())
      if (column + across < shown?.length) shown[column + across] = text;
  }
  return changeRows(rows, { do: "cells", row, column, texts }, group);
}

/**
 * Adds a row, which has a name and an id of its own so that it prints.
 * @param {OpenRows} rows
 * @param {number | null} like the row to copy and to follow; otherwise it is the last
 */
export async function addRow(rows, like) {
  const { columns, rows: cells } = rows.grid;
  const find = (/** @type {RegExp} */ name) => columns.findIndex((column) => name.test(column.trim()));
  const id = rows.source.section === "tables" ? 0 : find(/^id$/i);
  const name = [find(/^(name|title|nom|nombre|titre|título)\b/i), id === 0 ? 1 : 0].find(
    (at) => at >= 0 && at < columns.length,
  );
  /** @type {[number, string][]} */
  const texts = like === null && name !== undefined && name !== id ? [[name, t("New card")]] : [];
  if (id >= 0) {
    const taken = new Set(cells.map((row) => row[id]));
    const stem = like === null ? "new" : cells[like][id].replace(/-\d+$/, "");
    let number = 1;
    while (taken.has(`${stem}-${number}`)) number++;
    texts.push([id, `${stem}-${number}`]);
  }
  const row = like === null ? cells.length : like + 1;
  if (await changeRows(rows, { do: "insert", row, like, texts })) select({ row, column: name ?? 0 });
}

/** @param {OpenRows} rows */
export async function removeRows(rows) {
  const { top, bottom } = selectedBlock();
  await changeRows(rows, {
    do: "remove",
    rows: Array.from({ length: bottom - top + 1 }, (_, down) => top + down),
  });
  select({ ...selection.active, row: top });
}
