// Elements, and the page's lines of text. Nothing is ever parsed as markup.

/** @import {Point} from "./types.js" */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export const stage = byId("stage");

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

/** @type {(id: string, text: string, tone: string) => void} */
function write(id, text, tone) {
  byId(id).textContent = text;
  byId(id).dataset.tone = tone;
}

/** @type {(text: string, tone?: "plain" | "bad") => void} */
export const say = (text, tone = "plain") => write("message", text, tone);

/** @type {(text: string) => void} For screen readers alone. */
export const narrate = (text) => write("narration", text, "plain");

/** @param {unknown} error */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  say(text.replaceAll("`", "").replace(/^the /, "The ").replace(/[^.?]$/, "$&."), "bad");
}

/** @type {(text: string, tone: "plain" | "good" | "bad" | "won") => void} */
export function showOutlook(text, tone) {
  write("outlook", text, tone);
  byId("outlook").ariaBusy = "false";
  stage.classList.toggle("won", tone === "won");
}
