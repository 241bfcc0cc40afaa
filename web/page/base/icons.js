// The page's icons, as lines on a square of 20.

import { h } from "./dom.js";

const PATHS = {
  cards: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
  design: "M4 16l1-4 8-8 3 3-8 8zM11 6l3 3",
  box: "M3 7l7-4 7 4v7l-7 4-7-4zM3 7l7 4 7-4M10 11v7",
  files: "M3 5h5l2 2h7v9H3z",
  pieces: "M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM14 11a3 3 0 100 6 3 3 0 000-6",
  sheets: "M5 2h10v16H5zM10 2v16M5 7.3h10M5 12.7h10",
  rules: "M10 5C8 3.5 5 3.5 3 4v12c2-.5 5-.5 7 1 2-1.5 5-1.5 7-1V4c-2-.5-5-.5-7 1v12",
  figures: "M3 17h14M5 17v-6h3v6M9 17V4h3v13M13 17V8h3v9",
  table: "M4 4h12v12H4zM7.5 7.5v.1M12.5 7.5v.1M10 10v.1M7.5 12.5v.1M12.5 12.5v.1",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3",
  settings: "M3 6h7M14 6h3M3 14h3M10 14h7M12 4a2 2 0 100 4 2 2 0 000-4M8 12a2 2 0 100 4 2 2 0 000-4",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  upload: "M10 13V3M6 7l4-4 4 4M4 17h12",
  close: "M5 5l10 10M15 5L5 15",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  search: "M9 3a6 6 0 100 12A6 6 0 009 3M13.5 13.5L17 17",
  check: "M4 10.5l4 4 8-9",
  warning: "M10 3l8 14H2zM10 8v4M10 14.5v.1",
  error: "M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15M10 6v5M10 13.5v.1",
  left: "M12 5l-5 5 5 5",
  right: "M8 5l5 5-5 5",
  up: "M5 12l5-5 5 5",
  down: "M5 8l5 5 5-5",
  "sort-up": "M5 16V4M2.5 6.5L5 4l2.5 2.5M10 5h3M10 10h5M10 15h7",
  "sort-down": "M5 4v12M2.5 13.5L5 16l2.5-2.5M10 5h7M10 10h5M10 15h3",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  remove: "M4 6h12M8 6V3h4v3M5.5 6l1 11h7l1-11",
  refresh: "M16 7A6.5 6.5 0 1016.5 11M16.5 3v4h-4",
  link: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 015 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 01-5-5L6 9",
  code: "M7 6l-4 4 4 4M13 6l4 4-4 4",
  flip: "M10 2v16M7 5H3v10h4M13 5h4v10h-4",
  longest: "M3 4h14M3 8h14M3 12h14M3 16h8",
  text: "M4 6V4h12v2M10 4v12M7.5 16h5",
  paragraph: "M3 3h14v14H3zM6 7h8M6 10h8M6 13h5",
  picture: "M3 4h14v12H3zM3 14l4-4 4 4 2-2 4 3M13 7.5v.1",
  rectangle: "M3 5h14v10H3z",
  ellipse: "M10 3.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13",
  line: "M3 10h14",
  path: "M3 15C6 2 12 19 17 5",
  group: "M3 3h9v9H3zM8 15v2h9V8h-2",
  column: "M4 3h12v5H4zM4 12h12v5H4z",
  row: "M3 4h5v12H3zM12 4h5v12h-5z",
  "align-left": "M3 3v14M6 5h10v4H6zM6 11h6v4H6z",
  "align-centre": "M10 2v16M4 5h12v4H4zM7 11h6v4H7z",
  "align-right": "M17 3v14M4 5h10v4H4zM8 11h6v4H8z",
  "align-top": "M3 3h14M5 6h4v10H5zM11 6h4v6h-4z",
  "align-middle": "M2 10h16M5 4h4v12H5zM11 7h4v6h-4z",
  "align-bottom": "M3 17h14M5 4h4v10H5zM11 8h4v6h-4z",
  "text-start": "M3 5h14M3 10h8M3 15h11",
  "text-middle": "M3 5h14M6 10h8M4.5 15h11",
  "text-end": "M3 5h14M9 10h8M6 15h11",
  bold: "M6 4h5a3 3 0 010 6H6zM6 10h6a3 3 0 010 6H6z",
  italic: "M8 4h7M5 16h7M12 4L8 16",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}
