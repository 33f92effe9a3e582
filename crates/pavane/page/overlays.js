// What lies over the board's cells: the marks that the message speaks of, and the heat map.

import { cellPath, inscription, roomOn } from "./art.js";
import { svg, transform } from "./dom.js";
import { cellsOf, centreOf, plus, poseOf, shiftOf, stepBetween } from "./geometry.js";
import { percentOf } from "./words.js";

/** @import {Warmth} from "./heat.js" */
/** @import {Layout} from "./layout.js" */
/** @import {Notice} from "./notice.js" */
/** @import {Cell, Placed, Puzzle, Tile} from "./types.js" */

/** The strength of the coolest cell that a piece can cover, so that it shows against those that it cannot. */
const LEAST_HEAT = 0.14;
/** In cells: how far below the middle a percentage stands, where a label has that. */
const BELOW_LABEL = 0.33;
/** In pixels: the least cell that has room for both. */
const ROOMY_CELL = 32;
/** The size of a percentage's type, in cells. */
const TYPE_SIZE = { alone: 0.26, belowLabel: 0.2 };

/**
 * Off the board, only a piece has the tiles of the marked cells.
 * @param {Puzzle} puzzle @param {Layout} layout @param {Notice} notice @param {Placed | null} lastTarget
 */
export function drawMarks(puzzle, { layers, unit }, { cells = [], tone = "plain" }, lastTarget) {
  const marked = new Set(cells.map(String));
  /** @type {(tile: Tile, cell: Cell) => SVGElement[]} */
  const mark = (tile, cell) => {
    const layer = layers.get(cell[2]);
    if (!layer || !marked.delete(String(cell))) return [];
    const place = transform(plus(layer.origin, shiftOf(puzzle, stepBetween(tile.at, cell)), unit), unit);
    const d = cellPath(puzzle, tile);
    return [svg("path", { class: "mark", d, transform: place, "data-mark": String(cell), "data-tone": tone })];
  };
  const onBoard = marked.size === 0 ? [] : puzzle.board.tiles.flatMap((tile) => mark(tile, tile.at));
  if (!lastTarget || marked.size === 0) return onBoard;
  const under = cellsOf(puzzle, lastTarget);
  return [...onBoard, ...poseOf(puzzle, lastTarget).tiles.flatMap((tile, index) => mark(tile, under[index]))];
}

/** @type {(tile: Tile, chance: number, unit: number, isLabelled: boolean) => SVGElement[]} */
function percentage(tile, chance, unit, isLabelled) {
  const room = roomOn(tile);
  if (!isLabelled) return inscription(percentOf(chance), "percent", centreOf(tile), unit, room, TYPE_SIZE.alone);
  if (unit * room < ROOMY_CELL) return [];
  const below = plus(centreOf(tile), [0, BELOW_LABEL * room]);
  return inscription(percentOf(chance), "percent", below, unit, room, TYPE_SIZE.belowLabel);
}

/**
 * The likeliest cell has the full colour, however small its chance. The percentages give the scale.
 * @type {(puzzle: Puzzle, layout: Layout, warmths: Warmth[]) => SVGElement[]}
 */
export function drawHeat(puzzle, { layers, unit }, warmths) {
  const most = Math.max(...warmths.map(({ chance }) => chance));
  const labelled = new Set(puzzle.board.tiles.filter((_, index) => puzzle.markings[index].label !== null));
  return warmths.map(({ tile, chance }) => {
    const strength = LEAST_HEAT + ((1 - LEAST_HEAT) * chance) / most;
    const glow = svg("path", { class: "glow", d: cellPath(puzzle, tile), "fill-opacity": strength });
    const figure = percentage(tile, chance, unit, labelled.has(tile));
    const place = transform(layers.get(tile.at[2])?.origin ?? [0, 0], unit);
    return svg("g", { transform: place, "data-heat": String(tile.at) }, glow, ...figure);
  });
}
