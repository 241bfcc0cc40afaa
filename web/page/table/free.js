// A free table through time: what is selected, whose hand is shown, and what can be undone.

import { recall, remember } from "../base/remembered.js";
import { state, update } from "../base/state.js";
import { follow, laidOut } from "./stacks.js";

const STEPS_KEPT = 200;

/** @type {FreePlay | null} */
let current = null;

export function currentPlay() {
  const name = `table ${state.game ?? state.catalogue?.about.id}`;
  if (current?.name !== name) current = new FreePlay(name);
  current.follow();
  return current;
}

export class FreePlay {
  /** @type {number | null} The key of a stack. */
  selected = null;
  /** @type {number | null} Whose hand is shown. */
  holder = null;
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {Catalogue | null} */
  #catalogue = null;

  /** @param {string} name what it is remembered as */
  constructor(name) {
    this.name = name;
    /** @type {FreeTable | null} */
    const saved = recall("localStorage", name, null);
    this.table = saved ?? laidOut(state.catalogue?.components ?? [], 2);
    // After a reload, anyone may be at the screen.
    if (!saved) this.holder = 0;
  }

  get stack() {
    return this.table.stacks.find((stack) => stack.key === this.selected);
  }

  follow() {
    if (this.#catalogue === state.catalogue || !state.catalogue) return;
    this.#catalogue = state.catalogue;
    follow(this.table, state.catalogue.components);
  }

  /**
   * Makes a change that can be undone.
   * @param {(table: FreeTable) => unknown} change
   */
  act(change) {
    this.past = [...this.past.slice(1 - STEPS_KEPT), JSON.stringify(this.table)];
    this.future = [];
    change(this.table);
    this.save();
  }

  save() {
    remember("localStorage", this.name, this.table);
    update();
  }

  /**
   * Undoes or redoes.
   * @param {string[]} from
   * @param {string[]} to
   */
  restore(from, to) {
    const earlier = from.pop();
    if (!earlier) return;
    to.push(JSON.stringify(this.table));
    this.table = JSON.parse(earlier);
    this.#catalogue = null;
    if ((this.holder ?? 0) >= this.table.hands.length) this.holder = null;
    this.save();
  }

  /** @param {number} players */
  restart(players) {
    this.act(() => {
      this.table = laidOut(state.catalogue?.components ?? [], players);
      [this.selected, this.holder] = [null, 0];
    });
  }
}
