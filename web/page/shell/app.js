// The frame round every view: the top bar, the tabs, the banners and the panels.

import { button, emptyView, iconButton } from "../base/controls.js";
import { h } from "../base/dom.js";
import { canRedo, canUndo, isSaving, redo, undo } from "../base/edits.js";
import { icon } from "../base/icons.js";
import { noticesView } from "../base/notices.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { cardsView } from "../cards/cards.js";
import { home } from "../home.js";
import { rulesView, sheetsView } from "../pieces/pages.js";
import { piecesView } from "../pieces/pieces.js";
import { startView } from "../start/start.js";
import { go, NOWHERE } from "./address.js";
import { openDownloads, saveGame } from "./downloads.js";
import { LATER_VIEWS } from "./later-views.js";
import { problemsView } from "./problems.js";
import { settingsPanel } from "./settings.js";
import { offeredViews, openView } from "./views.js";

const VIEWS = {
  cards: cardsView,
  pieces: piecesView,
  sheets: sheetsView,
  rules: rulesView,
  ...LATER_VIEWS,
};

/** Whether the page has a start screen to go back to. */
const hasStart = () => Boolean(home.library || state.status?.offersBuiltIn);

export function isAtStart() {
  if (hasStart() && state.game === null) return true;
  return Boolean(state.status && !state.status.settings && !state.isOpening);
}

export function appView() {
  const isWaiting = !isAtStart() && (state.isOpening || !state.status);
  let content = isWaiting ? waitingView() : null;
  content ??= isAtStart() ? startView() : gameView();
  return [banners(), content, noticesView(), state.dialog?.()];
}

function waitingView() {
  return h(
    "main.waiting",
    { key: "waiting", "aria-busy": true },
    h("img", { src: "page/logo.svg", alt: "" }),
    t("Opening…"),
  );
}

function gameView() {
  const name = openView();
  const canShow = state.catalogue || ["files", "box", "cards"].includes(name);
  const broken =
    state.status?.broken && emptyView(t("The game cannot be read. Its problems are listed below."));
  return h(
    "div.game",
    { key: "game" },
    topBar(),
    tabs(name),
    h("main", { key: name, "data-view": name }, canShow ? VIEWS[name]() : broken),
    state.panel === "settings" && settingsPanel(),
    problemsView(),
  );
}

function topBar() {
  const logo = h("img", { src: "page/logo.svg", alt: "" });
  const isEditable = state.status?.editable;
  const isOpen = state.panel === "settings";
  return h(
    "header.top",
    null,
    hasStart()
      ? h(
          "button.plain.logo",
          { "aria-label": t("All games"), title: t("All games"), onclick: () => go(NOWHERE) },
          logo,
        )
      : h("span.logo", null, logo),
    h("h1", null, state.catalogue?.about.title ?? "Punchboard"),
    isEditable && h("span.saved", null, savedWords()),
    h(
      "div.actions",
      null,
      isEditable && iconButton("undo", t("Undo"), undo, { "aria-disabled": !canUndo() }),
      isEditable && iconButton("redo", t("Redo"), redo, { "aria-disabled": !canRedo() }),
      button(t("Settings"), () => update({ panel: isOpen ? null : "settings" }), {
        icon: "settings",
        class: "collapsing",
        id: "open-settings",
        "aria-expanded": isOpen,
      }),
      button(t("Download"), openDownloads, { icon: "download", class: "primary" }),
    ),
  );
}

function savedWords() {
  if (state.storageFault || state.unreachable !== null) return t("Not saved");
  if (isSaving()) return t("Saving…");
  return canUndo() || canRedo() ? t("Saved") : "";
}

/** @param {string} open */
function tabs(open) {
  const links = offeredViews().map(({ name, label }) =>
    h(
      "button",
      {
        key: name,
        "data-tab": name,
        "aria-current": name === open ? "page" : null,
        onclick: () => go({ view: name, isCloseUp: false }),
      },
      icon(name),
      h("span", null, label),
    ),
  );
  return h("nav.tabs", { "aria-label": t("Views") }, links);
}

function banners() {
  const lost = home.library
    ? t("The engine has stopped. Reload the page; your saved games are safe.")
    : t("Punchboard is not running. Start it again, and this page carries on.");
  return h(
    "div.banners",
    { role: "alert" },
    state.unreachable !== null && h("p", null, icon("error"), `${lost} ${state.unreachable}`),
    state.storageFault &&
      h(
        "p",
        null,
        icon("error"),
        `${t("This browser could not store your latest changes. Save the game as a zip to keep them.")} (${state.storageFault})`,
        button(t("Save as zip"), saveGame),
      ),
  );
}
