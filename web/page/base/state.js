// What the page's views share, and when they are drawn again.

/** @typedef {"cards" | "design" | "box" | "files" | "pieces" | "sheets" | "rules" | "figures" | "table"} ViewName */
/** @typedef {{ text: string, isFault: boolean }} Notice */

export const state = {
  /** @type {Status | null} */
  status: null,
  /** @type {Catalogue | null} */
  catalogue: null,
  /** Whether a game is being opened or started. */
  isOpening: false,
  /** @type {string | null} Why the engine cannot be reached, if it cannot. */
  unreachable: null,
  /** @type {string | null} Why edits are not being stored, if they are not. */
  storageFault: null,

  /** @type {string | null} The built-in or saved game that the address names. */
  game: null,
  /** @type {ViewName | null} */
  view: null,
  /** @type {string | null} The item that the views follow, as `COMPONENT/ITEM`. */
  item: null,
  isCloseUp: false,
  /** @type {string | null} The file that is open under Files. */
  file: null,
  /** @type {string | null} The rows that are open under Cards, as `SECTION.ID`. */
  source: null,
  /** @type {{ file: string, line: number } | null} A line that the open view is to go to. */
  target: null,

  search: "",
  /** @type {Set<string>} The items that are ticked for a download. */
  ticked: new Set(),
  /** @type {"settings" | null} */
  panel: null,
  areProblemsOpen: true,
  /** @type {(() => import("./dom.js").View) | null} */
  dialog: null,
  /** @type {Notice[]} */
  notices: [],
};

let draw = () => {};
let isDue = false;
/** @type {(() => void)[]} */
const afterwards = [];

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  update();
}

/**
 * Changes the state, and draws the page once the present task has ended.
 * @param {Partial<typeof state>} [changes]
 */
export function update(changes) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
    for (const step of afterwards.splice(0)) step();
  });
}

/** @param {() => void} step */
export function afterUpdate(step) {
  afterwards.push(step);
  update();
}

/**
 * Finds an item, with its component and its measures.
 * @param {string | null} name
 */
export function itemNamed(name) {
  for (const component of state.catalogue?.components ?? []) {
    const item = name?.startsWith(`${component.id}/`) && component.items.find((it) => it.name === name);
    if (item) return { component, item, form: component.forms[item.form] };
  }
  return null;
}

/** The item that the views follow, or else the game's first. */
export function currentItem() {
  return itemNamed(state.item) ?? itemNamed(state.catalogue?.components[0]?.items[0]?.name ?? null);
}

/** The errors of the game as it is now. */
export function errors() {
  const problems = state.status?.earlierProblems ? [] : (state.status?.problems ?? []);
  return problems.filter((problem) => problem.severity === "error");
}
