// The keyboard's shortcuts, and the arrow keys among the pieces.

import { stepDetail } from "./detail.js";
import { find } from "./dom.js";
import { state, toggleSelection } from "./state.js";
import { showTab, stepZoom, toggleOverlay } from "./tools.js";

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  1: () => showTab("pieces"),
  2: () => showTab("sheets"),
  3: () => showTab("rules"),
  "/": () => {
    showTab("pieces");
    find("#search").focus();
  },
  "+": () => stepZoom(2),
  "=": () => stepZoom(2),
  "-": () => stepZoom(-2),
  t: () => toggleOverlay("trim"),
  b: () => toggleOverlay("bleed"),
  s: () => toggleOverlay("safe"),
};

/**
 * The piece in the next row that is nearest to the given one.
 * @param {Element} from
 * @param {Element[]} onward The pieces after it, or before it, the closest first.
 */
function across(from, onward) {
  const here = from.getBoundingClientRect();
  const boxes = onward.map((piece) => ({ piece, box: piece.getBoundingClientRect() }));
  const others = boxes.filter(({ box }) => Math.abs(box.bottom - here.bottom) > here.height / 2);
  const row = others.filter(({ box }) => Math.abs(box.bottom - others[0].box.bottom) < box.height / 2);
  return row.sort((a, b) => Math.abs(a.box.left - here.left) - Math.abs(b.box.left - here.left))[0]?.piece;
}

/**
 * @param {Element} piece
 * @returns {Record<string, () => void>}
 */
function amongPieces(piece) {
  const all = [...document.querySelectorAll(".open")];
  const at = all.indexOf(piece);
  /** @param {Element | undefined} next */
  const go = (next) => next instanceof HTMLElement && next.focus();
  return {
    ArrowLeft: () => go(all[at - 1]),
    ArrowRight: () => go(all[at + 1]),
    ArrowUp: () => go(across(piece, all.slice(0, at).reverse())),
    ArrowDown: () => go(across(piece, all.slice(at + 1))),
    Home: () => go(all[0]),
    End: () => go(all.at(-1)),
    x: () => toggleSelection([piece.parentElement?.dataset.name ?? ""]),
  };
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target.matches("select, input:not([type=radio], [type=checkbox], [type=range])")) return;
  const inDetail = state.detail ? { ArrowLeft: () => stepDetail(-1), ArrowRight: () => stepDetail(1) } : {};
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = { ...SHORTCUTS, ...inDetail, ...(target.matches(".open") ? amongPieces(target) : {}) };
  const action = actions[key.length === 1 ? key.toLowerCase() : key];
  if (action) event.preventDefault();
  action?.();
});

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement && target.matches(".open"))) return;
  document.querySelector(".open[tabindex='0']")?.setAttribute("tabindex", "-1");
  target.tabIndex = 0;
});
