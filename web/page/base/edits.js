// Sends edits one at a time, and keeps this tab's list of what can be undone.

import { ask } from "./api.js";
import { clearFaults, complain } from "./notices.js";
import { Resource } from "./resource.js";
import { state, update } from "./state.js";

/** @typedef {{ steps: number[], group?: object }} Entry edits that are undone together */

/** @type {Entry[]} */
let done = [];
/** @type {Entry[]} */
let undone = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
/** Counts the edits and undos that have ended, well or badly. */
let ended = 0;

/**
 * For each file, its version after this tab's edits, and the versions that those started from. A
 * view that is a moment behind names one of those.
 * @type {Map<string, { latest: string, earlier: Set<string> }>}
 */
const own = new Map();

/**
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

/**
 * @template T
 * @param {() => Promise<T>} task
 */
async function change(task) {
  waiting++;
  update();
  try {
    const outcome = await inTurn(task);
    clearFaults();
    return outcome;
  } finally {
    waiting--;
    ended++;
    update();
  }
}

/**
 * Makes edits as one step. It throws a refusal.
 * @param {object[]} edits
 * @param {Versioned[]} seen the views of the files that may change
 * @param {object} [group] edits in a row that have the same one are undone together
 * @returns {Promise<Outcome>}
 */
export function tryEdits(edits, seen, group) {
  return change(async () => {
    const versions = Object.fromEntries(seen.map((view) => [view.path, latestVersion(view)]));
    /** @type {Outcome} */
    const outcome = await ask("edit/apply", { edits, versions });
    noteVersions(outcome, versions);
    if (outcome.step !== null) {
      const last = done.at(-1);
      if (group && last?.group === group) last.steps.push(outcome.step);
      else done.push({ steps: [outcome.step], group });
      undone = [];
    }
    return outcome;
  });
}

/**
 * The same, but a refusal is shown and gives null.
 * @param {object[]} edits
 * @param {Versioned[]} seen
 * @param {object} [group]
 */
export function applyEdits(edits, seen, group) {
  return tryEdits(edits, seen, group).catch((fault) => {
    complain(fault);
    return null;
  });
}

/** @param {Versioned} view */
function latestVersion({ path, version }) {
  const known = own.get(path);
  return known?.earlier.has(version) ? known.latest : version;
}

/**
 * @param {Outcome} outcome
 * @param {Versions} before
 */
function noteVersions(outcome, before) {
  for (const [path, latest] of Object.entries(outcome.versions)) {
    const known = own.get(path);
    const isNext = known && (before[path] === undefined || before[path] === known.latest);
    const earlier = isNext ? known.earlier.add(known.latest) : new Set([before[path]]);
    if (latest === null) own.delete(path);
    else own.set(path, { latest, earlier });
  }
}

/**
 * @param {"undo" | "redo"} route
 * @param {() => [Entry[], Entry[]]} lists the one to take from, and the one to add to
 */
function replay(route, lists) {
  return change(async () => {
    const [from, to] = lists();
    const entry = from.at(-1);
    if (!entry) return;
    noteVersions(await ask(`edit/${route}`, { steps: entry.steps }), {});
    from.pop();
    to.push({ steps: entry.steps });
  }).catch(complain);
}

export const undo = () => replay("undo", () => [done, undone]);
export const redo = () => replay("redo", () => [undone, done]);
export const canUndo = () => done.length > 0;
export const canRedo = () => undone.length > 0;
export const isSaving = () => waiting > 0;

export function forgetEdits() {
  [done, undone] = [[], []];
}

/**
 * A view of the game's files, which follows every reading and every edit.
 * @template T
 */
export class FileView {
  /** @type {Resource<T>} */
  resource = new Resource();
  identity = "";

  /** @param {string} route the one after `/api/edit/` */
  constructor(route) {
    this.route = route;
  }

  /**
   * @param {object} [what] the body of the request
   * @param {string} [identity] what tells this view from others, if not all of `what`
   */
  get(what = {}, identity = JSON.stringify(what)) {
    const revision = `${state.status?.reading} ${ended} ${JSON.stringify(what)}`;
    const load = async () => {
      const view = await ask(`edit/${this.route}`, what);
      if (own.get(view.path)?.latest !== view.version) own.delete(view.path);
      return view;
    };
    // While edits wait, each would make the view stale again.
    if (waiting > 0 && this.identity === identity) return this.resource.value;
    this.identity = identity;
    return this.resource.get(`${state.status?.run} ${identity}`, revision, () => inTurn(load));
  }

  /** Whether it shows the files as they are after all of this tab's edits. */
  get isFresh() {
    return this.resource.isFresh && waiting === 0;
  }

  get fault() {
    return this.resource.fault;
  }
}

/** @type {FileView<Setup>} */
export const setupView = new FileView("setup");
/** @type {FileView<GameFiles>} */
export const filesView = new FileView("files");

/**
 * Sets keys of the game file. A value of null removes its key.
 * @param {Setup} setup
 * @param {...[(string | number)[], Json]} changes
 */
export function setKeys(setup, ...changes) {
  return applyEdits([keysEdit(...changes)], [setup]);
}

/** @param {...[(string | number)[], Json]} changes */
export function keysEdit(...changes) {
  return { kind: "keys", changes: changes.map(([path, value]) => ({ path, value })) };
}

/**
 * What the game file has at a path.
 * @param {Setup | null} setup
 * @param {...(string | number)} path
 * @returns {any}
 */
export function writtenAt(setup, ...path) {
  return path.reduce((/** @type {any} */ table, step) => table?.[step], setup?.written);
}
