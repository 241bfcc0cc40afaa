// The first screen: the saved games, and the ways to start another.

import { ask } from "../base/api.js";
import { button, iconButton, pickFiles } from "../base/controls.js";
import { openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/notices.js";
import { picture } from "../base/picture.js";
import { Resource } from "../base/resource.js";
import { state } from "../base/state.js";
import { counted, language, t } from "../base/words.js";
import { home } from "../home.js";
import { go, NOWHERE } from "../shell/address.js";
import { languageMenu } from "../shell/settings.js";
import { chosenFiles } from "./dropping.js";
import { lookName, offeredLooks, startFromFiles, startFromLook, startGame } from "./new-game.js";

/** @type {Resource<Record<string, About>>} */
const shelf = new Resource();
/** @type {Resource<SavedGame[]>} */
const saved = new Resource();

export function startView() {
  const canEdit = Boolean(home.library || state.status?.editable);
  return h(
    "div.start",
    { key: "start", made: () => saved.expire() },
    h(
      "header",
      null,
      h("span.brand", null, h("img", { src: "page/logo.svg", alt: "" }), "Punchboard"),
      languageMenu({ "aria-label": t("Language of the page") }),
    ),
    h(
      "main",
      null,
      canEdit ? welcome() : h("h1", null, t("Pick a game to print")),
      savedGames(),
      canEdit && looks(),
      builtInGames(canEdit),
    ),
  );
}

function welcome() {
  const take = (/** @type {File[]} */ files) => startFromFiles(chosenFiles(files));
  const privacy = home.library
    ? t("No account, and nothing is uploaded: your files stay in this browser.")
    : t("The game is saved in the folder that you named.");
  return h(
    "section.welcome",
    null,
    h(
      "div",
      null,
      h("h1", null, t("From a spreadsheet to a printed deck")),
      h(
        "p.lead",
        null,
        t("Design one card, and Punchboard draws the rest, checks them all and lays them out to print."),
      ),
      h("p.help", null, privacy),
    ),
    h(
      "div.drop",
      null,
      icon("upload"),
      h("p", null, t("Drop a spreadsheet, pictures, a game folder or its zip")),
      h(
        "div.buttons",
        null,
        button(t("Choose files…"), () => pickFiles({ multiple: true }, take), { class: "primary" }),
        button(t("Choose a folder…"), () => pickFiles({ webkitdirectory: true }, take)),
      ),
    ),
  );
}

/**
 * @param {string} title
 * @param {string} kind
 * @param {import("../base/dom.js").View[] | null} entries null while they are on their way
 * @param {string | null} [fault]
 */
function section(title, kind, entries, fault) {
  const waiting = () => [0, 1, 2, 3].map((key) => h("li.placeholder", { key }));
  return h(
    "section",
    { key: kind },
    h("h2", null, title),
    fault
      ? h("p.fault", null, fault)
      : h(`ul.offers.${kind}`, { "aria-busy": !entries }, entries ?? waiting()),
  );
}

function savedGames() {
  const library = home.library;
  const games = library && saved.get("saved", "", () => library.list());
  if (!library || (!games?.length && !saved.fault)) return null;
  const entry = (/** @type {SavedGame} */ game) =>
    h(
      "li",
      { key: game.id },
      h(
        "button.offer",
        { onclick: () => go({ ...NOWHERE, game: game.id }) },
        h(
          "span.art",
          null,
          game.picture &&
            h("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(game.picture)}` }),
        ),
        h("strong", null, game.title ?? t("My game")),
        h(
          "small",
          null,
          new Date(game.changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
        ),
      ),
      iconButton("remove", t("Delete {name}", { name: game.title ?? t("My game") }), () =>
        confirmRemoval(library, game),
      ),
    );
  return section(t("Your games"), "saved", games?.map(entry) ?? null, saved.fault);
}

/**
 * @param {Library} library
 * @param {SavedGame} game
 */
function confirmRemoval(library, game) {
  const warning = () =>
    h("p", null, t("This cannot be undone. To keep a copy, open the game and save it as a zip first."));
  openForm(t("Delete {name}", { name: game.title ?? t("My game") }), t("Delete"), warning, async () => {
    await library.remove(game.id);
    saved.expire();
  });
}

function looks() {
  const entry = (/** @type {Look} */ look) =>
    h(
      "li",
      { key: look.name },
      h(
        "button.offer",
        { onclick: () => startFromLook(look) },
        h(
          "span.art.fan",
          null,
          [1, 2, 0].map((place) => picture({ kind: "sample", look: look.name, place }, "")),
        ),
        h("strong", null, lookName(look)),
        h("small", null, look.descriptions[language]),
      ),
    );
  return section(t("Start from a look"), "looks", offeredLooks()?.map(entry) ?? null);
}

/** @param {boolean} canEdit */
function builtInGames(canEdit) {
  const games = shelf.get("shelf", "", () => ask("shelf"));
  const open = (/** @type {string} */ name) =>
    canEdit && !home.library
      ? startGame({ name, builtIn: name }, []).catch(complain)
      : go({ ...NOWHERE, game: name, view: "pieces" });
  const entry = (/** @type {[string, About]} */ [name, about]) => {
    const players = about.players && t("{players} players", { players: about.players });
    const facts = [players, about.duration, counted(about.pieces, "{n} piece", "{n} pieces")];
    return h(
      "li",
      { key: name },
      h(
        "button.offer",
        { onclick: () => open(name) },
        h("span.art", null, picture({ kind: "cover", game: name }, "")),
        h("strong", null, about.title),
        h("small", null, about.taglines?.[language] ?? about.taglines?.en ?? about.tagline),
        h("small.facts", null, facts.filter(Boolean).join(" · ")),
      ),
    );
  };
  const title = canEdit ? t("Or print a finished game, and make it your own") : t("Built-in games");
  return section(title, "games", games && Object.entries(games).map(entry), shelf.fault);
}
