// Keeps the game, the view and the item in the page's address, so that Back and reloads work.

import { state, update } from "../base/state.js";
import { openGame } from "./opening.js";

/** @typedef {Pick<typeof state, "game" | "view" | "item" | "isCloseUp" | "file" | "source">} Place */

function address() {
  const { game, view, item, file, source, isCloseUp } = state;
  const entries = Object.entries({ game, view, item, file, source, closer: isCloseUp ? "1" : null });
  const present = entries.flatMap(([name, value]) => (value === null ? [] : [[name, value]]));
  return present.length > 0 ? `#${new URLSearchParams(present)}` : location.pathname;
}

/**
 * Goes to a place that Back returns from.
 * @param {Partial<Place>} place
 */
export function go(place) {
  const before = address();
  const game = state.game;
  update(place);
  if (address() !== before) history.pushState(null, "", address());
  if (state.game !== game) openGame();
}

/**
 * Changes the present place, as stepping through items does.
 * @param {Partial<Place>} place
 */
export function stay(place) {
  update(place);
  writeLater();
}

let timer = 0;

/** A browser allows only so many changes of the address in a second. */
function writeLater() {
  const entry = location.hash;
  clearTimeout(timer);
  const write = () => location.hash === entry && history.replaceState(null, "", address());
  timer = window.setTimeout(write, 150);
}

/** @param {string} id the one that the open game has been stored under */
export function renameGame(id) {
  const isNew = state.game === null;
  update({ game: id });
  history[isNew ? "pushState" : "replaceState"](null, "", address());
}

export function followAddress() {
  const read = () => {
    const query = new URLSearchParams(location.hash.slice(1));
    update({
      game: query.get("game"),
      view: /** @type {Place["view"]} */ (query.get("view")),
      item: query.get("item"),
      file: query.get("file"),
      source: query.get("source"),
      isCloseUp: query.has("closer"),
      dialog: null,
    });
  };
  addEventListener("popstate", () => {
    const game = state.game;
    read();
    if (state.game !== game) openGame();
  });
  read();
  openGame();
}

/** The place of the start screen, or of a game that has just been chosen. */
export const NOWHERE = { game: null, view: null, item: null, file: null, source: null, isCloseUp: false };
