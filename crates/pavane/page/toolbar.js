// The buttons at the foot of the page, and their keys.

import { byId, enable, isOwnedByControl } from "./dom.js";

/** @import {Timeline} from "./timeline.js" */

/**
 * @typedef {object} Tool
 * @property {(backwards: boolean) => void} run Shift makes it go backwards.
 * @property {string} [key] A small letter.
 * @property {() => boolean} [isReady]
 */
/** @typedef {Record<string, Tool>} Tools By the id of the button. */

/** @param {{timeline: Timeline<unknown>, undo: () => void, redo: () => void}} game @returns {Tools} */
export function undoAndRedo(game) {
  return {
    undo: {
      key: "u",
      run: (backwards) => (backwards ? game.redo() : game.undo()),
      isReady: () => game.timeline.past.length > 0,
    },
    redo: { run: () => game.redo(), isReady: () => game.timeline.future.length > 0 },
  };
}

/** @type {(tools: Tools, event: KeyboardEvent) => Tool | undefined} */
function toolOf(tools, { key, ctrlKey, metaKey, altKey }) {
  const letter = key.toLowerCase();
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return { z: tools.undo, y: tools.redo }[letter];
  return Object.values(tools).find((tool) => tool.key === letter);
}

/**
 * Shows the tools' buttons, and hears them and their keys.
 * @param {Tools} tools
 * @param {(action: () => void, isClick: boolean) => void} perform Runs the action of a click, or of a key.
 * @returns {() => void} Greys the buttons that are not ready.
 */
export function offerTools(tools, perform) {
  for (const [id, { run }] of Object.entries(tools)) {
    byId(id).hidden = false;
    byId(id).addEventListener("click", (event) => perform(() => run(event.shiftKey), event.detail > 0));
  }
  document.addEventListener("keydown", (event) => {
    const tool = toolOf(tools, event);
    if (!tool || isOwnedByControl(event)) return;
    event.preventDefault();
    perform(() => tool.run(event.shiftKey), false);
  });
  return () => Object.entries(tools).forEach(([id, { isReady }]) => enable(id, isReady?.() ?? true));
}
