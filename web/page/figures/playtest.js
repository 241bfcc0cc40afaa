// Has bots play the game, a few games at a time, and shows what came of it.

import { ask } from "../base/api.js";
import { button, field, menu, numberInput } from "../base/controls.js";
import { h } from "../base/dom.js";
import { Resource } from "../base/resource.js";
import { askScript, problemOf } from "../base/script.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { problemView } from "../shell/problems.js";
import { botName } from "../table/seats.js";
import { runView } from "./run.js";

/** A request is sized to take about this long. */
const MILLISECONDS_AT_ONCE = 700;
const MOST_GAMES = 20_000;

/** @type {Resource<Bot[]>} */
const bots = new Resource();
const wanted = { seats: 0, games: 200, bots: "", seed: 1 };
/** @type {{ played: number, games: number } | null} */
let progress = null;
/** @type {{ game: string, reading?: string, run?: Run, problems: Problem[], differences?: Difference[] } | null} */
let result = null;

export function playtestView() {
  const about = state.catalogue?.about;
  const heading = h("h2", null, t("Playtest"));
  if (!about?.seats)
    return [
      heading,
      h("p.help", null, t("Give the game a script in [game.play], and bots can play it here.")),
    ];
  const offered = bots.get(about.id, `${state.status?.reading}`, () => askScript("bots")) ?? [];
  const trial = {
    seats: about.seats.includes(wanted.seats) ? wanted.seats : about.seats[0],
    bots: [wanted.bots, "script"].find((name) => offered.some((bot) => bot === name)) ?? "random",
    seed: wanted.seed,
  };
  const set = (/** @type {Partial<typeof wanted>} */ changes) => {
    Object.assign(wanted, changes);
    update();
  };
  const stop = () => {
    progress = null;
    update();
  };
  const shown = result?.game === about.id ? result : null;
  return [
    heading,
    h(
      "div.controls",
      null,
      field(
        t("Seats"),
        menu(
          `${trial.seats}`,
          about.seats.map((n) => [`${n}`, `${n}`]),
          (n) => set({ seats: Number(n) }),
        ),
      ),
      field(
        t("Bots"),
        menu(
          trial.bots,
          offered.map((bot) => [bot, botName(bot)]),
          (bots) => set({ bots }),
        ),
      ),
      field(
        t("Games"),
        numberInput(wanted.games, (n) => set({ games: n ?? 1 }), { min: 1, max: MOST_GAMES, step: 1 }),
      ),
      field(
        t("Seed"),
        numberInput(wanted.seed, (n) => set({ seed: n ?? 1 }), { min: 0, max: 1e15, step: 1 }),
      ),
      progress
        ? button(t("Stop"), stop)
        : button(t("Simulate"), () => play(about.id, trial), { class: "primary", disabled: !bots.isFresh }),
      progress && h("progress", { value: progress.played, max: progress.games, "aria-label": t("Games") }),
    ),
    h("p.help", null, t("Change a setting and simulate again to compare the two runs.")),
    shown?.run &&
      shown.reading !== state.status?.reading &&
      h("p.help", null, t("The game has changed since this run.")),
    h("ul.found", null, shown?.problems.map(problemView)),
    shown?.run && runView(shown.run, shown.differences),
  ];
}

/**
 * @param {string} game
 * @param {{ seats: number, bots: string, seed: number }} trial
 */
async function play(game, trial) {
  const [own, reading] = [{ played: 0, games: wanted.games }, state.status?.reading];
  const earlier = result?.game === game && result.run?.seats === trial.seats ? result.run : null;
  progress = own;
  update();
  try {
    const outcomes = [];
    for (let count = 2; own.played < own.games; own.played = outcomes.length) {
      const start = performance.now();
      outcomes.push(
        ...(await askScript("games", {
          trial,
          from: own.played,
          count: Math.min(count, own.games - own.played),
        })),
      );
      if (progress !== own) return;
      if (state.status?.reading !== reading)
        throw new Error(t("The game changed during the run. Simulate it again."));
      count = Math.ceil(count * Math.min(4, MILLISECONDS_AT_ONCE / (performance.now() - start)));
      update();
    }
    const { run, problems } = await askScript("summary", { trial, outcomes });
    const failed = run.finished > 0 ? await ask("play-checks", run) : [];
    const differences = earlier ? await askScript("comparison", { runs: [earlier, run] }) : undefined;
    result = {
      game,
      reading,
      run,
      differences,
      problems: [...problems, ...failed].map((problem) => ({ ...problem, pieces: [] })),
    };
  } catch (fault) {
    result = { game, problems: [problemOf(fault)] };
  }
  if (progress === own) progress = null;
  update();
}
