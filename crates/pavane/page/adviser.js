// Asks the solver about each position, and for a hint or the rest of a solution.

import { Asker, askAbout, server } from "./api.js";
import { coveredBy } from "./geometry.js";
import { hush, say, showOutlook, stand } from "./notice.js";
import { LOCKED, counted, deadEnd, packed } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Notice} from "./notice.js" */
/** @import {Outlook} from "./words.js" */
/** @import {Advice, Best, DeadEnd, Failure, Parting, Position, Puzzle, Replies} from "./types.js" */

/** @typedef {Replies["count" | "best"]} Prospect */

/** @type {Outlook} */
const UNCOUNTED = { text: "Not counted" };

/** @type {(answer: Prospect) => DeadEnd | null} */
const deadEndOf = (answer) => ("cells" in answer ? { reason: answer.reason ?? null, cells: answer.cells ?? [] } : null);

/** @type {(answer: Prospect) => Best | undefined} */
const bestOf = (answer) => ("covered" in answer ? answer : undefined);

/** @type {(puzzle: Puzzle, position: Position) => number} */
const coverOf = (puzzle, { placed }) => coveredBy(puzzle, placed).size;

/** Sends "parting" when `parting` changes. */
export class Adviser extends EventTarget {
  /** @type {Parting | null} Whether the pieces come apart, once they are a solution. */
  parting = null;
  #counting = new Asker();
  #finding = new Asker();
  /** @type {Map<string, Prospect>} Of the empty board, by the labels that are open. */
  #wholes = new Map();
  /** @type {Outlook} */
  #outlook = { text: "" };
  #isBusy = true;
  /** @type {Notice | null} */
  #searching = null;

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    game.addEventListener("position", () => {
      this.#stopFinding();
      this.#recount();
    });
    game.addEventListener("change", () => {
      // Advice that came while a piece is in hand would snatch it away.
      if (game.hand) this.#stopFinding();
      this.#show();
    });
    server.addEventListener("back", () => {
      if (this.#outlook === UNCOUNTED) this.#recount();
    });
    this.#recount();
  }

  #stopFinding() {
    this.#finding.hangUp();
    hush(this.#searching);
  }

  #show() {
    const { hand, puzzle } = this.game;
    // The outlook is that of the board with this piece on it.
    const lifted = hand?.from && { text: `${puzzle.pieces[hand.piece].name} is in hand` };
    showOutlook(lifted ?? this.#outlook, this.#isBusy);
    stand("remark", hand ? null : (this.#outlook.detail ?? null));
    stand("welcome", hand ? null : this.#welcome());
  }

  #welcome() {
    const { puzzle, placed, position: { challenge } } = this.game;
    if (challenge?.given === placed.length) {
      return { text: `A challenge of grade ${challenge.grade}. Hatched pieces stay, and the rest fit in one way.` };
    }
    const place = puzzle.solid ? "a layer. Each is seen from above" : "the board";
    const labels = puzzle.markings.some(({ label }) => label !== null) ? ", or tap a label to leave it open" : "";
    return placed.length === 0 ? { text: `Drag a piece onto ${place}${labels}.` } : null;
  }

  /** @param {Outlook} outlook @param {boolean} isBusy @param {Parting | null} [parting] */
  #report(outlook, isBusy, parting = null) {
    this.#outlook = outlook;
    this.#isBusy = isBusy;
    this.parting = parting;
    this.#show();
    this.dispatchEvent(new Event("parting"));
  }

  /** @returns {Outlook} Until the solver answers. */
  #meanwhile() {
    const { puzzle, position } = this.game;
    const { text, tone } = this.#outlook;
    const whole = this.#wholes.get(String(position.open));
    if (puzzle.packs) return packed(coverOf(puzzle, position), undefined, whole && bestOf(whole));
    return tone === "won" || text === "" || this.#outlook === UNCOUNTED ? { text: "Counting…" } : { text, tone };
  }

  #recount() {
    this.#report(this.#meanwhile(), true);
    void this.#counting.ask(
      (signal) => this.#survey(this.game.position, signal),
      ({ outlook, parting }) => this.#report(outlook, false, parting),
      () => this.#report(UNCOUNTED, false),
    );
  }

  /**
   * @param {Position} position @param {AbortSignal} signal
   * @returns {Promise<{outlook: Outlook, parting?: Parting}>}
   */
  async #survey(position, signal) {
    const { puzzle } = this.game;
    const path = puzzle.packs ? "best" : "count";
    const ofEmptyBoard = async () => {
      const key = String(position.open);
      const whole = this.#wholes.get(key) ?? (await askAbout(path, { ...position, placed: [] }, signal));
      this.#wholes.set(key, whole);
      return whole;
    };
    const here = await (position.placed.length === 0 ? ofEmptyBoard() : askAbout(path, position, signal));
    const end = deadEndOf(here);
    const whole = puzzle.packs || end ? await ofEmptyBoard() : here;
    if (end) return { outlook: deadEnd(deadEndOf(whole) ?? end, deadEndOf(whole) !== null) };

    const outlook = "outcome" in here ? packed(coverOf(puzzle, position), bestOf(here), bestOf(whole)) : counted(here);
    if (outlook.tone !== "won" || !puzzle.solid) return { outlook };
    if (!puzzle.locks) return { outlook, parting: { outcome: "unjudged" } };
    const parting = await askAbout("apart", position, signal);
    return { outlook: parting.outcome === "locked" ? LOCKED : outlook, parting };
  }

  /** @param {"hint" | "solve"} kind */
  advise(kind) {
    const { game } = this;
    const { lostTurn } = game;
    /** @param {string | null} words */
    const tell = (words) => (lostTurn || words ? say([lostTurn, words].filter(Boolean).join(" ")) : null);
    game.putBack();
    this.#searching = tell("Searching…");
    void this.#finding.ask(
      (signal) => askAbout(game.puzzle.packs ? "best" : kind, game.position, signal),
      (advice) => tell(this.#follow(advice, kind)),
    );
  }

  /** @param {Advice} advice @param {"hint" | "solve"} kind @returns {string | null} What needs saying. */
  #follow(advice, kind) {
    const { game } = this;
    if (advice.outcome === "undecided") return "The search ran out of time. Place a piece, and ask again.";
    if (advice.outcome === "none") {
      this.#noteDeadEnd(advice);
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

  /** A search for advice has longer than the count, and may know more. @param {Failure & DeadEnd} end */
  #noteDeadEnd(end) {
    if (this.#outlook.tone === "bad" && !this.#isBusy) return;
    const { placed, open } = this.game.position;
    if (placed.length === 0) this.#wholes.set(String(open), end);
    this.#report(deadEnd(end, placed.length === 0), this.#isBusy);
  }
}
