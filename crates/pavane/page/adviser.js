// Hint and Solve: asks the solver for the next piece, or for the rest of a solution.

import { Asker, askAbout } from "./api.js";
import { hush, say } from "./notice.js";

/** @import {Game} from "./game.js" */
/** @import {Notice} from "./notice.js" */
/** @import {Surveyor} from "./surveyor.js" */
/** @import {Advice} from "./types.js" */

export class Adviser {
  #asker = new Asker();
  /** @type {Notice | null} */
  #searching = null;

  /** @param {Game} game @param {Surveyor} surveyor */
  constructor(game, surveyor) {
    this.game = game;
    this.surveyor = surveyor;
    game.addEventListener("position", () => this.#giveUp());
    // Advice that came while a piece is in hand would snatch it away.
    game.addEventListener("change", () => game.hand && this.#giveUp());
  }

  #giveUp() {
    this.#asker.hangUp();
    hush(this.#searching);
  }

  /** @param {"hint" | "solve"} kind */
  advise(kind) {
    const { game } = this;
    const { lostTurn } = game;
    /** @param {string | null} words */
    const tell = (words) => (lostTurn || words ? say([lostTurn, words].filter(Boolean).join(" ")) : null);
    game.putBack();
    this.#searching = tell("Searching…");
    void this.#asker.ask(
      (signal) => askAbout(game.puzzle.packs ? "best" : kind, game.position, signal),
      (advice) => tell(this.#follow(advice, kind)),
    );
  }

  /** @param {Advice} advice @param {"hint" | "solve"} kind @returns {string | null} What needs saying. */
  #follow(advice, kind) {
    const { game } = this;
    if (advice.outcome === "undecided") return "The search ran out of time. Place a piece, and ask again.";
    if (advice.outcome === "none") {
      this.surveyor.noteDeadEnd(advice);
      return kind === "hint" ? "There is no hint to give." : "There is no way to finish.";
    }
    const [first] = advice.add;
    if (!first) return "There is nothing to add.";
    if (kind === "solve") {
      game.play({ placed: [...game.placed, ...advice.add] });
      return null;
    }
    game.play({ placed: [...game.placed, first] }, { piece: first.piece, from: first });
    return `${game.puzzle.pieces[first.piece].name} goes here.`;
  }
}
