// The one field of the grid. It lies over the active cell, and takes the keys and the clipboard.

import { h } from "../base/dom.js";
import { update } from "../base/state.js";
import { Typing } from "../base/typing.js";
import { t } from "../base/words.js";
import { parseCells, writeCells } from "./clipboard.js";
import { isEditable, select, selectedBlock, selectedCells, selection, setCells, within } from "./rows.js";

/** @import { OpenRows } from "./rows.js" */

const PAGE_ROWS = 15;

/**
 * The typing into one cell, which is undone as one.
 * @typedef {object} Entry
 * @property {string} before
 * @property {Typing} typing
 * @property {boolean} keepsArrows whether the arrows move within its text
 */

/** @type {Entry | null} */
let entry = null;
/** @type {HTMLTextAreaElement | null} */
let area = null;

export const focusCell = () => area?.focus({ preventScroll: true });

export function endEntry() {
  entry = null;
  update();
}

/**
 * @param {OpenRows} rows
 * @param {boolean} keepsArrows
 */
export function beginEntry(rows, keepsArrows) {
  if (!isEditable(rows.grid) || !area) return null;
  const cell = selection.active;
  /** @type {Entry} */
  const own = {
    before: rows.grid.rows[cell.row][cell.column],
    typing: new Typing((text) => setCells(rows, cell, [[text]], own)),
    keepsArrows,
  };
  entry = own;
  if (keepsArrows) area.setSelectionRange(area.value.length, area.value.length);
  select(cell);
  return own;
}

/**
 * @param {OpenRows} rows
 * @param {Record<string, string>} style its place
 */
export function cellField(rows, style) {
  const { grid } = rows;
  const { row, column } = selection.active;
  const type = (/** @type {string} */ text) => {
    const own = entry ?? beginEntry(rows, false);
    grid.rows[row][column] = text;
    own?.typing.type(text);
  };
  const shown = (/** @type {HTMLTextAreaElement} */ node) => {
    area = node;
    // Until there is an entry all of the text is selected, so that typing replaces it.
    if (!entry) {
      node.value = grid.rows[row]?.[column] ?? "";
      node.setSelectionRange(0, node.value.length);
    }
    node.style.height = "";
    if (entry) node.style.height = `${node.scrollHeight + 4}px`;
  };
  return h("textarea.cell-field", {
    class: entry && "entering",
    style,
    rows: 1,
    readonly: !isEditable(grid),
    "aria-label": t("{column}, row {n}", { column: grid.columns[column] ?? "", n: row + 1 }),
    "data-saves": true,
    shown,
    gone: endEntry,
    onblur: endEntry,
    oninput: () => type(area?.value ?? ""),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (!event.isComposing && (entry ? keyInEntry(event, rows, entry) : keyInGrid(event, rows)))
        event.preventDefault();
    },
    oncopy: (/** @type {ClipboardEvent} */ event) => copy(event, rows),
    oncut: (/** @type {ClipboardEvent} */ event) => copy(event, rows) && clear(rows),
    onpaste: (/** @type {ClipboardEvent} */ event) => paste(event, rows),
  });
}

/**
 * @param {Grid} grid
 * @param {number[]} by rows and columns
 * @param {boolean} [extendsBlock]
 */
function move(grid, [down, across], extendsBlock = false) {
  const from = extendsBlock ? selection.corner : selection.active;
  entry = null;
  select(within(grid, { row: from.row + down, column: from.column + across }), extendsBlock);
}

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {KeyboardEvent} event
 * @param {OpenRows} rows
 * @param {Entry} own
 * @returns {boolean} whether the key was taken
 */
function keyInEntry({ key, shiftKey, ctrlKey, metaKey }, { grid }, own) {
  const arrow = own.keepsArrows || shiftKey ? undefined : ARROWS[key];
  if ((ctrlKey || metaKey) && /^[zy]$/i.test(key)) {
    endEntry();
    return false;
  }
  if (key === "Escape") {
    own.typing.type(own.before);
    grid.rows[selection.active.row][selection.active.column] = own.before;
    endEntry();
  } else if (key === "Enter" && !shiftKey) move(grid, [1, 0]);
  else if (key === "Tab") move(grid, [0, shiftKey ? -1 : 1]);
  else if (arrow) move(grid, arrow);
  else return false;
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @param {OpenRows} rows
 * @returns {boolean} whether the key was taken
 */
function keyInGrid({ key, shiftKey, ctrlKey, metaKey }, rows) {
  const { grid } = rows;
  const far = grid.rows.length + grid.columns.length;
  const isFar = ctrlKey || metaKey;
  const step =
    ARROWS[key]?.map((by) => (isFar ? by * far : by)) ??
    { PageUp: [-PAGE_ROWS, 0], PageDown: [PAGE_ROWS, 0], Home: [0, -far], End: [0, far] }[key];
  if (step) move(grid, step, shiftKey);
  else if (key === "Enter" || key === "F2") beginEntry(rows, true);
  else if (key === "Delete" || key === "Backspace") clear(rows);
  else if (isFar && key === "a") {
    select(within(grid, { row: far, column: far }));
    select({ row: 0, column: 0 }, true);
  } else return false;
  return true;
}

/**
 * @param {ClipboardEvent} event
 * @param {OpenRows} rows
 */
function copy(event, { grid }) {
  if (entry) return false;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", writeCells(selectedCells(grid)));
  return true;
}

/**
 * @param {OpenRows} rows
 * @param {string} text
 */
function fill(rows, text) {
  const { top, left } = selectedBlock();
  const texts = selectedCells(rows.grid).map((cells) => cells.map(() => text));
  if (isEditable(rows.grid)) setCells(rows, { row: top, column: left }, texts);
}

const clear = (/** @type {OpenRows} */ rows) => fill(rows, "");

/**
 * @param {ClipboardEvent} event
 * @param {OpenRows} rows
 */
function paste(event, rows) {
  if (entry || !isEditable(rows.grid)) return;
  event.preventDefault();
  const texts = parseCells(event.clipboardData?.getData("text/plain") ?? "");
  const { top, left } = selectedBlock();
  const isHeading = (/** @type {string} */ text, /** @type {number} */ across) =>
    text.trim().toLowerCase() === rows.grid.columns[left + across]?.trim().toLowerCase();
  if (texts.length > 1 && texts[0].every(isHeading)) texts.shift();
  if (texts.length === 1 && texts[0].length === 1) fill(rows, texts[0][0]);
  else setCells(rows, { row: top, column: left }, texts);
}
