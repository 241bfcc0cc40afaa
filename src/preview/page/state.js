// What the page knows and what its user has chosen. Every change goes through `update`.

import { ask } from "./api.js";

export const state = {
  /** @type {Status | null} */
  status: null,
  /** @type {Catalogue | null} */
  catalogue: null,
  isConnected: true,
  tab: "pieces",
  faces: "both",
  overlays: { trim: false, bleed: false, safe: false },
  /** Per cent of the printed size. */
  zoom: 60,
  query: "",
  onlyChanged: false,
  /** @type {Set<string>} */
  selection: new Set(),
  /** @type {string | null} The piece that is looked at closely. */
  detail: null,
  /** @type {boolean | null} Whether problems are listed; null leaves it to whether there are errors. */
  listsProblems: null,
  isDownloading: false,
  notice: "",
};

/** @type {(() => void)[]} */
const views = [];

/** @param {() => void} render */
export const onUpdate = (render) => views.push(render);

/** @param {Partial<typeof state>} change */
export function update(change = {}) {
  Object.assign(state, change);
  for (const render of views) render();
}

/** @param {unknown} error */
export const complain = (error) => update({ notice: error instanceof Error ? error.message : String(error) });

/** @type {Choices | null} The choices last sent, until the server's status has them. */
let sent = null;
/** After this long without that, another tab must have chosen otherwise. */
const ECHO_MS = 5000;
let sending = Promise.resolve();

/** @returns {Choices} */
export const choices = () => sent ?? state.status?.choices ?? { vars: {} };

/** @param {Choices} next */
export function choose(next) {
  sent = next;
  update({ notice: "" });
  sending = sending.then(async () => {
    await ask("choices", next).catch((error) => {
      sent = null;
      complain(error);
    });
    setTimeout(() => {
      if (sent !== next) return;
      sent = null;
      update();
    }, ECHO_MS);
  });
}

/** @param {Choices} heard */
export function confirmChoices(heard) {
  /** @param {Choices} of */
  const key = (of) =>
    JSON.stringify([of.game, of.lang, of.paper, of.sides, of.ink, Object.entries(of.vars).sort()]);
  if (sent && key(sent) === key(heard)) sent = null;
}

/** @param {string[]} names */
export function toggleSelection(names) {
  const isSelected = names.every((name) => state.selection.has(name));
  for (const name of names) state.selection[isSelected ? "delete" : "add"](name);
  update();
}
