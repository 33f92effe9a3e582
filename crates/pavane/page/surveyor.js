// Asks the solver about each position, and shows the outlook: how many solutions remain, or why there is none.

import { Asker, askAbout, server } from "./api.js";
import { coveredBy } from "./geometry.js";
import { showOutlook, stand } from "./notice.js";
import { LOCKED, counted, deadEnd, packed } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Outlook} from "./words.js" */
/** @import {Best, DeadEnd, Failure, Parting, Position, Puzzle, Replies} from "./types.js" */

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
export class Surveyor extends EventTarget {
  /** @type {Parting | null} Whether the pieces come apart, once they are a solution. */
  parting = null;
  #asker = new Asker();
  /** @type {Map<string, Prospect>} Of the empty board, by the labels that are open. */
  #wholes = new Map();
  /** @type {Outlook} */
  #outlook = { text: "" };
  #isBusy = true;

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    game.addEventListener("position", () => this.#recount());
    game.addEventListener("change", () => this.#show());
    server.addEventListener("back", () => {
      if (this.#outlook === UNCOUNTED) this.#recount();
    });
    this.#recount();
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
    void this.#asker.ask(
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

  /** A search for advice has longer than the count, and may know more. @param {Failure & DeadEnd} end */
  noteDeadEnd(end) {
    if (this.#outlook.tone === "bad" && !this.#isBusy) return;
    const { placed, open } = this.game.position;
    if (placed.length === 0) this.#wholes.set(String(open), end);
    this.#report(deadEnd(end, placed.length === 0), this.#isBusy);
  }
}
