// The pieces of a game as they lie on a free table: in stacks, of which a single piece is the smallest,
// and in hands. Nothing here draws.

import { itemNamed } from "../base/state.js";
import { sizeOf } from "./things.js";

/** In millimetres. */
const GAP = 14;
const LEAST_WIDTH = 600;
const ROOM_TO_PLAY = 200;
/** A piece that covers this many square millimetres is a board: it lies alone, and beneath the others. */
const BOARD_AREA = 150 * 150;
/** A component with no backs and no more items than this starts as a stack for each. */
const MOST_KINDS_APART = 12;

/** @param {number} choices */
const random = (choices) => Math.floor(Math.random() * choices);

/** @param {Loose} piece */
const panelsOf = (piece) => itemNamed(piece.piece)?.form.panels.map((panel) => panel.name) ?? [];

/**
 * A die is a net whose panels are numbered.
 * @param {Loose} piece
 */
export const isDie = (piece) =>
  panelsOf(piece).length > 1 && panelsOf(piece).every((name, n) => name === `${n + 1}`);

/** @param {Loose} piece */
export const isBoard = (piece) => sizeOf(piece).reduce((a, b) => a * b) >= BOARD_AREA;

/** @param {Stack} stack */
export const topOf = (stack) => stack.pieces[stack.pieces.length - 1];

/** @param {Loose} piece */
const identity = (piece) => `${piece.piece} ${piece.copy}`;

/**
 * Every copy of a component's items. One that is folded shows one panel.
 * @param {Component} component
 * @returns {Loose[]}
 */
function copies(component) {
  return component.items.flatMap((item) => {
    const { panels } = component.forms[item.form];
    const panel = (panels.find(({ name }) => ["front", "1"].includes(name)) ?? panels[panels.length >> 1])
      ?.name;
    return Array.from({ length: item.count }, (_, n) => ({
      piece: item.name,
      copy: n + 1,
      panel,
      back: component.isHidden && item.hasBack,
    }));
  });
}

/**
 * @param {Component[]} components
 * @param {number} players
 * @returns {FreeTable}
 */
export function laidOut(components, players) {
  const widths = components.flatMap((component) => component.forms.map((form) => form.width + GAP));
  const width = Math.max(LEAST_WIDTH, Math.min(3 * Math.max(...widths), 2 * LEAST_WIDTH), ...widths) + GAP;
  const table = { stacks: [], hands: Array.from({ length: players }, () => []), width, height: 0, made: 0 };
  follow(table, components);
  table.height += ROOM_TO_PLAY;
  return table;
}

/**
 * Takes away the pieces that the game no longer has, and lays out its new ones below the rest.
 * @param {FreeTable} table
 * @param {Component[]} components
 */
export function follow(table, components) {
  const all = components.map(copies);
  const wanted = new Set(all.flat().map(identity));
  const kept = (/** @type {Loose[]} */ pieces) => pieces.filter((piece) => wanted.has(identity(piece)));
  for (const stack of table.stacks) stack.pieces = kept(stack.pieces);
  table.stacks = table.stacks.filter((stack) => stack.pieces.length > 0);
  table.hands = table.hands.map(kept);
  const present = new Set(
    [...table.stacks.flatMap((stack) => stack.pieces), ...table.hands.flat()].map(identity),
  );
  const groups = all.flatMap((pieces, n) =>
    startingStacks(
      components[n],
      pieces.filter((piece) => !present.has(identity(piece))),
    ),
  );
  let [left, top] = [GAP, table.height + GAP];
  for (const pieces of groups) {
    const [width, height] = sizeOf(pieces[0]);
    if (left > GAP && left + width + GAP > table.width) [left, top] = [GAP, table.height + GAP / 2];
    const stack = add(table, pieces.reverse(), left + width / 2, top + height / 2);
    if (pieces[0].back) shuffle(stack);
    left += width + GAP;
    table.height = Math.max(table.height, top + height + GAP / 2);
    table.width = Math.max(table.width, left);
  }
}

/**
 * @param {Component} component
 * @param {Loose[]} pieces
 */
function startingStacks(component, pieces) {
  const isDeck =
    component.isHidden ||
    component.items.length > MOST_KINDS_APART ||
    component.items.every((item) => item.hasBack);
  const stackOf = (/** @type {Loose} */ piece) => {
    if (isBoard(piece) || isDie(piece)) return identity(piece);
    return isDeck ? sizeOf({ ...piece, back: true }).join() : piece.piece;
  };
  return [...Map.groupBy(pieces, stackOf).values()];
}

/**
 * @param {FreeTable} table
 * @param {Loose[]} pieces the top one last
 * @param {number} x
 * @param {number} y
 */
export function add(table, pieces, x, y, turn = 0) {
  table.made += 1;
  const stack = { key: table.made, pieces, x, y, turn };
  table.stacks.push(stack);
  return stack;
}

