// Points, boxes, and snapping to the lattice. No rule of the puzzle lives here.

/** @import {Box, Cell, Figure, Placed, Point, Puzzle, Tile} from "./types.js" */

/** @type {Point} How far a point of a loose piece is drawn from the one a cell below it. */
export const RISE = [0.3, -0.36];

/** @type {(loops: Point[][]) => string} */
export const sharpPath = (loops) => loops.map((loop) => `M${loop.join("L")}Z`).join("");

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
export function boxAround(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** @type {(figure: Figure) => Box} The box around a figure, seen from straight above. */
export const boxOf = (figure) => boxAround(figure.slices.flatMap((slice) => slice.outline.flat()));

/** @type {(puzzle: Puzzle) => number} The height of a layer, in cells. Balls sink into the hollows below them. */
export const storeyOf = ({ balls }) => (balls ? Math.SQRT1_2 : 1);

/** @type {(puzzle: Puzzle, layers: number) => Point} How far up so many layers of a loose piece are drawn. */
export const riseOf = (puzzle, layers) => scaled(RISE, layers * storeyOf(puzzle));

/** @type {(puzzle: Puzzle, figure: Figure) => Box} The box around a loose piece, with its height. */
export function looseBoxOf(puzzle, figure) {
  const faces = puzzle.solid && !puzzle.balls ? [0, -1] : [0];
  const corners = figure.slices.flatMap(({ layer, outline }) =>
    outline.flat().flatMap((corner) => faces.map((face) => plus(corner, riseOf(puzzle, layer + face)))),
  );
  return boxAround(corners);
}

/** @type {(tiles: Tile[]) => Tile} The tile nearest to the middle of some. */
export function middleTile(tiles) {
  const centre = middle(boxAround(tiles.map(centreOf)));
  return cheapest(tiles, (tile) => distance(centreOf(tile), centre));
}

/**
 * The move of the lattice that is nearest to a free one.
 * @type {(puzzle: Puzzle, shift: Point, layer: number) => Cell}
 */
export function snap({ steps: [along, down], ascent }, shift, layer) {
  const [x, y] = plus(shift, ascent.point, -layer);
  // The nudge settles exact halves the same way whatever the rounding errors.
  const rows = Math.round(y / down.point[1] + 1e-6);
  const columns = Math.round((x - rows * down.point[0]) / along.point[0] + 1e-6);
  return [columns * along.cell[0] + rows * down.cell[0] + layer * ascent.cell[0], rows, layer];
}

/** @type {(puzzle: Puzzle, at: Cell) => Point} The inverse of `snap`. */
export function shiftOf({ steps: [along, down], ascent }, [x, rows, layer]) {
  const columns = (x - rows * down.cell[0] - layer * ascent.cell[0]) / along.cell[0];
  return plus(plus(scaled(down.point, rows), along.point, columns), ascent.point, layer);
}

/** @type {(puzzle: Puzzle, of: {piece: number, pose: number}) => import("./types.js").Pose} */
export const poseOf = (puzzle, { piece, pose }) => puzzle.pieces[piece].poses[pose];

/** @type {(puzzle: Puzzle, placed: Placed) => Cell[]} They go on past the edge of a board that wraps. */
export function unfoldedCellsOf(puzzle, placed) {
  const [x, y, z] = placed.at;
  return poseOf(puzzle, placed).tiles.map(({ at }) => [at[0] + x, at[1] + y, at[2] + z]);
}

/**
 * Along one axis, the place on the board that a coordinate comes round to. A board that wraps is a whole box,
 * so its first cell is its least corner.
 * @type {(puzzle: Puzzle, value: number, axis: number) => number}
 */
export function fold({ periods, board }, value, axis) {
  const period = periods[axis];
  return period === 0 ? value : value - period * Math.floor((value - board.tiles[0].at[axis]) / period);
}

/** @type {(puzzle: Puzzle, placed: Placed) => Cell[]} In the order of the pose's tiles. */
export const cellsOf = (puzzle, placed) =>
  unfoldedCellsOf(puzzle, placed).map(([x, y, z]) => [fold(puzzle, x, 0), fold(puzzle, y, 1), fold(puzzle, z, 2)]);

/** @type {(puzzle: Puzzle, pieces: Placed[]) => Set<string>} The cells under some pieces, as text. */
export const coveredBy = (puzzle, pieces) => new Set(pieces.flatMap((placed) => cellsOf(puzzle, placed)).map(String));

/** @type {(from: Cell, to: Cell) => Cell} */
export const stepBetween = (from, to) => [to[0] - from[0], to[1] - from[1], to[2] - from[2]];

/**
 * Each stretch of a piece between the seams of a board that wraps: its tiles, and the step that puts them on the board.
 * @type {(puzzle: Puzzle, placed: Placed) => {tiles: Tile[], at: Cell}[]}
 */
export function lapsOf(puzzle, placed) {
  const { tiles } = poseOf(puzzle, placed);
  const steps = cellsOf(puzzle, placed).map((cell, index) => stepBetween(tiles[index].at, cell));
  const distinct = [...new Map(steps.map((at) => [String(at), at])).values()];
  // The pose's own list keeps what was worked out for it.
  if (distinct.length === 1) return [{ tiles, at: distinct[0] }];
  return distinct.map((at) => ({ tiles: tiles.filter((_, index) => String(steps[index]) === String(at)), at }));
}
