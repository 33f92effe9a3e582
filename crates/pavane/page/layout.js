// Shares the stage between the board's layers and the tray. Lengths here are pixels.

import { boxOf, cheapest, looseBoxOf, middle, minus, scaled } from "./geometry.js";

/** @import {Box, Point, Puzzle} from "./types.js" */

/**
 * @typedef {object} Layout
 * @property {number} unit The size of a cell on the board.
 * @property {Map<number, {origin: Point, box: Box}>} layers
 * @property {Box} tray
 * @property {number} trayUnit The size of a cell in the tray.
 * @property {Box[]} slots For each piece, a square that holds it however it is turned.
 */

const LARGEST_UNIT = 96;
/** The size of a piece in the tray that is aimed for, against its size on the board. */
const TRAY_SCALE = 0.5;
const TRAY_PADDING = 10;
const GUTTER = 14;
const CAPTION = 24;
/** In cells. */
const LAYER_MARGIN = 0.6;
const SLOT_MARGIN = 0.5;
const STACK_MARGIN = 1.3;

/** @type {(puzzle: Puzzle, area: Box) => Pick<Layout, "unit" | "layers">} */
function layOutBoard({ board, solid }, area) {
  const [box, count, caption] = [boxOf(board), board.slices.length, solid ? CAPTION : 0];
  const [across, down] = [box.width + LAYER_MARGIN, box.height + LAYER_MARGIN];
  const grids = board.slices.map((_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    const unit = Math.min(area.width / columns / across, (area.height / rows - caption) / down, LARGEST_UNIT);
    return { columns, rows, unit: Math.max(unit, 1) };
  });
  const { columns, rows, unit } = cheapest(grids.reverse(), (grid) => -grid.unit);
  const [centreX, centreY] = middle(area);
  const layers = new Map();
  board.slices.forEach(({ layer }, index) => {
    const x = centreX + ((index % columns) - (columns - 1) / 2) * across * unit;
    const y = centreY + (Math.floor(index / columns) - (rows - 1) / 2) * (down * unit + caption) + caption / 2;
    const [width, height] = [box.width * unit, box.height * unit];
    const origin = minus([x, y], scaled(middle(box), unit));
    layers.set(layer, { origin, box: { x: x - width / 2, y: y - height / 2, width, height } });
  });
  return { unit, layers };
}

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(sides: number[], width: number) => number[][]} Squares in rows, as words in lines. */
function shelve(sides, width) {
  /** @type {number[][]} */
  const rows = [];
  for (const side of sides) {
    const last = rows.at(-1);
    if (last && sum(last) + side <= width) last.push(side);
    else rows.push([side]);
  }
  return rows;
}

/** @type {(sides: number[], tray: Box, largest: number) => Pick<Layout, "trayUnit" | "slots">} */
function layOutTray(sides, tray, largest) {
  const [width, height] = [tray.width - 2 * TRAY_PADDING, tray.height - 2 * TRAY_PADDING];
  /** @type {(rows: number[][]) => number} */
  const heightOf = (rows) => sum(rows.map((row) => Math.max(...row)));
  let unit = Math.max(1, Math.min(largest, width / Math.max(...sides)));
  while (unit > 1 && heightOf(shelve(sides, width / unit)) * unit > height) unit *= 0.97;

  // The narrowest rows that need no more of them, so that the last is not left with one piece.
  let rows = shelve(sides, width / unit);
  for (let share = 0.98; share > 0.5; share -= 0.02) {
    const narrower = shelve(sides, (share * width) / unit);
    if (narrower.length === rows.length && heightOf(narrower) * unit <= height) rows = narrower;
  }
  const gapY = (height - heightOf(rows) * unit) / (rows.length + 1);
  let y = tray.y + TRAY_PADDING + gapY;
  const slots = rows.flatMap((row) => {
    const [gapX, tallest] = [(width - sum(row) * unit) / (row.length + 1), Math.max(...row)];
    let x = tray.x + TRAY_PADDING + gapX;
    const boxes = row.map((side) => {
      const box = { x, y: y + ((tallest - side) * unit) / 2, width: side * unit, height: side * unit };
      x += side * unit + gapX;
      return box;
    });
    y += tallest * unit + gapY;
    return boxes;
  });
  return { trayUnit: unit, slots };
}

/** @type {(width: number, height: number) => {area: Box, tray: Box}[]} The tray beside or below. */
function divisions(width, height) {
  const shares = Array.from({ length: 15 }, (_, step) => 0.25 + step * 0.04);
  return shares.flatMap((share) => {
    const [x, y] = [width * share, height * share];
    return [
      { area: { x: 0, y: 0, width: x - GUTTER, height }, tray: { x, y: 0, width: width - x, height } },
      { area: { x: 0, y: 0, width, height: y - GUTTER }, tray: { x: 0, y, width, height: height - y } },
    ];
  });
}

/** @type {(puzzle: Puzzle, width: number, height: number) => Layout} */
export function layOut(puzzle, width, height) {
  const sides = puzzle.pieces.map(({ poses, least, most }) => {
    const margin = least === 1 && most === 1 ? SLOT_MARGIN : STACK_MARGIN;
    const boxes = poses.map((pose) => looseBoxOf(pose, puzzle.solid));
    return margin + Math.max(...boxes.flatMap((box) => [box.width, box.height]));
  });
  const layouts = divisions(width, height).map(({ area, tray }) => {
    const board = layOutBoard(puzzle, area);
    return { ...board, tray, ...layOutTray(sides, tray, board.unit * 0.8) };
  });
  return cheapest(layouts, ({ unit, trayUnit }) => -Math.min(unit, trayUnit / TRAY_SCALE) - trayUnit / 10);
}