/**
 * Takes pieces off the top.
 * @param {FreeTable} table
 * @param {Stack} stack
 * @param {number} count
 */
export function take(table, stack, count) {
  const taken = stack.pieces.splice(-count);
  if (stack.pieces.length === 0) table.stacks = table.stacks.filter((other) => other !== stack);
  return taken;
}

/** @param {Stack} stack */
export function shuffle({ pieces }) {
  for (let last = pieces.length - 1; last > 0; last--) {
    const other = random(last + 1);
    [pieces[last], pieces[other]] = [pieces[other], pieces[last]];
  }
}

/** @param {Stack} stack */
export function flip({ pieces }) {
  for (const piece of pieces.reverse()) piece.back = !piece.back;
}

/** @param {Stack} stack */
export function turn(stack) {
  stack.turn = (stack.turn + (itemNamed(topOf(stack).piece)?.form.shape === "hex" ? 60 : 90)) % 360;
}

/** @param {Loose} die */
export function roll(die) {
  Object.assign(die, { panel: `${random(panelsOf(die).length) + 1}`, back: false });
}

/**
 * Lets go of a stack: onto a stack of its kind that lies there, or else onto the nearest cell of a board.
 * @param {FreeTable} table
 * @param {Stack} stack
 */
export function putDown(table, stack) {
  const top = topOf(stack);
  stack.x = Math.min(Math.max(stack.x, 0), table.width);
  stack.y = Math.min(Math.max(stack.y, 0), table.height);
  const others = table.stacks.filter((other) => other !== stack);
  table.stacks = [...others, stack];
  if (isBoard(top)) return joinEdges(stack, others);
  const cells = others.filter((other) => covers(other, stack)).flatMap(cellsOf);
  const away = (/** @type {{ x: number, y: number }} */ { x, y }) => Math.hypot(x - stack.x, y - stack.y);
  Object.assign(stack, cells.sort((a, b) => away(a) - away(b))[0]);
  const kind = (/** @type {Loose} */ piece) =>
    `${piece.piece.split("/")[0]} ${sizeOf({ ...piece, back: true })}`;
  const below = others.findLast(
    (other) => kind(topOf(other)) === kind(top) && away(other) < Math.min(...sizeOf(top)) / 3,
  );
  if (!below || isDie(top)) return stack;
  below.pieces.push(...take(table, stack, stack.pieces.length));
  return below;
}

/**
 * Has a board meet the edges of another that it nearly meets.
 * @param {Stack} board
 * @param {Stack[]} others
 */
function joinEdges(board, others) {
  for (const [n, axis] of /** @type {const} */ (["x", "y"]).entries()) {
    const places = others
      .filter((other) => isBoard(topOf(other)))
      .flatMap((other) => {
        const apart = (extent(other)[n] + extent(board)[n]) / 2;
        return [other[axis] - apart, other[axis], other[axis] + apart];
      });
    board[axis] = places.find((place) => Math.abs(place - board[axis]) <= GAP / 2) ?? board[axis];
  }
  return board;
}

/** @param {Stack} stack */
const extent = (stack) => (stack.turn % 180 === 90 ? sizeOf(topOf(stack)).reverse() : sizeOf(topOf(stack)));

/**
 * @param {Stack} board
 * @param {Stack} stack
 */
function covers(board, stack) {
  const [width, height] = extent(board);
  return Math.abs(stack.x - board.x) <= width / 2 && Math.abs(stack.y - board.y) <= height / 2;
}

/**
 * The centres of a board's cells on the table: its field `snap`, or else the squares between its seams.
 * @param {Stack} board
 */
function cellsOf(board) {
  const found = itemNamed(topOf(board).piece);
  if (!found || topOf(board).back) return [];
  const { width, height, seams } = found.form;
  const [columns, rows] = seams.map(middles);
  const listed = found.item.fields.snap;
  const points = Array.isArray(listed)
    ? listed.map((at) => [at?.x ?? at?.[0], at?.y ?? at?.[1]].map(Number))
    : columns.flatMap((x) => rows.map((y) => [x, y]));
  const placing = new DOMMatrix()
    .translate(board.x, board.y)
    .rotate(board.turn)
    .translate(-width / 2, -height / 2);
  return points
    .filter((point) => point.every(Number.isFinite))
    .map(([x, y]) => {
      const point = placing.transformPoint({ x, y });
      return { x: point.x, y: point.y };
    });
}

/**
 * The middles between lines, and as far beyond the outer ones.
 * @param {number[]} lines
 */
function middles(lines) {
  if (lines.length < 2) return [];
  const all = [2 * lines[0] - lines[1], ...lines, 2 * lines[lines.length - 1] - lines[lines.length - 2]];
  return all.slice(1).map((line, n) => (line + all[n]) / 2);
}
