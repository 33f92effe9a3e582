// Solid pieces from any side. In space x runs east, y south and z up, so that a layer's picture is a map of it.

import { svg } from "./dom.js";
import { RISE, centreOf, cheapest, distance, minus, plus, sharpPath, storeyOf } from "./geometry.js";

/** @import {Figure, Point, Puzzle, Tile} from "./types.js" */

/** @typedef {[number, number, number]} Spot */
/** @typedef {{project: (spot: Spot) => Point, towards: Spot}} Camera `towards` points at the eye. */
/** @typedef {{normal: Spot, corners: Spot[], rims: Spot[][]}} Face Its rims are the edges where the surface bends. */
/**
 * A cell with those of its faces that are outside, or a ball with the centres of those that it touches.
 * @typedef {{tile: Tile, centre: Spot} & ({faces: Face[]} | {rods: Spot[]})} Block
 */

/** In cells. It is less than a half, so that the rods between a piece's balls show. */
export const BALL_RADIUS = 0.44;

/** @type {(a: Spot, b: Spot, times?: number) => Spot} */
export const moved = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @type {(a: Spot, b: Spot) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(spots: Spot[]) => Spot} */
export const meanOf = (spots) => spots.reduce((sum, spot) => moved(sum, spot, 1 / spots.length), [0, 0, 0]);

/** @type {(spots: Spot[]) => Spot[]} The least and the greatest corner of the box around them. */
export function boundsOf(spots) {
  return [Math.min, Math.max].map((end) => {
    const along = (/** @type {number} */ axis) => end(...spots.map((spot) => spot[axis]));
    return [along(0), along(1), along(2)];
  });
}

/** @type {Camera} From above and a little aside, so that the top of each layer keeps its shape. */
export const FROM_ABOVE = { project: ([x, y, z]) => plus([x, y], RISE, z), towards: [-RISE[0], -RISE[1], 1] };

/** @type {(bearing: number, elevation: number) => Camera} With both 0, the eye is due south and level. */
export function orbiting(bearing, elevation) {
  const sin = Math.sin(bearing);
  const cos = Math.cos(bearing);
  const up = Math.sin(elevation);
  const out = Math.cos(elevation);
  return {
    project: ([x, y, z]) => [x * cos - y * sin, (x * sin + y * cos) * up - z * out],
    towards: [sin * out, cos * out, up],
  };
}

/** @type {<T>(loop: T[]) => T[][]} */
export const edgesOf = (loop) => loop.map((from, index) => [from, loop[(index + 1) % loop.length]]);

/** @type {(spots: Spot[]) => string} Their middle, free of rounding errors. */
const keyOf = (spots) => String(meanOf(spots).map((value) => Math.round(value * 97)));

/** @type {(keys: string[]) => (key: string) => boolean} */
function occursOnce(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) === 1;
}

/** @type {(tile: Tile) => Omit<Face, "rims">[]} Layer z lies between the heights z - 1 and z. */
function facesOf({ at: [, , top], corners }) {
  /** @type {(point: Point, height: number) => Spot} */
  const at = (point, height) => [...point, height];
  const sides = edgesOf(corners).map(([from, to]) => {
    const [x, y] = minus(to, from);
    const length = distance(from, to);
    const normal = at([y / length, -x / length], 0);
    return { normal, corners: [at(from, top), at(to, top), at(to, top - 1), at(from, top - 1)] };
  });
  const end = (/** @type {number} */ height) => corners.map((corner) => at(corner, height));
  return [...sides, { normal: [0, 0, -1], corners: end(top - 1) }, { normal: [0, 0, 1], corners: end(top) }];
}

