// Points, boxes, and snapping to the lattice. No rule of the puzzle lives here.

/** @import {Box, Cell, Figure, Placed, Point, Puzzle, Tile} from "./types.js" */

/** @type {Point} How far a layer of cubes is drawn from the one before it. */
export const DEPTH = [0.36, -0.36];

/** @type {(a: Point, b: Point, times?: number) => Point} */
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => plus(a, b, -1);

/** @type {(a: Point, factor: number) => Point} */
export const scaled = (a, factor) => plus([0, 0], a, factor);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(box: Box) => Point} */
export const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];

/** @type {(point: Point, box: Box) => Point} The nearest point of the box. */
export const within = ([x, y], box) => [clamp(x, box.x, box.x + box.width), clamp(y, box.y, box.y + box.height)];

/** @type {(tile: Tile) => Point} */
export const centreOf = ({ corners }) => scaled(corners.reduce((sum, corner) => plus(sum, corner)), 1 / corners.length);

/**
 * @template T
 * @param {T[]} candidates At least one.
 * @param {(candidate: T) => number} cost
 */
export function cheapest(candidates, cost) {
  return candidates.reduce((best, candidate) => (cost(candidate) < cost(best) - 1e-9 ? candidate : best));
}

/** @type {(points: Point[]) => Box} */
function around(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** @type {(figure: Figure) => Box} The box around a figure, seen from straight above. */
export const boxOf = (figure) => around(figure.slices.flatMap((slice) => slice.outline.flat()));

/** @type {(figure: Figure, solid: boolean) => Box} The box around a loose piece, with its depth. */
export function looseBoxOf(figure, solid) {
  const faces = solid ? [0, 1] : [0];
  const corners = figure.slices.flatMap(({ layer, outline }) =>
    outline.flat().flatMap((corner) => faces.map((face) => plus(corner, DEPTH, layer + face))),
  );
  return around(corners);
}

/** @type {(tiles: Tile[]) => Tile} The tile nearest to the middle of some. */
export function middleTile(tiles) {
  const centre = middle(around(tiles.map(centreOf)));
  return cheapest(tiles, (tile) => distance(centreOf(tile), centre));
}

/**
 * The move of the lattice that is nearest to a free one.
 * @type {(puzzle: Puzzle, shift: Point, layer: number) => Cell}
 */
export function snap({ steps: [along, down] }, [x, y], layer) {
  // The nudge settles exact halves the same way whatever the rounding errors.
  const rows = Math.round(y / down.point[1] + 1e-6);
  const columns = Math.round((x - rows * down.point[0]) / along.point[0] + 1e-6);
  return [columns * along.cell[0] + rows * down.cell[0], rows, layer];
}

/** @type {(puzzle: Puzzle, at: Cell) => Point} The inverse of `snap`. */
export function shiftOf({ steps: [along, down] }, [x, rows]) {
  return plus(scaled(down.point, rows), along.point, (x - rows * down.cell[0]) / along.cell[0]);
}

/** @type {(puzzle: Puzzle, of: {piece: number, pose: number}) => import("./types.js").Pose} */
export const poseOf = (puzzle, { piece, pose }) => puzzle.pieces[piece].poses[pose];

/** @type {(puzzle: Puzzle, placed: Placed) => Cell[]} */
export function cellsOf(puzzle, placed) {
  const [x, y, z] = placed.at;
  return poseOf(puzzle, placed).tiles.map(({ at }) => [at[0] + x, at[1] + y, at[2] + z]);
}
