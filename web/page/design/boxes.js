// Boxes and the matrices that move them. A matrix is SVG's six numbers.

/** @typedef {[x: number, y: number]} Point */

/**
 * The upright box round a box that has been through a matrix.
 * @param {DOMMatrixReadOnly} matrix
 * @param {Area} area
 * @returns {Area}
 */
export function mapped(matrix, [x, y, width, height]) {
  const corners = [x, x + width].flatMap((x) => [y, y + height].map((y) => matrix.transformPoint({ x, y })));
  return around(corners.map(({ x, y }) => [x, y, 0, 0]));
}

/**
 * @param {Area[]} areas
 * @returns {Area}
 */
export function around(areas) {
  const [left, top] = [0, 1].map((axis) => Math.min(...areas.map((area) => area[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...areas.map((area) => area[axis] + area[axis + 2])));
  return [left, top, right - left, bottom - top];
}

/**
 * @param {Area} area
 * @param {Point} point
 * @param {number} slack
 */
export function holds(area, point, slack) {
  return [0, 1].every(
    (axis) => point[axis] >= area[axis] - slack && point[axis] <= area[axis] + area[axis + 2] + slack,
  );
}

/**
 * The motion that takes one box to another.
 * @param {Area} from
 * @param {Area} to
 */
export function motion(from, to) {
  const scale = (/** @type {number} */ side) => (from[side] > 0 ? to[side] / from[side] : 1);
  return new DOMMatrix().translate(to[0], to[1]).scale(scale(2), scale(3)).translate(-from[0], -from[1]);
}

/**
 * A box's start, middle and end along an axis.
 * @param {Area} area
 * @param {number} axis
 */
export function stops(area, axis) {
  return [0, 0.5, 1].map((share) => area[axis] + share * area[axis + 2]);
}

/**
 * The least shift that puts one of some positions on one of some lines.
 * @param {number[]} positions
 * @param {number[]} lines
 * @param {number} reach
 */
export function snap(positions, lines, reach) {
  /** @type {{ shift: number, line: number | null }} */
  let best = { shift: 0, line: null };
  for (const position of positions) {
    for (const line of lines) {
      const shift = line - position;
      if (Math.abs(shift) < (best.line === null ? reach : Math.abs(best.shift))) best = { shift, line };
    }
  }
  return best;
}
