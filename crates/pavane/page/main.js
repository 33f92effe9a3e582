// Fetches the puzzle, and starts the game or the jigsaw.

import { Adviser } from "./adviser.js";
import { fetchPuzzle } from "./api.js";
import { listenToControls } from "./controls.js";
import { byId, complain, say } from "./dom.js";
import { Game } from "./game.js";
import { playJigsaw } from "./jigsaw.js";
import { listenToPointers } from "./pointer.js";
import { View } from "./view.js";

try {
  const puzzle = await fetchPuzzle();
  document.title = `${puzzle.title} · Pavane`;
  byId("title").textContent = puzzle.title;
  byId("rules").textContent = puzzle.rules;
  if (puzzle.jigsaw) {
    playJigsaw(puzzle, puzzle.jigsaw);
  } else {
    const game = new Game(puzzle);
    const view = new View(game);
    listenToPointers(game, view);
    listenToControls(game, view, new Adviser(game));
    say(`Drag a piece onto ${puzzle.solid ? "a layer" : "the board"}.`);
  }
} catch (error) {
  complain(error);
}
