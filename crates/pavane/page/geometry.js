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
function around(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** @type {(figure: Figure) => Box} The box around a figure, seen from straight above. */
export const boxOf = (figure) => around(figure.slices.flatMap((slice) => slice.outline.flat()));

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

/** @type {(puzzle: Puzzle, placed: Placed) => Cell[]} In the order of the pose's tiles. */
export function cellsOf(puzzle, placed) {
  // A board that wraps is a whole box, so its first cell is its least corner.
  const corner = puzzle.board.tiles[0].at;
  /** @type {(value: number, axis: number) => number} */
  const fold = (value, axis) => {
    const period = puzzle.periods[axis];
    return period === 0 ? value : value - period * Math.floor((value - corner[axis]) / period);
  };
  return unfoldedCellsOf(puzzle, placed).map(([x, y, z]) => [fold(x, 0), fold(y, 1), fold(z, 2)]);
}

/**
 * A piece, moved so that each stretch of it between the seams of a board that wraps is on the board.
 * @type {(puzzle: Puzzle, placed: Placed) => Placed[]}
 */
export function lapsOf(puzzle, placed) {
  const { tiles } = poseOf(puzzle, placed);
  /** @type {(cell: Cell, tile: number) => Cell} */
  const stepTo = ([x, y, z], tile) => [x - tiles[tile].at[0], y - tiles[tile].at[1], z - tiles[tile].at[2]];
  const steps = cellsOf(puzzle, placed).map(stepTo);
  return [...new Map(steps.map((at) => [String(at), { ...placed, at }])).values()];
}
