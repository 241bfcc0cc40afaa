// Every piece of the game. Only the rows that are in view are in the document.

import { button, emptyView } from "../base/controls.js";
import { fieldOf, find, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { Scroller } from "../base/scroller.js";
import { afterUpdate, errors, itemNamed, state, update } from "../base/state.js";
import { counted, t } from "../base/words.js";
import { go, stay } from "../shell/address.js";
import { downloadTicked } from "../shell/downloads.js";
import { severities } from "../shell/problems.js";
import { closeUpView } from "./close-up.js";
import { faceView, measures } from "./face.js";
import { foundComponents } from "./search.js";
import { bleedNote, markView, overlayButtons, overlays, toggleTick, zoomButtons } from "./tools.js";

// In pixels. pieces.css leaves this much room.
const [MARGIN, GAP, BETWEEN_SIDES, HEADING, CAPTION, BEYOND_VIEW] = [16, 20, 6, 64, 34, 500];
const USUAL_PIXELS_PER_MM = 2.6;

/**
 * Where a component's tiles lie.
 * @typedef {object} Section
 * @property {Component} component
 * @property {number} top
 * @property {number} scale pixels to the millimetre
 * @property {number} width of a tile
 * @property {number} height of a tile
 * @property {number} across how many tiles make a row
 */

const scroller = new Scroller("pieces");

export function piecesView() {
  const components = foundComponents();
  const closer = state.isCloseUp && itemNamed(state.item);
  if (closer) return closeUpView(closer, components, () => returnTo(closer.item.name));
  const { sections, height } = arrange(components);
  const worst = severities();
  const isFound = components.some(({ items }) => items.some((item) => item.name === state.item));
  const current = isFound ? state.item : components[0]?.items[0].name;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => handleKey(event, sections);
  const content = h(
    "div.gallery",
    { style: { height: `${height}px` }, onkeydown },
    sections.map((section) => sectionView(section, current, worst)),
  );
  const nothing = emptyView(
    state.search ? t("No piece has those words.") : t("This game has no pieces yet."),
  );
  return [
    h("div.toolbar", null, searchBox(components), h("span.grows"), overlayButtons(), zoomButtons(scroller)),
    scroller.view({}, sections.length > 0 ? content : nothing),
    selectionBar(),
  ];
}

/** @param {Component[]} components */
function arrange(components) {
  const room = Math.max(scroller.width - 2 * MARGIN, 200);
  let top = 0;
  const sections = components.map((component) => {
    const most = (/** @type {"width" | "height"} */ side) =>
      component.forms.reduce((most, form) => Math.max(most, form[side], form.front?.[side] ?? 0), 0);
    const sides = component.items.some((item) => item.hasBack) ? 2 : 1;
    const longer = Math.max(most("width"), most("height"));
    const usual = Math.min(Math.max(USUAL_PIXELS_PER_MM, 72 / longer), 340 / longer);
    const scale = Math.min(usual, (room - BETWEEN_SIDES) / sides / most("width")) * scroller.zoom;
    const bleed = overlays.bleed ? 2 * component.forms[0].bleed : 0;
    const width = Math.max(sides * (most("width") + bleed) * scale + (sides - 1) * BETWEEN_SIDES, 132);
    const height = (most("height") + bleed) * scale + CAPTION;
    const across = Math.max(1, Math.floor((room + GAP) / (width + GAP)));
    const section = { component, top, scale, width, height, across };
    top += HEADING + Math.ceil(component.items.length / across) * (height + GAP);
    return section;
  });
  return { sections, height: top + HEADING };
}

/**
 * @param {Section} section
 * @param {string | null | undefined} current the tile that the keyboard reaches, which always stays
 * @param {Map<string, string>} worst
 */
function sectionView(section, current, worst) {
  const { component, top, height, across, scale } = section;
  const rowAt = (/** @type {number} */ y) => Math.floor((y - top - HEADING) / (height + GAP));
  const first = rowAt(scroller.top - BEYOND_VIEW) * across;
  const end = (rowAt(scroller.top + scroller.height + BEYOND_VIEW) + 1) * across;
  const tiles = [];
  let count = 0;
  for (const [place, item] of component.items.entries()) {
    count += item.count;
    if ((place >= first && place < end) || item.name === current) {
      tiles.push(tileView(section, item, place, item.name === current, worst.get(item.name)));
    }
  }
  const facts = [
    counted(count, "{n} piece", "{n} pieces"),
    component.forms.length === 1 && measures(component.forms[0]),
  ];
  return h(
    "section",
    { key: component.id, style: { top: `${top}px`, "--scale": `${scale}px` } },
    h(
      "header",
      null,
      h("h2", null, component.name),
      h("span.help", null, facts.filter(Boolean).join(" · ")),
      bleedNote(component),
    ),
    tiles,
  );
}

/**
 * @param {Section} section
 * @param {Item} item
 * @param {number} place
 * @param {boolean} isCurrent
 * @param {string | undefined} severity
 */
function tileView({ component, width, height, across }, item, place, isCurrent, severity) {
  const [left, top] = [
    MARGIN + (place % across) * (width + GAP),
    HEADING + Math.floor(place / across) * (height + GAP),
  ];
  const style = Object.fromEntries(
    Object.entries({ left, top, width, height }).map(([name, pixels]) => [name, `${pixels}px`]),
  );
  const form = component.forms[item.form];
  const tabindex = isCurrent ? 0 : -1;
  const checked = state.ticked.has(item.name);
  const tick = { type: "checkbox", checked, tabindex, onchange: () => toggleTick(item.name) };
  return h(
    "div.tile",
    { key: item.name, style, "data-name": item.name, class: checked && "ticked" },
    h(
      "button.open",
      { tabindex, "aria-label": item.label, onclick: () => go({ item: item.name, isCloseUp: true }) },
      faceView(item, form, "front", overlays),
      item.hasBack && faceView(item, form, "back", overlays),
    ),
    h(
      "div.caption",
      null,
      h("input", { ...tick, "aria-label": t("Select {name}", { name: item.label }) }),
      h("span.name", { title: item.name }, item.label),
      severity && h(`span.tag.${severity}`, null, severity === "error" ? t("error") : t("warning")),
      markView(item.name),
      h("span.count", null, `×${item.count}`),
    ),
  );
}

/**
 * @param {KeyboardEvent} event
 * @param {Section[]} sections
 */
function handleKey(event, sections) {
  const name = fieldOf(event).closest(".tile")?.getAttribute("data-name");
  const section = sections.find(({ component }) => component.items.some((item) => item.name === name));
  if (!name || !section || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = sections.flatMap(({ component }) => component.items.map((item) => item.name));
  const { across } = section;
  const step = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -across,
    ArrowDown: across,
    Home: -all.length,
    End: all.length,
  }[event.key];
  if (step) focusTile(all[Math.max(0, Math.min(all.indexOf(name) + step, all.length - 1))]);
  else if (event.key.toLowerCase() === "x") toggleTick(name);
  else return;
  event.preventDefault();
}

/** @param {string} name */
function focusTile(name) {
  stay({ item: name });
  afterUpdate(() => find(`.tile[data-name="${CSS.escape(name)}"] .open`)?.focus());
}

/** @param {string} name */
function returnTo(name) {
  go({ isCloseUp: false });
  // The gallery first goes back to the place that it had.
  requestAnimationFrame(() => requestAnimationFrame(() => focusTile(name)));
}

/** @param {Component[]} found */
function searchBox(found) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const first = found[0]?.items[0].name;
    if (!first || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") go({ item: first, isCloseUp: true });
    else focusTile(first);
  };
  const oninput = (/** @type {Event} */ event) => {
    update({ search: fieldOf(event).value });
    scroller.node?.scrollTo(0, 0);
  };
  const label = t("Search names and words");
  const props = {
    type: "search",
    value: state.search,
    placeholder: label,
    "aria-label": label,
    "data-key": "/",
    oninput,
    onkeydown,
  };
  return h("label.search", null, icon("search"), h("input", props));
}

function selectionBar() {
  if (state.ticked.size === 0) return null;
  const disabled = errors().length > 0;
  return h(
    "div.selection",
    null,
    h("strong", null, counted(state.ticked.size, "{n} selected item", "{n} selected items")),
    button(t("Download these"), downloadTicked, {
      icon: "download",
      class: "primary",
      disabled,
      title: disabled ? t("Nothing can be printed until the game's errors are mended.") : null,
    }),
    button(t("Clear"), () => update({ ticked: new Set() }), { class: "plain" }),
  );
}