/** @type {(tiles: Tile[]) => Block[]} */
function prismsOf(tiles) {
  const cells = tiles.map(facesOf);
  const isOutside = occursOnce(cells.flat().map(({ corners }) => keyOf(corners)));
  const outside = cells.map((faces) => faces.filter(({ corners }) => isOutside(keyOf(corners))));
  /** @type {(normal: Spot, edge: Spot[]) => string} */
  const edgeKey = (normal, edge) => `${keyOf([normal])} ${keyOf(edge)}`;
  const edges = outside.flat().flatMap(({ normal, corners }) => edgesOf(corners).map((edge) => edgeKey(normal, edge)));
  const isRim = occursOnce(edges);
  return tiles.map((tile, index) => ({
    tile,
    centre: [...centreOf(tile), tile.at[2] - 0.5],
    faces: outside[index].map((face) => ({
      ...face,
      rims: edgesOf(face.corners).filter((edge) => isRim(edgeKey(face.normal, edge))),
    })),
  }));
}

/** @type {(tiles: Tile[], storey: number) => Block[]} */
function ballsOf(tiles, storey) {
  const centres = tiles.map((tile) => /** @type {Spot} */ ([...centreOf(tile), tile.at[2] * storey]));
  /** @type {(a: Spot, b: Spot) => boolean} */
  const touch = (a, b) => Math.abs(Math.hypot(...moved(a, b, -1)) - 1) < 1e-6;
  const rodsFrom = (/** @type {Spot} */ centre) => centres.filter((other) => touch(centre, other));
  return centres.map((centre, index) => ({ tile: tiles[index], centre, rods: rodsFrom(centre) }));
}

/** @type {WeakMap<Tile[], Block[]>} */
const known = new WeakMap();

/** @type {(puzzle: Puzzle, figure: Pick<Figure, "tiles">) => Block[]} */
export function blocksOf(puzzle, { tiles }) {
  const blocks = known.get(tiles) ?? (puzzle.balls ? ballsOf(tiles, storeyOf(puzzle)) : prismsOf(tiles));
  known.set(tiles, blocks);
  return blocks;
}

/** @type {(normal: Spot) => number} The share of black in a face: none on top, and different on sides that meet. */
const darknessOf = ([x, y, z]) => (z > 0 ? 0 : z < 0 ? 0.42 : 0.24 + 0.08 * (x * x - y * y) + 0.03 * x);

/** @type {(faces: Face[], camera: Camera) => Face[]} */
const facing = (faces, { towards }) => faces.filter(({ normal }) => dot(normal, towards) > 1e-6);

/** @type {(block: Block, camera: Camera) => Point | null} The middle of the side that shows best, if any shows. */
export function frontOf(block, camera) {
  if ("rods" in block) return camera.project(block.centre);
  const faces = facing(block.faces, camera);
  const front = faces.length > 0 && cheapest(faces, ({ normal }) => -dot(normal, camera.towards));
  return front ? camera.project(meanOf(front.corners)) : null;
}

/** @type {(centre: Spot, rods: Spot[], camera: Camera) => SVGElement[]} With the rods that go away from the eye. */
function drawBall(centre, rods, { project, towards }) {
  const away = rods.filter((other) => dot(moved(other, centre, -1), towards) <= 0);
  // A rod ends where it enters the farther ball.
  const lines = away.map((other) => [centre, moved(other, moved(centre, other, -1), BALL_RADIUS)].map(project));
  const [cx, cy] = project(centre);
  const discs = ["ball", "gloss"].map((kind) => svg("circle", { class: kind, cx, cy, r: BALL_RADIUS }));
  return [svg("path", { class: "rod", d: sharpPath(lines) }), ...discs];
}

/**
 * Blocks hide each other rightly if those with the least `dot(centre, towards)` are drawn first.
 * @type {(block: Block, camera: Camera) => SVGElement}
 */
export function drawBlock(block, camera) {
  const attributes = { class: "solid", "data-slice": block.tile.at[2] };
  if ("rods" in block) return svg("g", attributes, ...drawBall(block.centre, block.rods, camera));
  const faces = facing(block.faces, camera);
  const sides = faces.map(({ normal, corners }) => {
    const side = svg("path", { class: "face", d: sharpPath([corners.map(camera.project)]) });
    side.style.setProperty("--shade", `${Math.round(100 * darknessOf(normal))}%`);
    return side;
  });
  const rims = sharpPath(faces.flatMap((face) => face.rims.map((edge) => edge.map(camera.project))));
  return svg("g", attributes, ...sides, svg("path", { class: "rim", d: rims }));
}
