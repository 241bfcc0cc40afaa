// The Table: a game by its script's rules, or its pieces to be moved freely.

import { segments } from "../base/controls.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { freeView } from "./free-view.js";
import { currentMatch } from "./match.js";
import { matchView } from "./match-view.js";

export function tableView() {
  if (!state.catalogue?.about.seats) return freeView(null);
  const match = currentMatch();
  const choose = (/** @type {string} */ way) => {
    match.change({ isFree: way === "free" });
    update();
  };
  const ways = segments(
    t("Way to play"),
    match.saved.isFree ? "free" : "rules",
    [
      ["rules", t("By the rules")],
      ["free", t("Free table")],
    ],
    choose,
  );
  return match.saved.isFree ? freeView(ways) : matchView(match, ways);
}
