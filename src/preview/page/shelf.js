// The built-in games, on offer when no game was named.

import { askJson } from "./api.js";
import { counted, dotted, find, isOutdated, languageName, make } from "./dom.js";
import { picture } from "./pictures.js";
import { choices, choose, complain } from "./state.js";

/** @param {[string, About]} entry */
function box([game, { title, tagline, designers, players, duration, pieces, languages }]) {
  const pick = make("button", { type: "button", onclick: () => choose({ ...choices(), game }) }, title);
  const facts = [players && (/^[\d\s+–-]+$/.test(players) ? `${players} players` : players), duration];
  return make(
    "li",
    {},
    make("div", { className: "cover" }, picture({ kind: "cover", game }, "")),
    make("h2", {}, pick),
    make("p", { className: "tagline" }, tagline),
    make("p", { className: "designers" }, designers.length > 0 && `By ${designers.join(", ")}`),
    make(
      "p",
      { className: "facts" },
      dotted(...facts, counted(pieces, "piece")),
      "\n",
      languages.map(languageName).join(", "),
    ),
  );
}

export async function renderShelf() {
  if (!isOutdated(find("#games"), "filled")) return;
  /** @type {Record<string, About>} */
  const games = await askJson("shelf").catch(complain);
  find("#games").replaceChildren(...Object.entries(games ?? {}).map(box));
}
