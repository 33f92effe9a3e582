// The heat map: where the chosen piece lies in the solutions that remain.

import { Asker, askAbout, server } from "./api.js";
import { byId, watchSources } from "./dom.js";
import { coveredBy } from "./geometry.js";
import { hush, stand, write } from "./notice.js";
import { cellInWords, deadEnd, percentOf, solutionsInWords } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Notice} from "./notice.js" */
/** @import {Position, Puzzle, Replies, Tile} from "./types.js" */
/** @import {View} from "./view.js" */

/** @typedef {{tile: Tile, chance: number}} Warmth The share of the solutions in which the piece covers a tile. */
/** @typedef {{legend: Notice | null, warmths?: Warmth[], spoken?: string}} Display */

/** How many of the likeliest cells are read out. */
const SPOKEN_CELLS = 8;

/** @type {(puzzle: Puzzle, name: string, warmths: Warmth[], freeCells: number) => string} */
function readOut(puzzle, name, warmths, freeCells) {
  const likeliest = warmths.toSorted((a, b) => b.chance - a.chance).slice(0, SPOKEN_CELLS);
  const cells = likeliest.map(({ tile, chance }) => `${cellInWords(puzzle, tile.at)} in ${percentOf(chance)}`);
  return `${name} can lie on ${warmths.length} of the ${freeCells} free cells. Most often on ${cells.join(", ")}.`;
}

export class HeatMap {
  #isOn = false;
  #asker = new Asker();
  /** The position that was last asked about, as JSON. One answer serves for every piece. */
  #asked = "";
  /** @type {Replies["heat"] | "awaited" | "failed"} */
  #answer = "awaited";
  #haveChanged = watchSources();

  /** @param {Game} game @param {View} view */
  constructor(game, view) {
    this.game = game;
    this.view = view;
    game.addEventListener("change", () => this.#update());
    server.addEventListener("back", () => {
      if (this.#answer === "failed") this.#askAfresh();
    });
  }

  toggle() {
    this.#isOn = !this.#isOn;
    byId("heat").ariaPressed = String(this.#isOn);
    hush();
    this.#askAfresh();
  }

  #askAfresh() {
    this.#asker.hangUp();
    this.#asked = "";
    this.#update();
  }

  /** A chosen piece that is on the board counts as lifted, so that the map shows where else it may go. */
  #position() {
    const { position, placed, chosen } = this.game;
    return { ...position, placed: placed.filter((copy) => copy !== chosen?.from) };
  }

  #update() {
    const { chosen, position } = this.game;
    if (this.#isOn && chosen) this.#ask(this.#position());
    if (!this.#haveChanged(this.#isOn, this.#answer, chosen, position)) return;
    const { legend, warmths = [], spoken = "" } = this.#display();
    this.view.showHeat(warmths);
    stand("legend", legend);
    write("heat-in-words", { text: spoken });
  }

  /** @param {Position} position */
  #ask(position) {
    if (JSON.stringify(position) === this.#asked) return;
    this.#asked = JSON.stringify(position);
    this.#answer = "awaited";
    /** @param {Replies["heat"] | "failed"} answer */
    const settle = (answer) => {
      this.#answer = answer;
      this.#update();
    };
    void this.#asker.ask((signal) => askAbout("heat", position, signal), settle, () => settle("failed"));
  }

  /** @returns {Display} */
  #display() {
    const { chosen, puzzle } = this.game;
    const answer = this.#answer;
    if (!this.#isOn) return { legend: null };
    if (!chosen) return { legend: { text: "Choose a piece to see its heat map." } };
    if (answer === "awaited") return { legend: { text: "Counting for the heat map…" } };
    if (answer === "failed") return { legend: { text: "There is no heat map, since the server gave no answer." } };
    if (answer.outcome === "undecided") {
      return { legend: { text: "There is no heat map yet: the count ran out of time. Place a piece or two first." } };
    }
    const { placed } = this.#position();
    if (answer.outcome === "none") {
      const { detail } = deadEnd(answer, placed.length === 0);
      return { legend: { ...detail, text: `There is no heat map. ${detail.text}` } };
    }

    const { name } = puzzle.pieces[chosen.piece];
    const covered = coveredBy(puzzle, placed);
    const chances = answer.chances[chosen.piece];
    const all = puzzle.board.tiles.map((tile, index) => ({ tile, chance: chances[index] }));
    const free = all.filter(({ tile }) => !covered.has(String(tile.at)));
    const warmths = free.filter(({ chance }) => chance > 0);
    const solutions = `the ${solutionsInWords(answer.total)} left${chosen.from ? " if it is lifted" : ""}`;
    if (warmths.length === 0) return { legend: { text: `${name} covers no free cell in ${solutions}.` } };
    const legend = { text: `How often ${name} covers each cell in ${solutions}.` };
    return { legend, warmths, spoken: readOut(puzzle, name, warmths, free.length) };
  }
}
