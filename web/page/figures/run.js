// The charts of one run of simulated games.

import { button } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/words.js";
import { go } from "../shell/address.js";
import { openReplay } from "../table/match.js";
import { chart, columns, number, numbers, percent, shares } from "./charts.js";

/**
 * @param {Run} run
 * @param {Difference[]} [differences] from the run before it
 */
export function runView(run, differences) {
  const { games, finished, stuck, draws } = run;
  const inUse = Object.entries(run.in_use).map(([name, { most, printed }]) => [name, most, printed]);
  const stepThrough = (/** @type {Replay} */ replay) => {
    openReplay(replay);
    go({ view: "table" });
  };
  return h(
    "section.run",
    null,
    h(
      "p",
      null,
      t("{games} simulated games: {finished} finished, {stuck} stuck, {draws} drawn.", {
        games,
        finished,
        stuck,
        draws,
      }),
    ),
    h("p.help", null, knowledge(run.bots)),
    h(
      "div.controls",
      null,
      run.stuck_games.map(({ seed, replay }) =>
        button(t("Replay seed {seed}", { seed: `${seed}` }), () => stepThrough(replay)),
      ),
    ),
    h(
      "div.charts",
      null,
      differences && comparison(differences),
      finished > 0 &&
        shares(
          t("Wins by seat"),
          run.win_shares.map((share, seat) => [t("Seat {n}", { n: seat }), share]),
        ),
      finished > 0 && columns(t("Moves"), run.moves),
      Object.entries(run.measures).map(measureView),
      inUse.length > 0 && chart(t("Pieces"), numbers(["", t("Most in use"), t("Printed")], inUse)),
    ),
  );
}

/** @param {string} bots */
function knowledge(bots) {
  if (bots === "random") return t("Random bots see no hidden information.");
  if (bots === "search") return t("The search sees all hidden information, but not the rolls to come.");
  return t("The script's bots can read hidden information. Whether they do is up to the script.");
}

/** @param {[string, Measure]} named */
function measureView([name, measure]) {
  if (measure.kind === "number") return columns(name, measure);
  if (measure.kind === "share") return shares(name, [["", measure]]);
  return shares(
    measure.kind === "tally" ? name : t("Wins by {name}", { name }),
    Object.entries(measure.values),
  );
}

/** @param {Difference[]} differences */
function comparison(differences) {
  const rows = differences.map(({ figure, before, after, is_share, is_real }) => [
    figure,
    ...[before, after].map(is_share ? percent : number),
    is_real ? h("strong", null, t("a real change")) : t("within noise"),
  ]);
  return chart(t("Against the run before"), numbers(["", t("Before"), t("Now"), ""], rows));
}
