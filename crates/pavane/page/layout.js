// Shares the stage between the board's layers and the tray. Lengths here are pixels.

import { LETTER_WIDTH, captionOf } from "./art.js";
import { boxOf, cheapest, looseBoxOf, middle, minus, scaled } from "./geometry.js";

/** @import {Box, Point, Puzzle} from "./types.js" */

/**
 * @typedef {object} Layout
 * @property {number} unit The size of a cell on the board.
 * @property {Map<number, {origin: Point, box: Box}>} layers
 * @property {Box} tray
 * @property {number} trayUnit The size of a cell in the tray.
 * @property {Box[]} slots For each piece, a box that holds it however it is turned, with its caption.
 */

const LARGEST_UNIT = 96;
/** The size of a piece in the tray that is aimed for, against its size on the board. */
const TRAY_SCALE = 0.5;
const TRAY_PADDING = 10;
const GUTTER = 14;
const CAPTION = 24;
export const CAPTION_TYPE = 12;
export const TRAY_CAPTION = 16;
/** In cells. */
const LAYER_MARGIN = 0.6;
const SLOT_MARGIN = 0.5;

/** @type {(puzzle: Puzzle, area: Box) => Pick<Layout, "unit" | "layers">} */
function layOutBoard({ board, solid }, area) {
  const box = boxOf(board);
  const count = board.slices.length;
  const caption = solid ? CAPTION : 0;
  const across = box.width + LAYER_MARGIN;
  const down = box.height + LAYER_MARGIN;
  const grids = board.slices.map((_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / (index + 1));
    const unit = Math.min(area.width / columns / across, (area.height / rows - caption) / down, LARGEST_UNIT);
    return { columns, rows, unit: Math.max(unit, 1) };
  });
  const { columns, rows, unit } = cheapest(grids.reverse(), (grid) => -grid.unit);
  const [centreX, centreY] = middle(area);
  const layers = new Map();
  board.slices.forEach(({ layer }, index) => {
    const x = centreX + ((index % columns) - (columns - 1) / 2) * across * unit;
    const y = centreY + (Math.floor(index / columns) - (rows - 1) / 2) * (down * unit + caption) + caption / 2;
    const width = box.width * unit;
    const height = box.height * unit;
    const origin = minus([x, y], scaled(middle(box), unit));
    layers.set(layer, { origin, box: { x: x - width / 2, y: y - height / 2, width, height } });
  });
  return { unit, layers };
}

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(row: Point[]) => Point} The size of some boxes side by side. */
const sizeOf = (row) => [sum(row.map(([width]) => width)), Math.max(...row.map(([, height]) => height))];

/** @type {(sizes: Point[], width: number) => Point[][]} Boxes in rows, as words in lines. */
function shelve(sizes, width) {
  /** @type {Point[][]} */
  const rows = [];
  for (const size of sizes) {
    const last = rows.at(-1);
    if (last && sizeOf(last)[0] + size[0] <= width) last.push(size);
    else rows.push([size]);
  }
  return rows;
}

/** @type {(sizesAt: (unit: number) => Point[], tray: Box, largest: number) => Pick<Layout, "trayUnit" | "slots">} */
function layOutTray(sizesAt, tray, largest) {
  const width = tray.width - 2 * TRAY_PADDING;
  const height = tray.height - 2 * TRAY_PADDING;
  /** @type {(rows: Point[][]) => number} */
  const heightOf = (rows) => sum(rows.map((row) => sizeOf(row)[1]));
  /** @type {(sizes: Point[]) => boolean} */
  const fits = (sizes) => sizes.every((size) => size[0] <= width) && heightOf(shelve(sizes, width)) <= height;
  let unit = Math.max(1, largest);
  while (unit > 1 && !fits(sizesAt(unit))) unit *= 0.97;

  // The narrowest rows that need no more of them, so that the last is not left with one piece.
  const sizes = sizesAt(unit);
  let rows = shelve(sizes, width);
  for (let share = 0.98; share > 0.5; share -= 0.02) {
    const narrower = shelve(sizes, share * width);
    if (narrower.length === rows.length && heightOf(narrower) <= height) rows = narrower;
  }
  const gapY = (height - heightOf(rows)) / (rows.length + 1);
  let y = tray.y + TRAY_PADDING + gapY;
  const slots = rows.flatMap((row) => {
    const [length, tallest] = sizeOf(row);
    const gapX = (width - length) / (row.length + 1);
    let x = tray.x + TRAY_PADDING + gapX;
    const boxes = row.map(([across, down]) => {
      const box = { x, y: y + (tallest - down) / 2, width: across, height: down };
      x += across + gapX;
      return box;
    });
    y += tallest + gapY;
    return boxes;
  });
  return { trayUnit: unit, slots };
}

/** @type {(width: number, height: number) => {area: Box, tray: Box}[]} The tray beside or below. */
function divisions(width, height) {
  const shares = Array.from({ length: 15 }, (_, step) => 0.25 + step * 0.04);
  return shares.flatMap((share) => {
    const x = width * share;
    const y = height * share;
    return [
      { area: { x: 0, y: 0, width: x - GUTTER, height }, tray: { x, y: 0, width: width - x, height } },
      { area: { x: 0, y: 0, width, height: y - GUTTER }, tray: { x: 0, y, width, height: height - y } },
    ];
  });
}

/** @type {(puzzle: Puzzle, width: number, height: number) => Layout} */
export function layOut(puzzle, width, height) {
  const spans = puzzle.pieces.map(({ poses }) => {
    const boxes = poses.map((pose) => looseBoxOf(puzzle, pose));
    return SLOT_MARGIN + Math.max(...boxes.flatMap((box) => [box.width, box.height]));
  });
  const captions = puzzle.pieces.map((piece) => [...captionOf(piece, 0, false)].length * LETTER_WIDTH * CAPTION_TYPE);
  /** @type {(unit: number) => Point[]} */
  const sizesAt = (unit) =>
    captions.map((width, i) => [Math.max(spans[i] * unit, width), spans[i] * unit + (width > 0 ? TRAY_CAPTION : 0)]);
  const layouts = divisions(width, height).map(({ area, tray }) => {
    const board = layOutBoard(puzzle, area);
    return { ...board, tray, ...layOutTray(sizesAt, tray, board.unit * 0.8) };
  });
  return cheapest(layouts, ({ unit, trayUnit }) => -Math.min(unit, trayUnit / TRAY_SCALE) - trayUnit / 10);
}
