// A free table: the stacks, what can be done with the selected one, and the hands.

import { button, field, iconButton, menu, numberInput } from "../base/controls.js";
import { find, h } from "../base/dom.js";
import { afterUpdate, update } from "../base/state.js";
import { t } from "../base/words.js";
import { drag, dragFrom, moveByKey } from "./dragging.js";
import { currentPlay } from "./free.js";
import { add, flip, isBoard, isDie, putDown, roll, shuffle, take, topOf, turn } from "./stacks.js";
import { lookCloser, nameOf, sizeOf, surface, thingView, zoomButtons } from "./things.js";

/** @import { Child } from "../base/dom.js" */
/** @import { FreePlay } from "./free.js" */

const MOST_PLAYERS = 8;
let dealt = 5;

/** @param {Child} ways */
export function freeView(ways) {
  const play = currentPlay();
  const { table, past, future } = play;
  const counts = Array.from(
    { length: MOST_PLAYERS },
    (_, n) => /** @type {[string, string]} */ ([`${n + 1}`, t("Players: {n}", { n: n + 1 })]),
  );
  return [
    h(
      "div.toolbar",
      null,
      ways,
      button(t("Start again"), () => play.restart(table.hands.length)),
      menu(`${table.hands.length}`, counts, (count) => play.restart(Number(count)), {
        "aria-label": t("Seats"),
      }),
      h(
        "div.table-buttons",
        null,
        iconButton("undo", t("Take back"), () => play.restore(past, future), {
          "aria-disabled": past.length === 0,
          "data-key": "u",
        }),
        iconButton("redo", t("Play again"), () => play.restore(future, past), {
          "aria-disabled": future.length === 0,
          "data-key": "y",
        }),
      ),
      zoomButtons(),
    ),
    h(
      "div.table.free",
      null,
      surface(
        [0, 0, table.width, table.height],
        table.stacks.map((stack) => stackView(play, stack)),
      ),
      h(
        "aside",
        null,
        h("div.prompt", null, actions(play)),
        table.hands.map((hand, seat) => handView(play, hand, seat)),
      ),
    ),
  ];
}

/**
 * @param {FreePlay} play
 * @param {Stack} stack
 */
function stackView(play, stack) {
  const { key, x, y, turn, pieces } = stack;
  const select = (/** @type {MouseEvent} */ event) => {
    play.selected = play.selected === key && event.detail === 0 ? null : key;
    update();
  };
  return thingView(
    { ...topOf(stack), x, y, turn, text: pieces.length > 1 ? `${pieces.length}` : "" },
    {
      key,
      "data-stack": key,
      class: [key === play.selected && "picked", isBoard(topOf(stack)) && "board"].filter(Boolean).join(" "),
      onclick: select,
      ondblclick: () => lookCloser(topOf(stack)),
      onpointerdown: (/** @type {PointerEvent} */ event) => dragFrom(play, stack, event),
      onkeydown: (/** @type {KeyboardEvent} */ event) => moveByKey(play, stack, event),
    },
  );
}

/**
 * Selects a stack, and gives it the focus for the arrow keys.
 * @param {FreePlay} play
 * @param {Stack} stack
 */
function select(play, stack) {
  play.selected = stack.key;
  afterUpdate(() => find(`[data-stack="${stack.key}"]`)?.focus());
}

/** @param {FreePlay} play */
function actions(play) {
  const { stack, holder } = play;
  const help = h(
    "p.help",
    null,
    t("Drag a piece, or move it with the arrow keys. Select a stack first to move all of it."),
  );
  if (!stack) return help;
  const [top, isPile] = [topOf(stack), stack.pieces.length > 1];
  const action = (
    /** @type {string} */ label,
    /** @type {string} */ key,
    /** @type {(table: FreeTable) => unknown} */ change,
  ) => button(label, () => play.act(change), { key, "data-key": key, title: key.toUpperCase() });
  const deal = (/** @type {FreeTable} */ table) => {
    for (let round = 0; round < dealt; round++)
      for (const hand of table.hands) hand.push(...take(table, stack, 1));
  };
  const takeOne = (/** @type {FreeTable} */ table) =>
    select(
      play,
      add(
        table,
        take(table, stack, 1),
        Math.min(stack.x + sizeOf(top)[0] + 4, table.width),
        stack.y,
        stack.turn,
      ),
    );
  const setDealt = (/** @type {number | null} */ count) => {
    dealt = count ?? dealt;
  };
  return [
    h("h3", null, nameOf(top)),
    h(
      "div.table-buttons",
      null,
      isDie(top) ? action(t("Roll"), "r", () => roll(top)) : action(t("Flip"), "f", () => flip(stack)),
      action(t("Turn"), "t", () => turn(stack)),
      isPile && action(t("Shuffle"), "s", () => shuffle(stack)),
      isPile && action(t("Take one"), "o", takeOne),
      holder !== null &&
        action(t("Draw to hand"), "d", (table) => table.hands[holder].push(...take(table, stack, 1))),
      action(t("Stack or snap"), "p", (table) => select(play, putDown(table, stack))),
      button(t("Look closer"), () => lookCloser(top), { "data-key": "l", title: "L" }),
    ),
    isPile &&
      h(
        "div.table-buttons",
        null,
        field(t("To each player"), numberInput(dealt, setDealt, { min: 1, max: 100, step: 1 })),
        action(t("Deal"), "e", deal),
      ),
    isDie(top) && h("p", { role: "status" }, t("The die shows side {n}.", { n: top.panel ?? "" })),
    help,
  ];
}

/**
 * @param {FreePlay} play
 * @param {Loose[]} hand
 * @param {number} seat
 */
function handView(play, hand, seat) {
  const isShown = play.holder === seat;
  const show = () => {
    play.holder = isShown ? null : seat;
    update();
  };
  const held = (/** @type {Loose} */ piece, /** @type {number} */ place) => {
    const lift = (/** @type {number} */ x, /** @type {number} */ y, back = false) =>
      add(play.table, [{ ...hand.splice(place, 1)[0], back }], x, y);
    const lay = (/** @type {boolean} */ back) => () =>
      play.act(({ width, height }) => select(play, lift(width / 2, height - sizeOf(piece)[1], back)));
    const face = { ...piece, back: false };
    const onpointerdown = (/** @type {PointerEvent} */ event) => drag(play, event, lift);
    return h(
      "div.held",
      { key: `${piece.piece} ${piece.copy}` },
      thingView(face, { onclick: () => lookCloser(face), onpointerdown }),
      h(
        "div",
        null,
        iconButton("up", t("Play face up"), lay(false)),
        iconButton("down", t("Play face down"), lay(true)),
      ),
    );
  };
  return h(
    "section.tray",
    { "data-hand": seat },
    h(
      "header",
      null,
      h("h3", null, `${t("Player {n}", { n: seat + 1 })} (${hand.length})`),
      button(isShown ? t("Hide hand") : t("Show hand"), show),
    ),
    h("div", null, isShown && hand.map(held)),
  );
}
