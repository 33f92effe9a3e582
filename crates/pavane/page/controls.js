// Play by the buttons and the keyboard.

import { STEP_KEYS, byId, isOwnedByControl, stage } from "./dom.js";
import { offerTools, undoAndRedo } from "./toolbar.js";

/** @import {Adviser} from "./adviser.js" */
/** @import {Game} from "./game.js" */
/** @import {HeatMap} from "./heat.js" */
/** @import {Tools} from "./toolbar.js" */
/** @import {Motion} from "./types.js" */
/** @import {View} from "./view.js" */

/** @type {[Motion, string][]} */
const MOTION_KEYS = [["turn", "r"], ["tip", "x"], ["spin", "y"], ["flip", "f"], ["change", "c"]];

/** @type {(game: Game) => Tools} One for each motion that some piece may make. */
function motionTools(game) {
  /** @type {Tools} */
  const tools = {};
  for (const [motion, key] of MOTION_KEYS) {
    const allowed = game.puzzle.pieces.map(({ poses }) => poses[0].after[motion] !== undefined);
    if (!allowed.includes(true)) continue;
    const isReady = () => game.chosen !== null && allowed[game.chosen.piece];
    tools[motion] = { key, isReady, run: (backwards) => game.reorient(motion, backwards) };
  }
  return tools;
}

/** @param {Game} game @param {View} view */
function listenToPieceKeys(game, view) {
  const focused = () => document.activeElement && view.choices.get(document.activeElement);

  function liftOrDrop() {
    const choice = focused() ?? game.chosen;
    if (game.hand) game.drop();
    // After a turn, Enter drops: a piece that has landed by itself stays.
    else if (game.pivot) game.choose(game.chosen);
    else if (choice) game.lift(choice, "keys");
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function actionOf({ key, ctrlKey, metaKey, altKey, target }) {
    if (ctrlKey || metaKey || altKey) return undefined;
    const step = STEP_KEYS[key];
    if (step && game.hand && !view.dragOrigin) return () => game.step(...step);
    if ((key === "Enter" || key === " ") && !(target instanceof HTMLButtonElement)) return liftOrDrop;
    if (key === "Escape") return () => game.putBack();
    if (key === "Delete" || key === "Backspace") return () => game.remove();
    return undefined;
  }

  document.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action || isOwnedByControl(event)) return;
    event.preventDefault();
    game.inTurn(action);
  });

  // The piece that Tab reaches becomes the chosen one.
  stage.addEventListener("keyup", (event) => {
    const choice = focused();
    if (event.key === "Tab" && choice && !game.hand) game.inTurn(() => game.choose(choice));
  });
}

/** @param {Game} game @param {View} view @param {Adviser} adviser @param {HeatMap | null} heatMap */
export function listenToControls(game, view, adviser, heatMap) {
  listenToPieceKeys(game, view);
  const motions = motionTools(game);
  /** @type {Tools} */
  const tools = {
    ...motions,
    ...undoAndRedo(game),
    restart: { run: () => game.restart(), isReady: () => game.beginning() !== null },
    solve: { key: "s", run: () => adviser.advise("solve") },
    hint: { key: "h", run: () => adviser.advise("hint") },
  };
  if (heatMap) tools.heat = { key: "m", run: () => heatMap.toggle() };
  const enableTools = offerTools(tools, (action, isClick) => {
    // Only a key leaves the focus on a button. After a click, Enter is meant for the piece.
    if (isClick) view.focusChosen();
    game.inTurn(action);
  });
  game.addEventListener("change", enableTools);
  enableTools();

  byId("keys").textContent = [
    "Tab chooses",
    "Enter lifts and drops",
    game.puzzle.solid ? "arrows, Page Up and Page Down move" : "arrows move",
    ...Object.entries(motions).map(([motion, { key }]) => `${key?.toUpperCase()} ${motion}s`),
    "Delete takes off",
  ].join(" · ");
}
