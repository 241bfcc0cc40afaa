// The panel of choices: how the kit is printed, and the game's own settings.

import { field, iconButton, menu } from "../base/controls.js";
import { find, h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { afterUpdate, state, update } from "../base/state.js";
import { LANGUAGES, language, languageName, setLanguage, t } from "../base/words.js";
import { choose } from "./choices.js";
import { morePrintSettings } from "./print-settings.js";
import { varsView } from "./vars.js";

/** @import { Option } from "../base/controls.js" */

export function closeSettings() {
  update({ panel: null });
  afterUpdate(() => find("#open-settings")?.focus());
}

export function settingsPanel() {
  const made = (/** @type {HTMLElement} */ node) => node.querySelector("select")?.focus();
  return h(
    "aside.settings",
    { "aria-label": t("Settings"), made },
    h("header", null, h("h2", null, t("Settings")), iconButton("close", t("Close"), closeSettings)),
    h("div.stack", null, printFields()),
    morePrintSettings(),
    varsView(),
    h("h3", null, t("This page")),
    field(t("Language of the page"), languageMenu()),
    h("small", null, t("Settings change what you see and download, and never the game's files.")),
  );
}

/** @param {import("../base/dom.js").Props} [props] */
export function languageMenu(props) {
  return menu(language, Object.entries(LANGUAGES), setLanguage, props);
}

export function printFields() {
  const settings = state.status?.settings;
  const about = state.catalogue?.about;
  if (!settings) return null;
  const set = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    choose(() => ({ [name]: value })).catch(complain);
  /** @type {Option[]} */
  const sides = [
    ["long", t("Two-sided, long edge")],
    ["short", t("Two-sided, short edge")],
    ["fold", t("One-sided, folded")],
    ["fronts", t("Fronts only")],
  ];
  /** @type {Option[]} */
  const inks = [
    ["full", t("Full colour")],
    ["low", t("Low ink")],
  ];
  const lang = state.status?.choices.lang ?? about?.language ?? "";
  /** @type {Option[]} */
  const languages = (about?.languages ?? []).map((code) => [code, languageName(code)]);
  return [
    languages.length > 1 && field(t("Language"), menu(lang, languages, set("lang"))),
    field(
      t("Paper"),
      menu(
        settings.paper,
        settings.papers.map((name) => [name, name]),
        set("paper"),
      ),
    ),
    field(t("Sides"), menu(settings.sides, sides, set("sides"))),
    field(t("Ink"), menu(settings.ink, inks, set("ink"))),
  ];
}
