// What the solver says: how many solutions remain, a hint, or the rest of a solution.

import { advise, count } from "./api.js";
import { byId, complain, say, showOutlook } from "./dom.js";

/** @import {Game} from "./game.js" */
/** @import {Advice, Outlook} from "./types.js" */

const SEARCHING = "Searching…";

/** @param {string} digits */
function solutions(digits) {
  if (digits.length > 18) return `${digits[0]}.${digits.slice(1, 3)}… × 10^${digits.length - 1} solutions remain`;
  return digits === "1" ? "1 solution remains" : `${BigInt(digits).toLocaleString("en-GB")} solutions remain`;
}

/** @param {Outlook} outlook */
function show({ solved, total, at_least: atLeast }) {
  if (solved) showOutlook("Solved!", "won");
  else if (total === "0") showOutlook("No solution from here", "bad");
  else if (total !== null) showOutlook(solutions(total), "good");
  else if (atLeast !== null) showOutlook(`At least ${solutions(atLeast)}`, "good");
  else showOutlook("Too hard to tell yet", "plain");
}

/** Asks one question at a time: a newer one takes the place of the last. */
class Line {
  #last = new AbortController();

  hangUp() {
    this.#last.abort();
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} question
   * @param {(answer: T) => void} use
   * @param {() => void} [fail]
   */
  async ask(question, use, fail) {
    this.hangUp();
    const { signal } = (this.#last = new AbortController());
    try {
      const answer = await question(signal);
      if (!signal.aborted) use(answer);
    } catch (error) {
      if (signal.aborted) return;
      complain(error);
      fail?.();
    }
  }
}

export class Adviser {
  #counting = new Line();
  #finding = new Line();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    game.addEventListener("position", () => this.#recount());
    // Advice that came while a piece is in hand would snatch it away.
    game.addEventListener("change", () => game.hand && this.#stopFinding());
    this.#recount();
  }

  #stopFinding() {
    this.#finding.hangUp();
    if (byId("message").textContent === SEARCHING) say("");
  }

  #recount() {
    this.#stopFinding();
    byId("outlook").ariaBusy = "true";
    const unknown = () => showOutlook("Not counted", "plain");
    void this.#counting.ask((signal) => count(this.game.placed, signal), show, unknown);
  }

  /** @param {"hint" | "solve"} kind */
  advise(kind) {
    this.game.putBack();
    say(SEARCHING);
    void this.#finding.ask((signal) => advise(kind, this.game.placed, signal), (advice) => this.#follow(advice));
  }

  /** @param {Advice} advice */
  #follow(advice) {
    const { game } = this;
    if (advice.outcome === "undecided") return complain("The search ran out of time. Place a piece, and ask again.");
    if (advice.outcome === "none") return complain(`No solution is left${advice.reason ? `: ${advice.reason}` : ""}`);
    const [first, second] = advice.add;
    if (!first) return say("There is nothing to add.");
    game.play([...game.placed, ...advice.add], second ? null : { piece: first.piece, from: first });
    if (!second) say(`${game.puzzle.pieces[first.piece].name} goes here.`);
  }
}
