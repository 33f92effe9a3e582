// Play by mouse, pen and touch.

import { pointOf, stage } from "./dom.js";
import {
  boxOf, centreOf, cheapest, distance, middle, middleTile, minus, plus, poseOf, riseOf, scaled, within,
} from "./geometry.js";
import { say } from "./notice.js";

/** @import {Choice, Game} from "./game.js" */
/** @import {Point, Pose, Puzzle} from "./types.js" */
/** @import {View} from "./view.js" */

/** @typedef {{point: Point, slice: number}} Grip A point of a pose, in one of its layers. */
/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Choice} choice
 * @property {boolean} again Whether the piece was the chosen one already.
 * @property {Point} start
 * @property {Point} now
 * @property {number} pose The pose that `grip` is on.
 * @property {Grip} grip
 */

/** A press that moves fewer pixels than this is a tap. */
const SLACK = 6;
/** A wheel or a touchpad sends many events for one flick. */
const WHEEL_PAUSE_MS = 180;

/** @type {(pose: Pose) => Grip} */
function middleGrip(pose) {
  const tile = middleTile(pose.tiles);
  return { point: centreOf(tile), slice: tile.at[2] };
}

/** @type {(puzzle: Puzzle, event: PointerEvent, target: Element) => Grip | null} */
function gripAt(puzzle, event, target) {
  const part = target.closest("[data-slice]");
  if (!(part instanceof SVGGElement)) return null;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(part.getScreenCTM()?.inverse());
  const slice = Number(part.dataset.slice);
  return { point: minus([x, y], riseOf(puzzle, part.matches(".solid") ? slice : 0)), slice };
}

/** @param {Game} game @param {View} view */
export function listenToPointers(game, view) {
  /** @type {Press | null} */
  let press = null;
  let lastWheel = -Infinity;

  /** @param {Press} press */
  function follow(press) {
    if (!game.hand) return;
    const pose = poseOf(game.puzzle, game.hand);
    const { unit, layers } = view.layout;
    if (press.pose !== game.hand.pose) Object.assign(press, { pose: game.hand.pose, grip: middleGrip(pose) });
    const { now, grip } = press;
    const [layer, { origin }] = cheapest([...layers], ([, { box }]) => distance(now, within(now, box)));
    const corner = plus(now, grip.point, -unit);
    game.hand.by = "pointer";
    view.dragOrigin = plus(corner, riseOf(game.puzzle, grip.slice), -unit);
    game.carry(plus(scaled(minus(corner, origin), 1 / unit), middle(boxOf(pose))), layer - grip.slice);
  }

  stage.addEventListener("pointerdown", (event) => {
    if (press || game.pending || event.button !== 0 || !(event.target instanceof Element)) return;
    // The browser's hit test goes by the true outline, and finds the topmost piece.
    const element = event.target.closest(event.pointerType === "touch" ? ".piece, .reach" : ".piece");
    const choice = element && view.choices.get(element);
    if (!choice) {
      game.choose(null);
      return element?.matches(".given") && say("That piece is given, and stays where it is.");
    }
    const pose = choice === game.hand ? game.hand.pose : (choice.from?.pose ?? game.trayPoses[choice.piece]);
    const grip = gripAt(game.puzzle, event, event.target) ?? middleGrip(poseOf(game.puzzle, { ...choice, pose }));
    const again = game.chosen?.piece === choice.piece && game.chosen.from === choice.from;
    press = { pointer: event.pointerId, choice, again, start: pointOf(event), now: pointOf(event), pose, grip };
    stage.setPointerCapture(event.pointerId);
    if (choice !== game.hand) game.choose(choice);
  });

  stage.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    press.now = pointOf(event);
    if (game.pending) return;
    if (!view.dragOrigin && distance(press.now, press.start) < SLACK) return;
    if (!game.hand) game.lift(press.choice, "pointer");
    follow(press);
  });

  stage.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { now, again, choice } = press;
    press = null;
    if (game.pending) return;
    if (view.dragOrigin && distance(now, within(now, view.layout.tray)) === 0) game.remove();
    else if (game.hand) game.drop();
    else if (again && !choice.from) game.reorient("turn");
  });

  stage.addEventListener("pointercancel", (event) => {
    if (press?.pointer !== event.pointerId) return;
    press = null;
    game.putBack();
  });

  stage.addEventListener("contextmenu", (event) => {
    const element = event.target instanceof Element && event.target.closest(".piece");
    const choice = element ? view.choices.get(element) : undefined;
    if (!press && !choice) return;
    event.preventDefault();
    // A long touch asks for the menu too, and must not flip the piece.
    if (event.button !== 2 || game.pending) return;
    if (choice && !press && choice !== game.hand) game.choose(choice);
    game.reorient("flip");
  });

  stage.addEventListener(
    "wheel",
    (event) => {
      if (!press || !game.hand) return;
      event.preventDefault();
      if (event.timeStamp - lastWheel < WHEEL_PAUSE_MS) return;
      lastWheel = event.timeStamp;
      game.reorient("turn", event.deltaY < 0);
    },
    { passive: false },
  );

  // Keys and buttons may turn the piece, or take it away, in the middle of a drag.
  game.addEventListener("change", () => {
    if (!view.dragOrigin) return;
    if (!game.hand) [press, view.dragOrigin] = [null, null];
    else if (press && press.pose !== game.hand.pose) follow(press);
  });
}
