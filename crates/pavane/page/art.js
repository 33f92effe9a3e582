// Pictures of the board and of pieces, in units of one cell.

import { badge, shadeOf } from "./colours.js";
import { svg } from "./dom.js";
import { boxOf, centreOf, distance, middleTile, minus, plus, riseOf, scaled, sharpPath } from "./geometry.js";
import { BALL_RADIUS, FROM_ABOVE, blocksOf, dot, drawBlock, edgesOf } from "./solid.js";

/** @import {Spot} from "./solid.js" */
/** @import {Figure, Piece, Point, Puzzle, Slice, Tile} from "./types.js" */

/** The size of type in cells: as a rule, and when its letters are as high as a cell. */
const TYPE_SIZE = 0.38;
const LARGEST_TYPE = 1.3;
/** The least that can be read, in pixels. */
const SMALLEST_TYPE = 10;
/** Of a letter, against the size of its type. */
export const LETTER_WIDTH = 0.64;
const MOST_LETTERS = 10;

/**
 * Loops drawn a little inside their edges, with round corners. The inside is on the right of each edge.
 * @type {(loops: Point[][], inset: number, radius: number) => string}
 */
function softPath(loops, inset, radius) {
  /** @type {(from: Point, to: Point) => Point} */
  const heading = (from, to) => scaled(minus(to, from), 1 / distance(from, to));
  /** @type {(corner: Point, index: number, loop: Point[]) => string} */
  const bend = (corner, index, loop) => {
    const into = heading(loop[(index + loop.length - 1) % loop.length], corner);
    const out = heading(corner, loop[(index + 1) % loop.length]);
    const [x, y] = plus(into, out);
    const tip = plus(corner, [-y, x], inset / (1 + into[0] * out[0] + into[1] * out[1]));
    return `${index ? "L" : "M"}${plus(tip, into, -radius)}Q${tip} ${plus(tip, out, radius)}`;
  };
  return loops.map((loop) => `${loop.map(bend).join("")}Z`).join("");
}

/** @type {(figure: Figure, layer: number) => Tile[]} */
const tilesIn = (figure, layer) => figure.tiles.filter((tile) => tile.at[2] === layer);

/** @type {(text: string, most: number) => string} */
function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** @type {(piece: Piece, used: number) => string} How many more copies are needed, and how many allowed. */
function amountOf({ least, most }, used) {
  const needed = Math.max(0, least - used);
  if (most === null) return needed > 0 ? `${needed} or more` : "× ∞";
  if (most === used || (least === 1 && most === 1)) return "";
  if (needed === 0) return `up to ${most - used}`;
  return least < most ? `${needed} to ${most - used}` : `× ${needed}`;
}

/** @type {(piece: Piece, used: number, isInscribed: boolean) => string} The line under a piece in the tray. */
export function captionOf(piece, used, isInscribed) {
  const name = isInscribed || [...piece.name].length === 1 ? "" : shortened(piece.name, MOST_LETTERS);
  return [name, amountOf(piece, used)].filter(Boolean).join(": ");
}

/**
 * Text on a cell, or nothing if it could not be read there.
 * @param {string} text @param {string} kind @param {Point} centre
 * @param {number} unit The pixels in a cell.
 * @param {number} room How many cells wide it may be.
 * @param {number} usual The size of its type in cells, if that fits and can be read.
 * @returns {SVGElement[]}
 */
export function inscription(text, kind, centre, unit, room, usual = TYPE_SIZE) {
  const shown = shortened(text, MOST_LETTERS);
  const fitting = (/** @type {number} */ width) => width / LETTER_WIDTH / [...shown].length;
  const size = Math.max(Math.min(usual, fitting(0.7)) * Math.min(room, 1), SMALLEST_TYPE / unit);
  if (size > Math.min(LARGEST_TYPE, fitting(room))) return [];
  // Browsers set very small type badly, or enlarge it, so it is set large and scaled down.
  return [svg("text", { class: kind, transform: `translate(${centre}) scale(${size / 16})`, "font-size": 16 }, shown)];
}

/** @type {(tile: Tile) => number} How many cells wide a text on it may be. */
export const roomOn = (tile) => (tile.corners.length === 3 ? 0.75 : 1);

/** Clear of a name. @param {Puzzle} puzzle @param {Tile} tile @param {number} unit @param {Point} shift */
const cornerBadge = (puzzle, tile, unit, shift = [0, 0]) =>
  badge(puzzle, tile, plus(plus(tile.corners[1], shift), minus(centreOf(tile), tile.corners[1]), 0.5), unit);

/**
 * Gives an element a piece's name and colours.
 * @param {SVGElement} element @param {Puzzle} puzzle @param {{piece: number, pose: number}} copy @param {string} kind
 */
export function dress(element, puzzle, { piece, pose }, kind) {
  const { name, fill, ink, most } = puzzle.pieces[piece];
  element.classList.add("dressed", ...kind.split(" "));
  element.dataset.name = name;
  // Copies that lie differently differ in tint, so that a tiling of one piece shows its pattern.
  const tint = most === 1 ? 0 : [0, 30, 15, 40][pose % 4];
  element.style.setProperty("--fill", `color-mix(in srgb, ${fill}, white ${tint}%)`);
  element.style.setProperty("--on-fill", ink);
  return element;
}

/** @type {(centre: Point, radius: number) => string} */
const circlePath = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/** @type {(puzzle: Puzzle, tile: Tile) => string} */
export const cellPath = ({ balls }, tile) =>
  balls ? circlePath(centreOf(tile), BALL_RADIUS) : softPath([tile.corners], 0.02, 0.07);

