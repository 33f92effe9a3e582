// Fits a jigsaw's cut to its picture, so that little or none of the picture is lost.

import { boxOf, clamp } from "./geometry.js";

/** @import {Figure, Fragment, Point} from "./types.js" */

/** The most that the cells are stretched. Beyond that the fragments would be slivers, so the picture is cropped. */
const MOST_STRETCH = 2;

/** Its width over its height. */
async function proportionsOfPicture() {
  const file = await (await fetch("picture")).blob();
  const { width, height } = await createImageBitmap(file).catch((cause) => {
    throw new Error("the picture is damaged, and the browser cannot read it. Give --picture another", { cause });
  });
  return width / height;
}

/** Turns the cut by a quarter if that suits the picture better. @param {Figure} board @param {Fragment[]} fragments */
export async function fitToPicture(board, fragments) {
  const wanted = await proportionsOfPicture();
  const { width, height } = boxOf(board);
  const isTurned = (wanted - 1) * (width - height) < 0;
  const own = isTurned ? height / width : width / height;
  const stretch = Math.sqrt(clamp(wanted / own, 1 / MOST_STRETCH, MOST_STRETCH));
  /** @type {(point: Point) => Point} */
  const fit = ([x, y]) => (isTurned ? [-y * stretch, x / stretch] : [x * stretch, y / stretch]);
  /** @type {<T extends Figure>(figure: T) => T} */
  const fitted = (figure) => ({
    ...figure,
    slices: figure.slices.map((slice) => ({ ...slice, outline: slice.outline.map((loop) => loop.map(fit)) })),
  });
  return { picture: boxOf(fitted(board)), fragments: fragments.map(fitted) };
}
