// The colours of cells. They have only letters or numbers, so each is given a shade that differs from the others'.

import { svg } from "./dom.js";

/** @import {Point, Puzzle, Tile} from "./types.js" */

/** The first two are dark and light, as on a chessboard. */
const SHADES = ["#2b303a", "#ffffff", "#ff9c94", "#8fd0ff", "#ffe27a", "#9fe3b4", "#d9b3ff", "#ffc285"];
/** The radius of a badge: in cells, unless that is too few pixels, and at the most. */
const RADIUS = 0.17;
const LEAST_PIXELS = 6;
const MOST_RADIUS = 0.26;

/** @type {WeakMap<Puzzle, number[]>} */
const known = new WeakMap();

/** @type {(puzzle: Puzzle, tile: Tile) => string} */
export function shadeOf(puzzle, { colour }) {
  let colours = known.get(puzzle);
  if (!colours) {
    const tiles = [puzzle.board, ...puzzle.pieces.flatMap(({ poses }) => poses)].flatMap((figure) => figure.tiles);
    colours = [...new Set(tiles.map((tile) => tile.colour))].filter(Boolean).sort((a, b) => a - b);
    known.set(puzzle, colours);
  }
  return SHADES[colours.indexOf(colour) % SHADES.length];
}

/** @type {(puzzle: Puzzle, tile: Tile, centre: Point, unit: number) => SVGElement[]} `unit` is the pixels in a cell. */
export function badge(puzzle, tile, centre, unit) {
  if (tile.colour === 0) return [];
  const fill = shadeOf(puzzle, tile);
  const radius = Math.min(MOST_RADIUS, Math.max(RADIUS, LEAST_PIXELS / unit));
  const ink = fill === SHADES[0] ? SHADES[1] : SHADES[0];
  const text = svg("text", { "font-size": 16, fill: ink }, tile.letter ?? String(tile.colour));
  const place = `translate(${centre}) scale(${radius / 11})`;
  return [svg("g", { class: "badge", transform: place }, svg("circle", { r: 11, fill, stroke: ink }), text)];
}
