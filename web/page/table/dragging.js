// Moves pieces on a free table, with a pointer or with the arrow keys.

import { find } from "../base/dom.js";
import { update } from "../base/state.js";
import { add, putDown, take } from "./stacks.js";

/** @import { FreePlay } from "./free.js" */

/** A pointer that moves fewer pixels than this has only clicked. */
const LEAST_DRAG = 5;
const KEY_MILLIMETRES = { plain: 10, shifted: 50 };

/**
 * Follows a pointer that has gone down on a piece.
 * @param {FreePlay} play
 * @param {PointerEvent} down
 * @param {(x: number, y: number) => Stack} lift gives the stack to move, once the pointer has moved from there
 */
export function drag(play, down, lift) {
  if (down.button !== 0) return;
  const onTable = (/** @type {PointerEvent} */ event) => {
    const { left, top, width } = /** @type {HTMLElement} */ (find(".surface")).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((pixels) => (pixels * play.table.width) / width);
  };
  const [[startX, startY], watching] = [onTable(down), new AbortController()];
  /** @type {{ stack: Stack, x: number, y: number } | undefined} */
  let held;
  const move = (/** @type {PointerEvent} */ event) => {
    if (!held && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= LEAST_DRAG) {
      play.act(() => {
        const stack = lift(startX, startY);
        [held, play.selected] = [{ stack, x: stack.x - startX, y: stack.y - startY }, stack.key];
      });
    }
    const [x, y] = onTable(event);
    if (held) Object.assign(held.stack, { x: x + held.x, y: y + held.y });
    update();
  };
  const end = (/** @type {PointerEvent} */ event) => {
    watching.abort();
    if (!held) return;
    const hand = document
      .elementsFromPoint(event.clientX, event.clientY)
      .find((element) => element.matches("[data-hand]"));
    if (hand)
      play.table.hands[Number(hand.getAttribute("data-hand"))].push(
        ...take(play.table, held.stack, held.stack.pieces.length),
      );
    else play.selected = putDown(play.table, held.stack).key;
    play.save();
  };
  addEventListener("pointermove", move, { signal: watching.signal });
  addEventListener("pointerup", end, { signal: watching.signal });
  addEventListener("pointercancel", end, { signal: watching.signal });
}

/**
 * A drag moves a stack that was selected first, and otherwise only its top piece.
 * @param {FreePlay} play
 * @param {Stack} stack
 * @param {PointerEvent} down
 */
export function dragFrom(play, stack, down) {
  const isWhole = play.selected === stack.key || stack.pieces.length === 1;
  drag(play, down, () =>
    isWhole ? stack : add(play.table, take(play.table, stack, 1), stack.x, stack.y, stack.turn),
  );
}

/**
 * @param {FreePlay} play
 * @param {Stack} stack
 * @param {KeyboardEvent} event
 */
export function moveByKey(play, stack, event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!way) return;
  event.preventDefault();
  const step = event.shiftKey ? KEY_MILLIMETRES.shifted : KEY_MILLIMETRES.plain;
  play.act(({ width, height }) => {
    stack.x = Math.min(Math.max(stack.x + way[0] * step, 0), width);
    stack.y = Math.min(Math.max(stack.y + way[1] * step, 0), height);
    play.selected = stack.key;
  });
}
