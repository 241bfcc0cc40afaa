// A scripted game on the table: its things, the moves on offer, its seats and its log.

import { button, iconButton } from "../base/controls.js";
import { fieldOf, find, h } from "../base/dom.js";
import { update } from "../base/state.js";
import { t } from "../base/words.js";
import { problemView } from "../shell/problems.js";
import { botName, openNewGame, seatName } from "./seats.js";
import { boundsOf, lookCloser, surface, thingView, zoomButtons } from "./things.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Match } from "./match.js" */

const LOG_LINES = 300;
/** Whether the last thing done was done with a key, so that the focus must be led on. */
let usesKeys = false;

/**
 * @param {Match} match
 * @param {Child} ways
 */
export function matchView(match, ways) {
  match.follow();
  const things = match.sight?.view?.things ?? [];
  const lit = new Set(match.open.map((choice) => choice.picks[match.picks.length]));
  const draw = (/** @type {Thing} */ thing) => pickable(match, thing, lit);
  const lying = things.filter((thing) => !thing.tray);
  const trays = Map.groupBy(
    things.filter((thing) => thing.tray),
    (thing) => thing.tray,
  );
  const props = {
    "aria-busy": match.isBusy,
    "data-moves": match.sight?.played,
    onpointerdown: () => {
      usesKeys = false;
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => pressKey(match, event),
    shown: leadFocus,
  };
  return [
    toolbar(match, ways),
    h(
      "div.table",
      props,
      surface(boundsOf(lying), lying.map(draw)),
      h(
        "aside",
        null,
        h(
          "ul.seats",
          null,
          match.saved.players.map((player, seat) => seatView(match, player, seat)),
        ),
        h("div.prompt", { role: "status" }, prompt(match)),
        [...trays].map(([name, held]) =>
          h("section.tray", { key: name }, h("h3", null, name), h("div", null, held.map(draw))),
        ),
        logView(match),
      ),
    ),
  ];
}

/**
 * @param {Match} match
 * @param {Child} ways
 */
function toolbar(match, ways) {
  const { at, moves, isReplay } = match.saved;
  const [canUndo, canRedo] = [match.undoPoint >= 0 && !match.isBusy, at < moves.length && !match.isOutdated];
  const oninput = (/** @type {Event} */ event) => match.change({ at: fieldOf(event).valueAsNumber });
  return h(
    "div.toolbar",
    null,
    ways,
    button(t("New game"), () => openNewGame(match), { "data-key": "n" }),
    h(
      "div.table-buttons",
      null,
      iconButton("undo", t("Take back"), () => canUndo && match.change({ at: match.undoPoint }), {
        "aria-disabled": !canUndo,
        "data-key": "u",
      }),
      iconButton("redo", t("Play again"), () => canRedo && match.change({ at: at + 1 }), {
        "aria-disabled": !canRedo,
        "data-key": "y",
      }),
    ),
    isReplay &&
      h("input", {
        type: "range",
        min: 0,
        max: moves.length,
        value: `${at}`,
        oninput,
        "aria-label": t("Moves"),
      }),
    isReplay && h("span", null, `${at} / ${moves.length}`),
    button(t("Hint"), () => match.open.length > 0 && match.askForHint(), {
      "aria-disabled": match.open.length === 0,
      "data-key": "h",
    }),
    zoomButtons(),
  );
}

/**
 * @param {Match} match
 * @param {Thing} thing
 * @param {Set<string>} lit
 */
function pickable(match, thing, lit) {
  const { id } = thing;
  const oncontextmenu = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (thing.piece) lookCloser(thing);
  };
  if (!id) return thingView(thing, { oncontextmenu, onclick: thing.tray ? () => lookCloser(thing) : null });
  const onclick = (/** @type {MouseEvent} */ event) => {
    const under = event.detail > 0 ? document.elementsFromPoint(event.clientX, event.clientY) : [];
    match.pick([id, ...under.flatMap((element) => element.getAttribute("data-id") ?? [])]);
  };
  const isPicked = match.picks.includes(id);
  const marks = [lit.has(id) && "lit", isPicked && "picked", match.hint?.picks.includes(id) && "hinted"];
  return thingView(thing, {
    onclick,
    oncontextmenu,
    "data-id": id,
    class: marks.filter(Boolean).join(" "),
    tabindex: lit.has(id) || isPicked ? 0 : -1,
  });
}

/**
 * @param {Match} match
 * @param {Player} player
 * @param {number} seat
 */
