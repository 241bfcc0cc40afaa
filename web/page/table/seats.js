// Who sits at the table, and the dialog that starts a game.

import { button, field, menu, pickFiles } from "../base/controls.js";
import { closeDialog, dialog, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { openReplay } from "./match.js";

/** @import { Match } from "./match.js" */

/** @param {Bot} bot */
export function botName(bot) {
  return {
    random: t("Computer, at random"),
    script: t("Computer"),
    strong: t("Computer, stronger"),
    search: t("Computer, searching (sees everything)"),
  }[bot];
}

/**
 * @param {Match} match
 * @param {number} seat
 */
export function seatName(match, seat) {
  return match.sight?.view?.seats?.[seat]?.name ?? t("Player {n}", { n: seat + 1 });
}

/** @param {Match} match */
export function openNewGame(match) {
  const offered = state.catalogue?.about.seats ?? [];
  let players = [...match.saved.players];
  const setSeats = (/** @type {string} */ count) => {
    players = Array.from({ length: Number(count) }, (_, seat) => players[seat] ?? match.usualBot);
    update();
  };
  if (!offered.includes(players.length)) setSeats(`${offered[0]}`);
  /** @type {[string, string][]} */
  const kinds = [
    ["person", t("A person")],
    ...match.bots.map((bot) => /** @type {[string, string]} */ ([bot, botName(bot)])),
  ];
  const seatField = (/** @type {Player} */ player, /** @type {number} */ seat) =>
    field(
      t("Player {n}", { n: seat + 1 }),
      menu(player, kinds, (kind) => players.splice(seat, 1, /** @type {Player} */ (kind))),
    );
  const start = () => {
    match.start(players);
    closeDialog();
  };
  openDialog(() =>
    dialog(
      t("New game"),
      field(
        t("Seats"),
        menu(
          `${players.length}`,
          offered.map((n) => [`${n}`, `${n}`]),
          setSeats,
        ),
      ),
      players.map(seatField),
      h(
        "div.table-buttons",
        null,
        button(t("Start"), start, { class: "primary" }),
        button(t("Open a replay…"), pickReplay),
      ),
    ),
  );
}

function pickReplay() {
  pickFiles({ accept: ".json" }, async ([file]) => {
    closeDialog();
    const replay = await new Response(file).json().catch(() => null);
    const about = state.catalogue?.about;
    if (replay?.format !== 1 || !Array.isArray(replay.moves) || !Number.isSafeInteger(replay.seed)) {
      complain(t("This is no replay. `punchboard playtest --replay` writes one."));
    } else if (replay.game !== about?.id || !about?.seats?.includes(replay.seats)) {
      complain(t("This replay is of another game, or of another number of players."));
    } else {
      openReplay(replay);
    }
  });
}
