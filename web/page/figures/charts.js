// Bars, columns and tables of numbers.

import { h } from "../base/dom.js";
import { language, t } from "../base/words.js";

/** @import { Child } from "../base/dom.js" */

/** @param {number} share */
export const percent = (share) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 });

/** @param {number} value */
export const number = (value) => value.toLocaleString(language, { maximumFractionDigits: 2 });

/**
 * @param {Child} title
 * @param {...Child} content
 */
export const chart = (title, ...content) => h("figure.chart", null, h("figcaption", null, title), content);

/**
 * Each row's first cell is its heading.
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function numbers(headings, rows) {
  const line = (/** @type {Child[]} */ [name, ...cells]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", null, cell)),
    );
  const head = h(
    "tr",
    null,
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", null, h("thead", null, head), h("tbody", null, rows.map(line)));
}

/**
 * @param {number} length from 0 to 1
 * @param {[number, number]} [interval]
 */
export function bar(length, interval) {
  const whisker =
    interval && h("i", { style: { left: `${interval[0] * 100}%`, right: `${100 - interval[1] * 100}%` } });
  return h("span.bar", null, h("b", { style: { width: `${length * 100}%` } }), whisker);
}

/**
 * @param {string} title
 * @param {[string, Share][]} rows
 */
export function shares(title, rows) {
  const row = (/** @type {[string, Share]} */ [name, { share, interval }]) => [
    name,
    bar(share, interval),
    percent(share),
    interval.map(percent).join(" – "),
  ];
  return chart(title, numbers(["", "", t("Share"), t("95 % interval")], rows.map(row)));
}

/**
 * @param {string} title
 * @param {Spread} spread
 */
export function columns(title, spread) {
  const most = Math.max(...spread.bars.map((bar) => bar.count));
  const column = (/** @type {Spread["bars"][0]} */ { from, count }) =>
    h("li", { title: count }, h("b", { style: { height: `${(count / most) * 90}px` } }), number(from));
  return chart(title, h("ul.columns", null, spread.bars.map(column)), h("small", null, summary(spread)));
}

/** @param {Pick<Spread, "min" | "median" | "max" | "mean">} spread */
export function summary({ min, median, max, mean }) {
  return t("From {min} to {max}; median {median}, mean {mean}.", { min, max, median, mean: number(mean) });
}