function seatView(match, player, seat) {
  const { colour, score } = match.sight?.view?.seats?.[seat] ?? {};
  return h(
    "li",
    { "aria-current": seat === match.sight?.turn, style: { "border-color": colour } },
    h("span", null, seatName(match, seat), player !== "person" && h("small", null, botName(player))),
    h("strong.score", null, score),
  );
}

/** @param {Match} match */
function prompt(match) {
  const { sight, awaited } = match;
  if (match.problem) return h("ul.found", null, problemView(match.problem));
  if (!sight) return t("Opening…");
  if (match.isOutdated) {
    const carryOn = () => match.change({ at: sight.played, moves: match.saved.moves.slice(0, sight.played) });
    return [
      h("p", null, t("With the game as it is now, move {n} is not allowed.", { n: sight.played + 1 })),
      button(t("Carry on from there"), carryOn),
    ];
  }
  const status = h("p.status", null, sight.view?.status);
  if (sight.turn === null)
    return [
      h("h2.ending", null, ending(match, sight)),
      status,
      button(t("New game"), () => openNewGame(match), { class: "primary" }),
    ];
  const name = seatName(match, sight.turn);
  if (awaited !== null) {
    return [
      h("p", null, t("Pass the screen to {name}.", { name })),
      button(t("I am {name}", { name }), () => match.showTo(awaited), { class: "primary curtain" }),
    ];
  }
  const ready = match.open.filter((choice) => choice.picks.length === match.picks.length);
  const refusal =
    match.refusal !== null && h("p.refusal", null, match.refusal || t("That is not a legal move."));
  const choiceButton = (/** @type {Choice} */ choice) =>
    button(
      [choice.shows && thingView(choice.shows), choice.label ?? t("Play this")],
      () => match.play(choice.move),
      {
        class: choice === match.hint ? "choice hinted" : "choice",
      },
    );
  return [
    h("h3", null, t("{name} to play", { name })),
    status,
    refusal,
    numberForm(
      match,
      ready.filter((choice) => choice.number !== null),
    ),
    h("div.table-buttons", null, ready.filter((choice) => choice.number === null).map(choiceButton)),
  ];
}

/**
 * @param {Match} match
 * @param {Sight} sight
 */
function ending(match, { winners }) {
  if (!winners) return t("The game is stuck: nobody has won, and no move is left.");
  const names = winners.map((seat) => seatName(match, seat)).join(", ");
  if (winners.length === 0) return t("A draw.");
  return winners.length === 1 ? t("{names} wins!", { names }) : t("{names} share the win!", { names });
}

/**
 * @param {Match} match
 * @param {Choice[]} choices
 */
function numberForm(match, choices) {
  if (choices.length === 0) return null;
  const all = choices.map((choice) => choice.number ?? 0);
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const given = Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("number"));
    usesKeys = true;
    if (all.includes(given)) match.play(choices[all.indexOf(given)].move);
    else match.refusal = "";
    update();
  };
  const hint = match.hint?.number ?? null;
  const input = {
    type: "number",
    name: "number",
    required: true,
    min: Math.min(...all),
    max: Math.max(...all),
    "aria-label": t("Number"),
  };
  return h(
    "form.table-buttons",
    { onsubmit, class: hint !== null && "hinted" },
    h("input.choice", hint === null ? input : { ...input, value: `${hint}` }),
    h("button.primary", null, t("Play this")),
  );
}

/** @param {Match} match */
function logView(match) {
  const lines = match.sight?.log.slice(-LOG_LINES).reverse() ?? [];
  const line = (/** @type {Sight["log"][0]} */ { seat, text }) =>
    h("li", null, h("strong", null, seatName(match, seat)), ` · ${text}`);
  return h("section.log", null, h("h3", null, t("Log")), h("ul", null, lines.map(line)));
}

/** What can be chosen now, the things before the buttons. */
const offered = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".table :is(.lit, .choice, .curtain)")]);

/**
 * @param {Match} match
 * @param {KeyboardEvent} event
 */
function pressKey(match, event) {
  usesKeys = true;
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") {
    match.picks = [];
    update();
  } else if (step && !fieldOf(event).matches("input")) {
    event.preventDefault();
    const all = offered();
    all.at((all.indexOf(fieldOf(event)) + step) % all.length)?.focus();
  }
}

/** Puts the focus on something that can be chosen, once the thing that had it no longer can. */
function leadFocus() {
  const focused = document.activeElement;
  const isAdrift = focused === document.body || focused?.matches(".table .thing[data-id]:not(.lit)");
  if (usesKeys && isAdrift && !find("dialog")) offered()[0]?.focus();
}
