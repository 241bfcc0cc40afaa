// The grid of rows. Only those in view are in the document.

import { fieldOf, h } from "../base/dom.js";
import { Scroller } from "../base/scroller.js";
import { state } from "../base/state.js";
import { severities } from "../shell/problems.js";
import { beginEntry, cellField, endEntry, focusCell } from "./cell-field.js";
import { renameColumn } from "./columns.js";
import { isEditable, select, selectedBlock, selection } from "./rows.js";

/** @import { OpenRows } from "./rows.js" */

// In pixels, as in cards.css.
const [ROW, NUMBERS, LETTER] = [32, 52, 7.6];
const ROWS_BEYOND_VIEW = 8;
const ROWS_MEASURED = 200;

const scroller = new Scroller("grid", 0);
/** The widths stay while the columns do, so that typing does not move the cells. */
let measured = { columns: "", widths: [0] };

/** @param {Grid} grid */
function columnWidths({ path, columns, rows }) {
  const key = JSON.stringify([path, columns]);
  if (measured.columns !== key) {
    const widths = columns.map((name, column) => {
      const letters = Math.max(
        name.length + 1,
        ...rows.slice(0, ROWS_MEASURED).map((row) => row[column].length),
      );
      return Math.round(Math.max(72, Math.min(letters * LETTER + 22, 300)));
    });
    measured = { columns: key, widths };
  }
  return measured.widths;
}

/** @param {OpenRows} rows */
export function gridOf(rows) {
  const { grid } = rows;
  const widths = columnWidths(grid);
  const leftOf = (/** @type {number} */ column) =>
    widths.slice(0, column).reduce((sum, width) => sum + width, NUMBERS);
  const first = Math.max(0, Math.floor(scroller.top / ROW) - ROWS_BEYOND_VIEW);
  const end = Math.ceil((scroller.top + scroller.height) / ROW) + ROWS_BEYOND_VIEW;
  const worst = severities();
  const { active } = selection;
  const place = {
    left: `${leftOf(active.column)}px`,
    top: `${(active.row + 1) * ROW}px`,
    width: `${widths[active.column]}px`,
  };
  const props = {
    role: "grid",
    "aria-rowcount": grid.rows.length + 1,
    style: {
      "--columns": [NUMBERS, ...widths].map((width) => `${width}px`).join(" "),
      width: `${leftOf(widths.length)}px`,
      height: `${(grid.rows.length + 3) * ROW}px`,
    },
    onmousedown: (/** @type {MouseEvent} */ event) => press(event, grid),
    onmouseover: (/** @type {MouseEvent} */ event) => {
      const cell = event.buttons === 1 && cellAt(event);
      if (cell && cell.row >= 0 && cell.column >= 0) select(cell, true);
    },
    ondblclick: (/** @type {MouseEvent} */ event) => {
      const cell = cellAt(event);
      if (cell?.row === -1 && cell.column >= 0 && isEditable(grid)) renameColumn(rows);
      else if (cell) beginEntry(rows, true);
    },
    shown: () => reveal(leftOf(selection.corner.column), widths[selection.corner.column]),
  };
  const { left, right } = selectedBlock();
  const heading = (/** @type {string} */ name, /** @type {number} */ column) =>
    h(
      "div",
      { role: "columnheader", "data-column": column, class: column >= left && column <= right && "selected" },
      name,
    );
  return scroller.view(
    {},
    h(
      "div.grid",
      props,
      h(
        "div.row.head",
        { role: "row", "data-row": -1 },
        h("div.number", { role: "columnheader" }),
        grid.columns.map(heading),
      ),
      grid.rows.slice(first, end).map((_, down) => rowView(grid, first + down, worst)),
      grid.rows.length > 0 && cellField(rows, place),
    ),
  );
}

/**
 * @param {Grid} grid
 * @param {number} row
 * @param {Map<string, string>} worst
 */
function rowView(grid, row, worst) {
  const { top, bottom, left, right } = selectedBlock();
  const isSelected = row >= top && row <= bottom;
  const own = state.status?.problems.find(({ file, line }) => file === grid.path && line === grid.lines[row]);
  const name = grid.items[row] ?? "";
  const mark = own?.severity ?? worst.get(name) ?? (state.status?.marks.changed[name] && "changed");
  const cell = (/** @type {string} */ text, /** @type {number} */ column) =>
    h(
      "div",
      {
        role: "gridcell",
        "data-column": column,
        "aria-selected": isSelected && column >= left && column <= right,
      },
      text,
    );
  return h(
    "div.row",
    {
      key: row,
      role: "row",
      "data-row": row,
      "aria-rowindex": row + 2,
      style: { top: `${(row + 1) * ROW}px` },
    },
    h(
      "div.number",
      { role: "rowheader", "data-column": -1, "data-mark": mark, class: isSelected && "selected" },
      row + 1,
    ),
    grid.rows[row].map(cell),
  );
}

/**
 * A heading has the row or the column -1.
 * @param {MouseEvent} event
 */
function cellAt(event) {
  const cell = fieldOf(event).closest("[data-column]");
  return (
    cell && { row: Number(cell.parentElement?.dataset.row), column: Number(cell.getAttribute("data-column")) }
  );
}

/**
 * @param {MouseEvent} event
 * @param {Grid} grid
 */
function press(event, grid) {
  const cell = cellAt(event);
  if (!cell || event.button !== 0) return;
  event.preventDefault();
  endEntry();
  const { row, column } = cell;
  select({ row: Math.max(row, 0), column: Math.max(column, 0) }, event.shiftKey);
  if (column < 0) selection.corner = { row, column: grid.columns.length - 1 };
  if (row < 0) selection.corner = { row: grid.rows.length - 1, column };
  selection.isHidden = row >= 0 && column >= 0;
  focusCell();
}

/**
 * Scrolls no further than it takes to show the selection's corner.
 * @param {number} left
 * @param {number} width
 */
function reveal(left, width) {
  const node = scroller.node;
  if (!node || !selection.isHidden || !scroller.isPlaced) return;
  selection.isHidden = false;
  const top = selection.corner.row * ROW;
  node.scrollTop = Math.min(top, Math.max(node.scrollTop, top + 2 * ROW - node.clientHeight));
  node.scrollLeft = Math.min(left - NUMBERS, Math.max(node.scrollLeft, left + width - node.clientWidth));
}
