// Drawing the pieces of an assembly apart, each as it lies, until none cuts through another.

import { centresOf } from "./assembly.js";
import { boundsOf, meanOf, moved } from "./solid.js";

/** @import {Body} from "./assembly.js" */
/** @import {Spot} from "./solid.js" */
/** @import {Puzzle} from "./types.js" */

/** A piece first goes this many times its distance from the middle further out. */
const SPREAD = 1.6;
/** In cells: between the centres of two pieces' blocks along some axis, and of each further push outwards. */
const CLEARANCE = 1.5;
const PUSH = 0.5;
/** In radians. Its multiples point every way, and never twice in the same. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** @type {(a: Spot[], b: Spot[]) => boolean} Of two boxes, each its least and its greatest corner. */
const areClear = (a, b) =>
  [0, 1, 2].some((axis) => Math.max(a[0][axis] - b[1][axis], b[0][axis] - a[1][axis]) >= CLEARANCE);

/** @type {(offset: Spot, index: number) => Spot} Of length 1. Pieces at the very middle go their own ways. */
function directionOf(offset, index) {
  const length = Math.hypot(...offset);
  if (length > 1e-6) return moved([0, 0, 0], offset, 1 / length);
  return [Math.cos(index * GOLDEN_ANGLE), Math.sin(index * GOLDEN_ANGLE), 0];
}

/**
 * The innermost piece settles first, and each of the others goes on outwards until its box is clear of theirs.
 * @type {(puzzle: Puzzle, bodies: Body[]) => Body[]}
 */
export function spread(puzzle, bodies) {
  const middle = meanOf(centresOf(puzzle, bodies));
  const measured = bodies.map((body) => {
    const centres = centresOf(puzzle, [body]);
    return { body, box: boundsOf(centres), offset: moved(meanOf(centres), middle, -1) };
  });
  const innermostFirst = measured.toSorted((a, b) => Math.hypot(...a.offset) - Math.hypot(...b.offset));
  /** @type {Spot[][]} */
  const settled = [];
  return innermostFirst.map(({ body, box, offset }, index) => {
    const direction = directionOf(offset, index);
    const boxAt = (/** @type {number} */ way) => box.map((corner) => moved(corner, direction, way));
    const isClear = (/** @type {Spot[]} */ own) => settled.every((other) => areClear(own, other));
    let way = SPREAD * Math.hypot(...offset);
    while (!isClear(boxAt(way))) way += PUSH;
    settled.push(boxAt(way));
    return { ...body, shift: moved(body.shift, direction, way) };
  });
}