/** @type {(puzzle: Puzzle) => SVGElement[]} The edges that join their opposites. */
function seamsOf({ board, periods: [across, down] }) {
  const { x, y, width, height } = boxOf(board);
  const [top, right, bottom, left] = edgesOf([[x, y], [x + width, y], [x + width, y + height], [x, y + height]]);
  const edges = [...(across ? [left, right] : []), ...(down ? [top, bottom] : [])];
  return edges.map((edge) => svg("path", { class: "seam", d: `M${edge.join("L")}` }));
}

/** @type {(puzzle: Puzzle, slice: Slice, open: string[], unit: number) => SVGElement[]} */
export function boardLayer(puzzle, { layer, outline }, open, unit) {
  const { board, markings } = puzzle;
  const cells = board.tiles.flatMap((tile, index) => {
    if (tile.at[2] !== layer) return [];
    const { kind, label } = markings[index];
    const cell = svg("path", { class: "cell", d: cellPath(puzzle, tile), "data-cell": String(tile.at) });
    cell.classList.toggle("optional", kind === "optional");
    const tint = tile.colour !== 0 && `color-mix(in srgb, ${shadeOf(puzzle, tile)} 25%, var(--card))`;
    if (tint) cell.style.setProperty("--cell", tint);
    const badges = cornerBadge(puzzle, tile, unit);
    if (label === null) return [cell, ...badges];
    cell.classList.add(open.includes(label) ? "open" : "labelled");
    return [cell, ...badges, ...inscription(label, "label", centreOf(tile), unit, roomOn(tile))];
  });
  return [svg("path", { class: "frame", d: sharpPath(outline) }), ...seamsOf(puzzle), ...cells];
}

/**
 * On the middle tile, or else along its row.
 * @param {string} name @param {Tile[]} tiles @param {number} unit @param {Point} [shift]
 */
function nameOn(name, tiles, unit, shift = [0, 0]) {
  const tile = middleTile(tiles);
  const clearOfBadge = plus(centreOf(tile), minus(centreOf(tile), tile.corners[1]), tile.colour === 0 ? 0 : 0.3);
  const alone = inscription(name, "name", plus(clearOfBadge, shift), unit, roomOn(tile));
  const row = new Map(tiles.filter(({ at }) => at[1] === tile.at[1]).map((other) => [other.at[0], other]));
  const end = (/** @type {number} */ way, x = tile.at[0]) => {
    while (row.has(x + way)) x += way;
    return centreOf(row.get(x) ?? tile);
  };
  const left = end(-1);
  const right = end(1);
  const centre = plus(plus(left, minus(right, left), 0.5), shift);
  return alone.length > 0 ? alone : inscription(name, "name", centre, unit, right[0] - left[0] + roomOn(tile));
}

/** @type {(tiles: Tile[], outline: Point[][]) => SVGElement[]} */
function plate(tiles, outline) {
  const edges = tiles.flatMap(({ corners }) => edgesOf(corners));
  const known = new Set(edges.map(String));
  const joints = edges.filter(([from, to]) => String(from) < String(to) && known.has(String([to, from])));
  const body = svg("path", { class: "body", d: softPath(outline, 0.03, 0.13) });
  return [body, svg("path", { class: "joints", d: sharpPath(joints) })];
}

/** @type {(puzzle: Puzzle, tiles: Tile[]) => SVGElement[]} */
function beads(puzzle, tiles) {
  const centres = tiles.map(centreOf);
  const rods = centres.flatMap((from) => centres.filter((to) => distance(from, to) < 1.001).map((to) => [from, to]));
  const body = svg("path", { class: "body", d: tiles.map((tile) => cellPath(puzzle, tile)).join("") });
  return [svg("path", { class: "rod", d: sharpPath(rods) }), body];
}

/**
 * What a piece has in one layer.
 * @type {(puzzle: Puzzle, name: string, pose: Figure, slice: Slice, unit: number) => SVGElement}
 */
export function flatSlice(puzzle, name, pose, { layer, outline }, unit) {
  const tiles = tilesIn(pose, layer);
  return svg(
    "g",
    { "data-slice": layer },
    ...(puzzle.balls ? beads(puzzle, tiles) : plate(tiles, outline)),
    ...nameOn(name, tiles, unit),
    ...tiles.flatMap((tile) => cornerBadge(puzzle, tile, unit)),
  );
}

/** @type {(puzzle: Puzzle, name: string, pose: Figure, unit: number) => SVGElement[]} A piece off the board. */
export function loosePiece(puzzle, name, pose, unit) {
  if (!puzzle.solid) return [flatSlice(puzzle, name, pose, pose.slices[0], unit)];
  const depthOf = (/** @type {{centre: Spot}} */ { centre }) => dot(centre, FROM_ABOVE.towards);
  const blocks = blocksOf(puzzle, pose).toSorted((a, b) => depthOf(a) - depthOf(b)).map((block) => {
    const element = drawBlock(block, FROM_ABOVE);
    element.append(...cornerBadge(puzzle, block.tile, unit, riseOf(puzzle, block.tile.at[2])));
    return element;
  });
  // A longer name would run over the steps of the top, and has a caption instead.
  if ([...name].length > 1) return blocks;
  const top = pose.slices[pose.slices.length - 1].layer;
  return [...blocks, ...nameOn(name, tilesIn(pose, top), unit, riseOf(puzzle, top))];
}
