// The picture of some solid pieces, each where it lies or moved from there, over a compass.

import { dress, inscription } from "./art.js";
import { badge } from "./colours.js";
import { svg } from "./dom.js";
import { cheapest, coveredBy, distance, lapsOf, scaled, sharpPath, shiftOf, storeyOf } from "./geometry.js";
import { blocksOf, boundsOf, dot, drawBlock, frontOf, meanOf, moved } from "./solid.js";

/** @import {Camera, Spot} from "./solid.js" */
/** @import {Cell, Figure, Placed, Point, Puzzle} from "./types.js" */

/**
 * @typedef {object} Part
 * @property {Placed} placed
 * @property {Spot} away How far it is from its place.
 * @property {"still" | "sliding" | "clear"} kind
 * @property {string} [nameInStep] What a step calls it. It then shows that, and no badges to hide the moving piece.
 */
/** @typedef {{figure: Pick<Figure, "tiles">, shift: Spot, part?: Part}} Body With no part, it is empty space. */

/** In cells: from a block's centre to its farthest corner. */
const BLOCK_RADIUS = 0.9;
/** In pixels, for the compass's letters. */
const MARGIN = 16;
/** In cells: how wide a name may be. Within its block, a copy's number could not be read on a phone. */
const NAME_ROOM = 1.5;
const COMPASS = ["E", "S", "W", "N"];
const RING_POINTS = 48;

/** @type {(puzzle: Puzzle, step: Cell) => Spot} */
export const spotOf = (puzzle, step) => [...shiftOf(puzzle, step), step[2] * storeyOf(puzzle)];

/** @type {(puzzle: Puzzle, part: Part) => Body[]} One for each stretch of it between seams. */
export const bodiesOf = (puzzle, part) =>
  lapsOf(puzzle, part.placed).map(({ tiles, at }) => ({
    figure: { tiles },
    shift: moved(spotOf(puzzle, at), part.away),
    part,
  }));

/** @type {(puzzle: Puzzle, parts: Part[]) => Body} The cells that have yet to be filled. */
export function spaceLeft(puzzle, parts) {
  const taken = coveredBy(puzzle, parts.map(({ placed }) => placed));
  const isLeft = (/** @type {Cell} */ at, /** @type {number} */ index) =>
    !taken.has(String(at)) && (puzzle.packs || puzzle.markings[index].kind !== "optional");
  return { figure: { tiles: puzzle.board.tiles.filter(({ at }, index) => isLeft(at, index)) }, shift: [0, 0, 0] };
}

/** @type {(puzzle: Puzzle, bodies: Body[]) => Spot[]} */
export const centresOf = (puzzle, bodies) =>
  bodies.flatMap(({ figure, shift }) => blocksOf(puzzle, figure).map(({ centre }) => moved(centre, shift)));

/** A ball around some spots, and the ring on the floor under them. @param {Spot[]} spots */
function extentOf(spots) {
  const ends = boundsOf(spots);
  const centre = meanOf(ends);
  const ring = BLOCK_RADIUS + Math.max(...spots.map(([x, y]) => distance([x, y], [centre[0], centre[1]])));
  const floor = ends[0][2] - 0.5 - centre[2];
  return { centre, ring, floor, radius: Math.hypot(ring, floor) };
}

/** @type {(ring: number, floor: number, camera: Camera, unit: number) => SVGElement[]} */
function compass(ring, floor, { project }, unit) {
  /** @type {(turns: number, radius: number) => Point} */
  const at = (turns, radius) =>
    project([Math.cos(2 * Math.PI * turns) * radius, Math.sin(2 * Math.PI * turns) * radius, floor]);
  const loop = Array.from({ length: RING_POINTS }, (_, index) => at(index / RING_POINTS, ring));
  const letters = COMPASS.map((letter, index) => {
    const place = at(index / COMPASS.length, ring + (0.6 * MARGIN) / unit);
    return svg("text", { class: "caption", transform: `translate(${place}) scale(${1 / unit})` }, letter);
  });
  return [svg("path", { class: "floor", d: sharpPath([loop]) }), ...letters];
}

/**
 * Fills a box, at a scale that is the same from every side.
 * @param {Puzzle} puzzle @param {Body[]} bodies @param {Camera} camera @param {Point} size In pixels.
 */
export function drawAssembly(puzzle, bodies, camera, size) {
  const { centre, ring, floor, radius } = extentOf(centresOf(puzzle, bodies));
  const unit = Math.max(1, Math.min(size[0] / 2 - MARGIN, size[1] / 2 - MARGIN / 2) / radius);
  const drawn = bodies.flatMap(({ figure, shift, part }) => {
    const offset = moved(shift, centre, -1);
    /** @type {Camera} */
    const own = { ...camera, project: (spot) => camera.project(moved(spot, offset)) };
    const seen = blocksOf(puzzle, figure).flatMap((block) => {
      const front = frontOf(block, own);
      const depth = dot(moved(block.centre, offset), camera.towards);
      return front ? [{ block, front, depth, element: drawBlock(block, own) }] : [];
    });
    const nearest = seen.length > 0 && cheapest(seen, ({ depth }) => -depth).block;
    for (const { block, front, element } of seen) {
      if (!part) {
        element.classList.add("space");
        continue;
      }
      const hasBadge = block.tile.colour !== 0 && part.nameInStep === undefined;
      const name = part.nameInStep ?? puzzle.pieces[part.placed.piece].name;
      if (hasBadge) element.append(...badge(puzzle, block.tile, front, unit));
      else if (block === nearest) element.append(...inscription(name, "name", front, unit, NAME_ROOM));
      dress(element, puzzle, part.placed, part.kind);
    }
    return seen;
  });
  const farFirst = drawn.sort((a, b) => a.depth - b.depth).map(({ element }) => element);
  const place = `translate(${scaled(size, 0.5)}) scale(${unit})`;
  return svg("g", { transform: place }, ...compass(ring, floor, camera, unit), ...farFirst);
}
