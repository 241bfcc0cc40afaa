// Cells as spreadsheets put them on the clipboard: with tabs between them, and quotes where needed.

/**
 * @param {string} text
 * @returns {string[][]}
 */
export function parseCells(text) {
  const whole = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const cell = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;
  /** @type {string[][]} */
  const rows = [[]];
  for (;;) {
    const [written, quoted, plain, end] = cell.exec(whole) ?? ["", undefined, "", ""];
    // A spreadsheet adds quotes only to a cell that needs them. Any others belong to the cell.
    const isQuoted = quoted !== undefined && /[\t\n"]/.test(quoted);
    rows
      .at(-1)
      ?.push(
        isQuoted ? quoted.replaceAll('""', '"') : (plain ?? written.slice(0, written.length - end.length)),
      );
    if (!end) return rows;
    if (end === "\n") rows.push([]);
  }
}

/** @param {string[][]} rows */
export function writeCells(rows) {
  const written = (/** @type {string} */ cell) =>
    /^"|[\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => row.map(written).join("\t")).join("\n");
}
