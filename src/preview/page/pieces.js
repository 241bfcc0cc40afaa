// The list of pieces, component by component.

import { arrange, counted, dotted, find, make, setText } from "./dom.js";
import { measures } from "./face.js";
import { state, toggleSelection, update } from "./state.js";
import { Tile } from "./tile.js";

/** Tiles are made this many at a time, as the end of a component comes into view. */
const STEP = 240;
/** Larger pieces are shown at this many millimetres, and smaller ones at least at that many. */
const [LARGEST, SMALLEST] = [108, 24];

class Section {
  constructor() {
    /** @type {Map<string, Tile>} */
    this.tiles = new Map();
    /** @type {Item[]} */
    this.items = [];
    this.limit = STEP;
    this.title = make("h2");
    this.about = make("p");
    this.all = make("button", { type: "button", className: "quiet" });
    this.all.addEventListener("click", () => toggleSelection(this.items.map((item) => item.name)));
    this.list = make("ul", { className: "tiles" });
    this.more = make("div", { className: "more" });
    this.element = make(
      "section",
      {},
      make("header", {}, this.title, this.about, this.all),
      this.list,
      this.more,
    );
    const extend = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        this.limit += STEP;
        update();
        // Watching afresh tells whether the new end is in view too.
        extend.disconnect();
        extend.observe(this.more);
      },
      { rootMargin: "1000px" },
    );
    extend.observe(this.more);
  }

  /**
   * @param {Component} component
   * @param {Item[]} items
   * @param {Map<string, Problem[]>} problems
   */
  render({ name, forms, items: all }, items, problems) {
    this.items = items;
    const longest = forms.reduce((most, form) => Math.max(most, form.width, form.height), 0);
    const scale = Math.min(Math.max(longest, SMALLEST), LARGEST) / longest;
    const sizes = new Set(forms.map(measures));
    const pieces = all.reduce((sum, item) => sum + item.count, 0);
    const designs = all.length !== pieces && counted(all.length, "design");
    const size = sizes.size === 1 ? measures(forms[0]) : counted(sizes.size, "size");
    setText(this.title, name);
    setText(this.about, dotted(counted(pieces, "piece"), designs, size));
    setText(this.all, items.every((item) => state.selection.has(item.name)) ? "Deselect all" : "Select all");
    this.list.style.setProperty("--scale", String(scale));
    this.more.hidden = items.length <= this.limit;

    const tiles = items.slice(0, this.limit).map((item) => {
      const tile = this.tiles.get(item.name) ?? new Tile(item.name);
      this.tiles.set(item.name, tile);
      tile.render(item, forms[item.form], problems.get(item.name) ?? []);
      return tile.element;
    });
    arrange(this.list, tiles);
  }
}

/** @type {Map<string, Section>} */
const sections = new Map();

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * The items that the search and the filter let through.
 * @param {Component} component
 */
export function listed(component) {
  const words = folded(state.query).split(/\s+/).filter(Boolean);
  const changed = state.status?.marks.changed ?? {};
  return component.items.filter((item) => {
    if (state.onlyChanged && !changed[item.name]) return false;
    if (words.length === 0) return true;
    const text = folded([component.name, item.name, ...Object.values(item.fields)].join(" "));
    return words.every((word) => text.includes(word));
  });
}

export function renderPieces() {
  /** @type {Map<string, Problem[]>} */
  const problems = new Map();
  for (const problem of state.status?.problems ?? []) {
    for (const name of problem.pieces) problems.set(name, [...(problems.get(name) ?? []), problem]);
  }
  if (!state.catalogue) sections.clear();
  const shown = (state.catalogue?.components ?? []).flatMap((component) => {
    const items = listed(component);
    if (items.length === 0) return [];
    const section = sections.get(component.id) ?? new Section();
    sections.set(component.id, section);
    section.render(component, items, problems);
    return [section.element];
  });
  arrange(find("#components"), shown);

  const empty = find("#no-pieces");
  empty.hidden = shown.length > 0;
  const lack = state.catalogue
    ? "This game has no pieces yet."
    : "The pieces will appear once the game can be read.";
  setText(empty, state.query ? `No piece matches “${state.query}”.` : lack);
  // One piece is a stop for the Tab key; the arrow keys reach the others.
  if (!document.querySelector(".open[tabindex='0']"))
    document.querySelector(".open")?.setAttribute("tabindex", "0");
}
