// The view of a solid puzzle that can be turned, beside its layers.

import { bodiesOf, centresOf, drawAssembly, spaceLeft } from "./assembly.js";
import { STEP_KEYS, byId, onResize, watchSources } from "./dom.js";
import { clamp } from "./geometry.js";
import { orbiting } from "./solid.js";
import { spread } from "./spread.js";
import { Steps } from "./steps.js";

/** @import {Surveyor} from "./surveyor.js" */
/** @import {Body, Part} from "./assembly.js" */
/** @import {Game} from "./game.js" */

/** In radians: from the south-east and above, so that three sides show. */
const FIRST_VIEW = { bearing: 0.55, elevation: 0.55 };
const RADIANS_PER_PIXEL = 0.012;
const RADIANS_PER_KEY = Math.PI / 12;

/** @param {Game} game @param {Surveyor} surveyor */
export function showModel(game, surveyor) {
  const { puzzle } = game;
  const canvas = byId("model");
  const steps = new Steps(game);
  let { bearing, elevation } = FIRST_VIEW;
  /** @type {Body[]} */
  let bodies = [];
  const haveChanged = watchSources();

  function draw() {
    const { clientWidth, clientHeight } = canvas;
    canvas.replaceChildren(drawAssembly(puzzle, bodies, orbiting(bearing, elevation), [clientWidth, clientHeight]));
  }

  /** @returns {Part[]} */
  function partsOnBoard() {
    const target = game.landing();
    const resting = game.placed.filter((placed) => placed !== game.hand?.from);
    return (target ? [...resting, target] : resting).map((placed) => ({
      placed,
      away: [0, 0, 0],
      kind: placed === target ? "sliding" : "still",
    }));
  }

  function arrange() {
    const stepped = game.hand ? null : steps.parts();
    const isSpread = byId("spread").ariaPressed === "true";
    const parts = stepped ?? partsOnBoard();
    if (!haveChanged(JSON.stringify(parts), isSpread)) return;
    bodies = parts.flatMap((part) => bodiesOf(puzzle, part));
    if (isSpread && parts.length > 0) bodies = spread(puzzle, bodies);
    else if (!stepped) bodies.push(spaceLeft(puzzle, parts));
    if (centresOf(puzzle, bodies).length === 0) bodies = [{ figure: puzzle.board, shift: [0, 0, 0] }];
    draw();
  }

  /** The near side goes right and down by these angles. @param {number} right @param {number} down */
  function turn(right, down) {
    bearing = bearing - right;
    elevation = clamp(elevation + down, -Math.PI / 2, Math.PI / 2);
    draw();
  }

  /** @type {PointerEvent | null} */
  let last = null;
  canvas.addEventListener("pointerdown", (event) => {
    last = event;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId) return;
    turn((event.clientX - last.clientX) * RADIANS_PER_PIXEL, (event.clientY - last.clientY) * RADIANS_PER_PIXEL);
    last = event;
  });
  canvas.addEventListener("lostpointercapture", () => (last = null));
  canvas.addEventListener("keydown", (event) => {
    const step = STEP_KEYS[event.key];
    if (!step) return;
    event.preventDefault();
    turn(step[0] * RADIANS_PER_KEY, step[1] * RADIANS_PER_KEY);
  });
  byId("spread").addEventListener("click", () => {
    byId("spread").ariaPressed = String(byId("spread").ariaPressed !== "true");
    arrange();
  });

  steps.addEventListener("change", arrange);
  game.addEventListener("change", arrange);
  surveyor.addEventListener("parting", () => steps.offer(surveyor.parting));
  steps.offer(surveyor.parting);
  onResize(canvas, draw);
}
