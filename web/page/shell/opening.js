// Opens the game that the address names: a built-in one, or one that the browser keeps.

import { ask } from "../base/api.js";
import { complain } from "../base/notices.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { home } from "../home.js";
import { restoreChoices, savedChoices, sendChoices } from "./choices.js";

/** @type {Promise<unknown>} */
let opening = Promise.resolve();

export function openGame() {
  const game = state.game;
  update({ search: "", ticked: new Set(), notices: [], isOpening: game !== null });
  opening = opening.then(async () => {
    if (game !== state.game) return;
    try {
      await (home.library ? openFromLibrary(home.library, game) : chooseOnServer(game));
    } catch (fault) {
      complain(fault);
    }
    update({ isOpening: false });
  });
}

/**
 * @param {Library} library
 * @param {string | null} game
 */
async function openFromLibrary(library, game) {
  const isSaved = await library.open(game);
  if (game === null) return;
  if (!isSaved) {
    const isBuiltIn = game in (await ask("shelf"));
    if (!isBuiltIn) throw new Error(t("This browser does not have that game. Open it from its zip."));
    await ask("edit/apply", { edits: [{ kind: "start", name: game, builtIn: game }] });
  }
  await restoreChoices((await ask("catalogue").catch(() => null))?.about);
}

/** @param {string | null} game */
async function chooseOnServer(game) {
  /** @type {Status} */
  const status = await ask("status");
  if (!status.offersBuiltIn) {
    if (status.settings) await restoreChoices(null, status);
  } else if (game !== null && game !== status.choices.game) {
    const about = (await ask("shelf"))[game];
    await sendChoices({ ...savedChoices(about), game, vars: {} });
    await restoreChoices(about);
  }
}
