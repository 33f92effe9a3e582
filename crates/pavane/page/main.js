// Fetches the puzzle, and starts the game or the jigsaw.

import { keepInAddress } from "./address.js";
import { Adviser } from "./adviser.js";
import { Silence, fetchPuzzle, probe, server } from "./api.js";
import { offerChallenges } from "./challenge.js";
import { listenToControls } from "./controls.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { HeatMap } from "./heat.js";
import { playJigsaw } from "./jigsaw.js";
import { listenToLabels } from "./labels.js";
import { showModel } from "./model.js";
import { complain } from "./notice.js";
import { listenToPointers } from "./pointer.js";
import { previewDrops } from "./preview.js";
import { Surveyor } from "./surveyor.js";
import { View } from "./view.js";

/** @param {import("./types.js").Puzzle} puzzle */
async function playGame(puzzle) {
  const game = new Game(puzzle);
  await keepInAddress(game);
  byId("solid").hidden = !puzzle.solid;
  listenToLabels(game);
  // Where pieces may be left out, a position has no one way to finish it.
  if (!puzzle.packs) offerChallenges(game);
  const view = new View(game);
  const surveyor = new Surveyor(game);
  // A map of all packings would say little about the best, which is the aim.
  const heatMap = puzzle.packs ? null : new HeatMap(game, view);
  listenToPointers(game, view);
  listenToControls(game, view, new Adviser(game, surveyor), heatMap);
  previewDrops(game, view);
  if (puzzle.solid) showModel(game, surveyor);
  // The first Tab then reaches a piece, and not the header.
  view.focusChosen();
}

try {
  const puzzle = await fetchPuzzle();
  document.title = `${puzzle.title} · Pavane`;
  byId("title").textContent = puzzle.title;
  byId("rules").textContent = puzzle.rules;
  // Whoever comes back to this tab may have served another puzzle meanwhile. Any other failure can wait for a move.
  addEventListener("focus", probe);
  await (puzzle.jigsaw ? playJigsaw(puzzle, puzzle.jigsaw) : playGame(puzzle));
} catch (error) {
  complain(error);
  if (error instanceof Silence) server.addEventListener("back", () => location.reload());
}
