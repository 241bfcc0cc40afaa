// The controls for language, paper, sides and ink.

import { find, isOutdated, languageName, make } from "./dom.js";
import { choices, choose, state } from "./state.js";

/** @param {string} name */
const menu = (name) => /** @type {HTMLSelectElement} */ (find(`#print [name=${name}]`));

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 * @param {(value: string) => string} label
 */
function offer(select, values, label) {
  if (!isOutdated(select, values)) return;
  select.replaceChildren(...values.map((value) => make("option", { value }, label(value))));
}

export function renderSettings() {
  const [settings, about, chosen] = [state.status?.settings, state.catalogue?.about, choices()];
  if (!settings) return;
  offer(menu("lang"), about?.languages ?? [], languageName);
  offer(menu("paper"), settings.papers, String);
  menu("lang").value = chosen.lang ?? about?.language ?? "";
  menu("paper").value = chosen.paper ?? settings.paper;
  menu("sides").value = chosen.sides ?? settings.sides;
  menu("ink").value = chosen.ink ?? settings.ink;
  find("#language-field").hidden = (about?.languages.length ?? 0) < 2 && !chosen.lang;
  find("#leave").hidden = !state.status?.offersBuiltIn;
}

find("#print").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) choose({ ...choices(), [target.name]: target.value });
});
find("#leave").addEventListener("click", () => choose({ ...choices(), game: null, lang: null, vars: {} }));

/** @param {boolean} [isOpen] */
function toggleDrawer(isOpen) {
  find("#open-settings").ariaExpanded = String(find("#studio").classList.toggle("shows-settings", isOpen));
}

find("#open-settings").addEventListener("click", () => toggleDrawer());
find("main").addEventListener("pointerdown", () => toggleDrawer(false));
addEventListener("keydown", ({ key }) => key === "Escape" && toggleDrawer(false));
