// A game that is played by its script. It is only a seed and a list of moves, which the script plays
// through, so it survives a reload and an edit.

import { recall, remember } from "../base/remembered.js";
import { askScript, problemOf } from "../base/script.js";
import { state, update } from "../base/state.js";

/** The computer waits this long, so that its moves can be followed. */
const PAUSE_MILLISECONDS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 450;

/** @type {Match | null} */
let current = null;

export function currentMatch() {
  const name = `match ${state.game ?? state.catalogue?.about.id}`;
  if (current?.name !== name) current = new Match(name);
  return current;
}

/** @param {Replay} replay */
export function openReplay({ seats, seed, moves }) {
  currentMatch().change({
    players: Array(seats).fill("person"),
    seed,
    moves,
    at: 0,
    isReplay: true,
    isFree: false,
  });
}

export class Match {
  /** @type {Sight | null} */
  sight = null;
  /** @type {Bot[]} */
  bots = [];
  /** @type {Problem | null} */
  problem = null;
  /** @type {number | null} Whose secrets are shown. */
  viewer = null;
  /** @type {string[]} The things picked so far for the next move. */
  picks = [];
  /** @type {Choice | null} */
  hint = null;
  /** @type {string | null} Why the last pick made no move. It is empty if the script gives no reason. */
  refusal = null;
  isBusy = false;
  #reading = "";
  /** Counts the questions, so that the answer to an earlier one is dropped. */
  #asked = 0;

  /** @param {string} name what it is remembered as */
  constructor(name) {
    this.name = name;
    /** `at` counts the moves that are made; those after it can be redone. */
    this.saved = recall("localStorage", name, {
      players: /** @type {Player[]} */ ([]),
      seed: 1,
      moves: /** @type {Json[]} */ ([]),
      at: 0,
      isReplay: false,
      isFree: false,
    });
  }

