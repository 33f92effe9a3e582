// Stepping through the moves that take a solution apart, and back through those that build it.

import { spotOf } from "./assembly.js";
import { byId, enable, wantsStillness } from "./dom.js";
import { clamp } from "./geometry.js";
import { moved } from "./solid.js";
import { listInWords } from "./words.js";

/** @import {Part} from "./assembly.js" */
/** @import {Game} from "./game.js" */
/** @import {Spot} from "./solid.js" */
/** @import {Move, Parting} from "./types.js" */

const SLIDE_MS = 450;

const WORDS = {
  locked: "No slides take this apart, so it cannot be built. Try another way.",
  undecided: "Whether this comes apart could not be told within the page's limits.",
  unjudged: "Whether it comes apart is not judged for balls, or on a board that wraps.",
};

/** @type {(step: Spot) => string} */
function wayOf([x, y, z]) {
  /** @type {(length: number, less: string, more: string) => string[]} */
  const along = (length, less, more) => (Math.abs(length) < 1e-6 ? [] : [length < 0 ? less : more]);
  const words = [...along(z, "down", "up"), ...along(y, "north", "south"), ...along(x, "west", "east")];
  return `${Math.round(Math.hypot(x, y, z))} ${words.join("-")}`;
}

/** Sends "change". */
export class Steps extends EventTarget {
  /** @type {Move[]} In the order of taking apart, in which each goes backwards. */
  #moves = [];
  /** How many of them have been made, with a fraction while one is under way. */
  #made = 0;
  /** @type {Move | undefined} The one that was last made or undone. */
  #current;
  #frame = 0;
  #slider = /** @type {HTMLInputElement} */ (byId("progress"));

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    let shown = 0;
    byId("part").addEventListener("click", () => this.#go(this.#slider.valueAsNumber, 1));
    byId("build").addEventListener("click", () => {
      // Before any move is shown the assembly stands whole, and building it starts from loose pieces.
      this.#go(this.#current ? this.#slider.valueAsNumber : this.#moves.length, -1);
    });
    this.addEventListener("change", () => (shown = this.#slider.valueAsNumber));
    this.#slider.addEventListener("input", () => {
      const way = Math.sign(this.#slider.valueAsNumber - shown) || 1;
      this.#go(this.#slider.valueAsNumber - way, way);
    });
  }

  /** @param {Parting | null} parting */
  offer(parting) {
    cancelAnimationFrame(this.#frame);
    this.#moves = parting?.outcome === "apart" ? parting.moves.toReversed() : [];
    this.#made = 0;
    this.#current = undefined;
    this.#slider.max = String(this.#moves.length);
    byId("steps").hidden = this.#moves.length === 0;
    if (parting?.outcome !== "apart") return this.#settle(0, parting ? WORDS[parting.outcome] : "Drag to turn it.");
    const count = this.#moves.length === 1 ? "1 move" : `${this.#moves.length} moves`;
    const words = `It comes apart in ${count}, at level ${parting.level.join(".")}.`;
    this.#settle(0, this.#moves.length > 0 ? words : "No pieces need be parted.");
  }

  /** @param {number} made @param {string} words */
  #settle(made, words) {
    this.#slider.valueAsNumber = made;
    byId("step").textContent = words;
    enable("build", made > 0 || !this.#current);
    enable("part", made < this.#moves.length);
    this.dispatchEvent(new Event("change"));
  }

  /** Makes the move after so many, or with `way` -1 undoes the last. @param {number} from @param {number} way */
  #go(from, way) {
    const index = Math.min(from, from + way);
    if (!this.#moves[index]) return;
    this.#current = this.#moves[index];
    const isInstant = wantsStillness();
    const start = performance.now();
    const advance = () => {
      const share = isInstant ? 1 : clamp((performance.now() - start) / SLIDE_MS, 0, 1);
      this.#made = from + way * share;
      if (share < 1) this.#frame = requestAnimationFrame(advance);
      this.dispatchEvent(new Event("change"));
    };
    cancelAnimationFrame(this.#frame);
    advance();
    const number = way > 0 ? index + 1 : this.#moves.length - index;
    this.#settle(from + way, `Move ${number} of ${this.#moves.length}: ${this.#describe(this.#current, way)}.`);
  }

  /** Copies of one piece are numbered. @param {number} part A place in the position. */
  #nameOf(part) {
    const { puzzle, placed } = this.game;
    const { name } = puzzle.pieces[placed[part].piece];
    const copies = placed.filter(({ piece }) => piece === placed[part].piece);
    return copies.length === 1 ? name : `${name}#${copies.indexOf(placed[part]) + 1}`;
  }

  /** @param {Move} move @param {number} way */
  #describe({ slide, held, by, joins }, way) {
    const { puzzle } = this.game;
    const named = (/** @type {number[]} */ parts) => listInWords(parts.map((part) => this.#nameOf(part)));
    const going = `going ${wayOf(moved([0, 0, 0], spotOf(puzzle, by), -way))}`;
    if (!joins) return `slide ${named(slide)}, ${going}`;
    return way > 0 ? `take off ${named(slide)}, ${going}` : `join ${named(slide)} to ${named(held)}, ${going}`;
  }

  /** @returns {Part[] | null} The pieces that take part in the current move. The others lie aside. */
  parts() {
    const current = this.#current;
    const { puzzle, placed } = this.game;
    if (!current) return null;
    const isWhole = this.#made === 0;
    const sliding = isWhole ? "still" : "sliding";
    const held = isWhole || current.joins ? "still" : "clear";
    return [...current.held, ...current.slide].map((part) => ({
      placed: placed[part],
      nameInStep: this.#nameOf(part),
      kind: current.slide.includes(part) ? sliding : held,
      away: this.#moves.reduce(
        (away, { slide, by }, index) =>
          slide.includes(part) ? moved(away, spotOf(puzzle, by), -clamp(this.#made - index, 0, 1)) : away,
        /** @type {Spot} */ ([0, 0, 0]),
      ),
    }));
  }
}
