// Elements and their events. Nothing is ever parsed as markup.

/** @import {Cell, Point} from "./types.js" */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export const stage = byId("stage");

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** A button that cannot serve stays in the order of Tab. @param {string} id @param {boolean} ready */
export function enable(id, ready) {
  byId(id).ariaDisabled = String(!ready);
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @type {(origin: Point, unit: number) => string} */
export const transform = ([x, y], unit) => `translate(${x} ${y}) scale(${unit})`;

/**
 * Where on the stage a pointer is.
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointOf(event) {
  const { left, top } = stage.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @type {Record<string, Cell | undefined>} The columns, rows and layers that a key goes. */
export const STEP_KEYS = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};

/** Whether a key is meant for a dialog or a list, or has been dealt with. @param {KeyboardEvent} event */
export const isOwnedByControl = ({ target, defaultPrevented }) =>
  defaultPrevented || (target instanceof Element && target.closest("dialog, select") !== null);

/** It watches the box around the picture, and reports at once too. @param {Element} picture @param {() => void} act */
export const onResize = (picture, act) => new ResizeObserver(act).observe(picture.parentElement ?? picture);

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Makes a test of whether a picture needs drawing again: whether any of its sources differs from the last time. */
export function watchSources() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */ ...sources) => {
    const haveChanged = sources.some((source, index) => source !== last[index]);
    last = sources;
    return haveChanged;
  };
}