  get #record() {
    const { players, seed, moves, at } = this.saved;
    return { seats: players.length, seed, moves: moves.slice(0, at) };
  }

  get usualBot() {
    return this.bots.includes("script") ? "script" : "random";
  }

  /** Whether an edit has made one of its moves illegal. */
  get isOutdated() {
    return Boolean(this.sight && !this.isBusy && this.sight.played < this.saved.at);
  }

  /** The person who is to move, once the others look away. */
  get awaited() {
    const turn = this.sight?.turn ?? null;
    return turn !== null && this.saved.players[turn] === "person" && turn !== this.viewer && !this.isBusy
      ? turn
      : null;
  }

  /** The moves that start with the picks so far. */
  get open() {
    if (this.isBusy || this.isOutdated || this.saved.players[this.sight?.turn ?? -1] !== "person") return [];
    return this.sight?.choices.filter((choice) => this.picks.every((id, n) => choice.picks[n] === id)) ?? [];
  }

  /** Looks again if the game's files or settings have changed, or if the Table was left. */
  follow() {
    if (this.#reading === state.status?.reading) return;
    this.#reading = state.status?.reading ?? "";
    this.bots = [];
    this.#look();
  }

  /** @param {Partial<Match["saved"]>} changes */
  change(changes) {
    Object.assign(this.saved, changes);
    remember("localStorage", this.name, this.saved);
    this.#look();
  }

  /** @param {Player[]} players */
  start(players) {
    this.viewer = null;
    this.change({
      players,
      seed: crypto.getRandomValues(new Uint32Array(1))[0],
      moves: [],
      at: 0,
      isReplay: false,
    });
  }

  /** @param {Json} move */
  play(move) {
    const { moves, at } = this.saved;
    const isRedone = JSON.stringify(moves[at]) === JSON.stringify(move);
    this.change({ moves: isRedone ? moves : [...moves.slice(0, at), move], at: at + 1 });
  }

  /** Where the last move of a person was made, or -1. */
  get undoPoint() {
    return this.sight?.movers.findLastIndex((seat) => this.saved.players[seat] === "person") ?? -1;
  }

  /** @param {number} seat */
  showTo(seat) {
    this.viewer = seat;
    this.#look();
  }

  /** @param {string[]} ids what lies under the pointer, the topmost first */
  async pick(ids) {
    const [open, earlier] = [this.open, this.picks];
    if (open.length === 0) return;
    const next = ids.find((id) => open.some((choice) => choice.picks[earlier.length] === id));
    const other = ids.find((id) => this.sight?.choices.some((choice) => choice.picks[0] === id));
    this.refusal = null;
    if (next) this.picks = [...earlier, next];
    else if (earlier.includes(ids[0])) this.picks = [];
    else if (
      other &&
      other === ids[0] &&
      this.sight?.choices.some((choice) => choice.picks[0] === other && choice.picks.length > 1)
    )
      this.picks = [other];
    else
      await this.#ask("refusal", { picks: [...earlier, ids[0]] }, (reason) => {
        this.refusal = reason ?? "";
      });
    const [only, ...others] = this.open;
    if (next && others.length === 0 && only.picks.length === this.picks.length) this.play(only.move);
    update();
  }

  askForHint() {
    const bot =
      /** @type {Bot[]} */ (["strong", "script"]).find((bot) => this.bots.includes(bot)) ?? "search";
    return this.#ask("advice", { bot }, ([move]) => {
      this.hint =
        this.sight?.choices.find((choice) => JSON.stringify(choice.move) === JSON.stringify(move)) ?? null;
      this.picks = [];
    });
  }

  /**
   * Hands on the answer, unless the game has moved on.
   * @param {string} question
   * @param {object} about
   * @param {(answer: any) => unknown} take
   */
  async #ask(question, about, take) {
    const asked = this.#asked;
    try {
      const answer = await askScript(question, { record: this.#record, ...about });
      if (asked === this.#asked) await take(answer);
    } catch (fault) {
      if (asked === this.#asked) Object.assign(this, { problem: problemOf(fault), isBusy: false });
    }
    update();
  }

  async #look() {
    this.#asked += 1;
    Object.assign(this, { isBusy: true, picks: [], hint: null, refusal: null, problem: null });
    update();
    if (this.saved.isFree) return;
    if (this.bots.length === 0) {
      return askScript("bots").then(
        (bots) => this.#seat(bots),
        (fault) => {
          Object.assign(this, { problem: problemOf(fault), isBusy: false });
          update();
        },
      );
    }
    await this.#ask("sight", { seat: this.viewer }, (sight) => this.#take(sight));
  }

  /**
   * A first visit starts one person against the computer, and so does a number of seats that is gone.
   * @param {Bot[]} bots
   */
  #seat(bots) {
    this.bots = bots;
    const seats = state.catalogue?.about.seats ?? [];
    if (seats.includes(this.saved.players.length)) this.#look();
    else this.start(["person", ...Array(Math.max(seats[0] - 1, 0)).fill(this.usualBot)]);
  }

  /** @param {Sight} sight */
  async #take(sight) {
    const { players, moves, at, isReplay } = this.saved;
    const player = players[sight.turn ?? -1];
    const people = players.filter((player) => player === "person").length;
    const isPrivate = people > 1 && !isReplay && sight.view?.secret;
    // With secrets, nobody's are shown until the next person asks for them.
    let viewer = people === 1 ? players.indexOf("person") : this.viewer;
    if (player === "person" && sight.turn !== viewer) viewer = isPrivate ? null : sight.turn;
    if (viewer !== this.viewer) {
      this.viewer = viewer;
      return this.#look();
    }
    Object.assign(this, { sight, isBusy: false });
    if (!player || player === "person" || this.isOutdated) return;
    update();
    const asked = this.#asked;
    const hasNews = sight.log.at(-1)?.seat === sight.movers.at(-1);
    await new Promise((resume) => setTimeout(resume, hasNews ? PAUSE_MILLISECONDS : 0));
    if (asked !== this.#asked) return;
    if (state.view !== "table" || current !== this) this.#reading = "";
    else if (at < moves.length) this.play(moves[at]);
    else await this.#ask("advice", { bot: player }, ([move]) => this.play(move));
  }
}
