// The tabs, the tool bar and the bars that float over the pieces.

import { ask } from "./api.js";
import { counted, dotted, find, findInput, setText } from "./dom.js";
import { complain, state, update } from "./state.js";

const TABS = ["pieces", "sheets", "rules"];
/** CSS pixels in a millimetre. */
const PIXELS = 96 / 25.4;
const zoom = findInput("#zoom");
/** @type {Map<string, number>} */
const scrolled = new Map();

/** @param {string} tab */
export function showTab(tab) {
  if (tab === "rules" && !state.catalogue?.about.hasRules) return;
  scrolled.set(state.tab, scrollY);
  update({ tab });
  scrollTo(0, scrolled.get(tab) ?? 0);
}

/** @param {number} steps */
export function stepZoom(steps) {
  zoom.stepUp(steps);
  update({ zoom: zoom.valueAsNumber });
}

/** @param {string} name */
export function toggleOverlay(name) {
  update({ overlays: { ...state.overlays, [name]: !Reflect.get(state.overlays, name) } });
}

export function renderTools() {
  const { catalogue, status } = state;
  const title = catalogue?.about.title ?? "Punchboard";
  const sheets = catalogue?.sheets && `${counted(catalogue.sheets, "sheet")} of ${status?.settings?.paper}`;
  const pieces = catalogue?.components.flatMap((of) => of.items).reduce((sum, item) => sum + item.count, 0);
  setText(find("#title"), title);
  setText(find("#extent"), dotted(catalogue && counted(pieces ?? 0, "piece"), sheets || null));

  find("#rules-tab").hidden = !catalogue?.about.hasRules;
  if (state.tab === "rules" && !catalogue?.about.hasRules) state.tab = "pieces";
  for (const tab of TABS) find(`#${tab}`).hidden = tab !== state.tab;
  find("#tools").dataset.tab = state.tab;
  findInput(`#tabs [value=${state.tab}]`).checked = true;
  for (const [name, isOn] of Object.entries(state.overlays))
    findInput(`#overlays [name=${name}]`).checked = isOn;
  find("#table").style.setProperty("--mm", `${(PIXELS * state.zoom) / 100}px`);
  setText(find(".zoom output"), `${state.zoom}%`);
  find("#notice").hidden = !state.notice;
  setText(find("#notice span"), state.notice);
  renderChanges();
}

function renderChanges() {
  const changed = Object.keys(state.status?.marks.changed ?? {}).length;
  const removed = state.status?.marks.removed ?? [];
  state.onlyChanged &&= changed > 0;
  find("#changes").hidden = changed + removed.length === 0 || state.tab !== "pieces";
  setText(
    find("#changes b"),
    dotted(changed > 0 && `${changed} changed`, removed.length > 0 && `${removed.length} removed`),
  );
  find("#changes b").title = removed.join(", ");
  find("#only-changed").ariaPressed = String(state.onlyChanged);
  for (const id of ["#only-changed", "#select-changed"]) find(id).hidden = changed === 0;
}

/**
 * @param {string} selector
 * @param {(input: HTMLInputElement) => void} act
 */
function onInput(selector, act) {
  find(selector).addEventListener("input", ({ target }) => target instanceof HTMLInputElement && act(target));
}

onInput("#tabs", ({ value }) => showTab(value));
onInput("#search", ({ value }) => update({ query: value }));
onInput("#faces", ({ value }) => update({ faces: value }));
onInput("#overlays", ({ name }) => toggleOverlay(name));
onInput("#zoom", ({ valueAsNumber }) => update({ zoom: valueAsNumber }));
find("#only-changed").addEventListener("click", () => update({ onlyChanged: !state.onlyChanged }));
find("#select-changed").addEventListener("click", () => {
  update({ selection: new Set(Object.keys(state.status?.marks.changed ?? {})) });
});
find("#clear-marks").addEventListener("click", () => ask("clear-marks", {}).catch(complain));
find("#notice button").addEventListener("click", () => update({ notice: "" }));
