// The language, paper and vars that the user has chosen. They outlast a restart and a reload.

import { ask } from "../base/api.js";
import { recall, remember } from "../base/remembered.js";
import { state } from "../base/state.js";
import { language } from "../base/words.js";
import { home } from "../home.js";

/** A server's choices belong to its run, so only the tab that made them brings them back. */
const store = () => (home.library ? "localStorage" : "sessionStorage");

/** @param {Choices} choices */
export const sendChoices = (choices) => ask("choices", choices);

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/**
 * Changes some choices. It throws a refusal.
 * @param {(choices: Choices) => Partial<Choices>} change
 */
export function choose(change) {
  const sent = sending.then(async () => {
    const present = state.status?.choices ?? { vars: {} };
    const choices = { ...present, ...change(present) };
    await sendChoices(choices);
    const { lang, paper, sides, ink } = choices;
    // The slots of a part-used sheet and the number of sets belong to one print run.
    const print = Object.fromEntries(
      Object.entries(choices.print ?? {}).filter(([key]) => key !== "skip" && key !== "copies"),
    );
    remember(store(), "choices", { lang, paper, sides, ink, print });
    remember(store(), `vars ${state.catalogue?.about.id}`, choices.vars);
  });
  sending = sent.catch(() => {});
  return sent;
}

/**
 * What was last chosen, as far as it suits a game. A built-in game starts in the page's language.
 * @param {About | undefined} about
 * @returns {Choices}
 */
export function savedChoices(about) {
  const saved = recall(store(), "choices", /** @type {Partial<Choices>} */ ({}));
  const wanted = [saved.lang, state.game === about?.id ? language : null];
  const lang = wanted.find((code) => code && about?.languages.includes(code)) ?? null;
  return { ...saved, lang, vars: recall(store(), `vars ${about?.id}`, {}) };
}

/**
 * Puts the saved choices back, but for vars that the game no longer takes.
 * @param {About | null | undefined} known
 * @param {Status} [status] of a server, whose choices stay if it has any
 * @returns {Promise<boolean>} whether there were any
 */
export async function restoreChoices(known, status) {
  if (status && hasAny(status.choices)) return false;
  const about = known ?? (await ask("catalogue").catch(() => null))?.about;
  const choices = { ...savedChoices(about), game: (status ?? state.status)?.choices.game };
  if (!hasAny(choices)) return false;
  await sendChoices(choices).catch(() => sendChoices({ ...choices, vars: {} }));
  return true;
}

/** @param {Choices} choices */
function hasAny({ lang, paper, sides, ink, print, vars }) {
  return Boolean(lang || paper || sides || ink) || Object.keys({ ...print, ...vars }).length > 0;
}
