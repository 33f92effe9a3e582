// Playing a jigsaw: a picture cut along a solution.

import { remember } from "./address.js";
import { STEP_KEYS, byId, onResize, pointOf, stage } from "./dom.js";
import { Table } from "./fragments.js";
import { fitToPicture } from "./framing.js";
import { minus, plus, scaled } from "./geometry.js";
import { showOutlook, stand } from "./notice.js";
import { Timeline } from "./timeline.js";
import { offerTools, undoAndRedo } from "./toolbar.js";

/** @import {Group, Scatter} from "./fragments.js" */
/** @import {Fragment, Point, Puzzle} from "./types.js" */

/** In cells. It is less than the reach within which neighbours join, so that an arrow key cannot step over that. */
const KEY_STEP = 0.25;
const KEPT_MOVES = 50;

class Jigsaw {
  /** @type {{pointer: number, group: Group, grip: Point} | null} */
  #drag = null;
  /** @type {Group | null} What the last move took somewhere by the arrows. More arrows add to that move. */
  #nudged = null;
  #enableTools;

  /** @param {Table} table @param {string} identity A game that was kept under another is not this one. */
  constructor(table, identity) {
    this.table = table;
    this.identity = identity;
    const kept = history.state?.jigsaw === identity ? history.state : { present: table.shuffled() };
    /** @type {Timeline<Scatter>} */
    this.timeline = new Timeline(kept.present, kept.past, kept.future);
    const tools = { ...undoAndRedo(this), restart: { run: () => this.#restart() } };
    this.#enableTools = offerTools(tools, (action) => this.#drag || action());
    this.#listenToPointers();
    this.#listenToKeys();
    this.#lay();
    onResize(stage, () => table.resize(this.timeline.present));
  }

  undo() {
    if (this.timeline.undo()) this.#lay();
  }

  redo() {
    if (this.timeline.redo()) this.#lay();
  }

  #restart() {
    this.timeline.add(this.table.shuffled());
    this.#lay();
  }

  #lay() {
    this.table.lay(this.timeline.present);
    this.#report();
  }

  #report() {
    const parts = this.table.groups.length;
    showOutlook(parts === 1 ? { text: "Solved!", tone: "won" } : { text: `${parts} parts to join` });
    this.#enableTools();
    remember({ jigsaw: this.identity, ...this.timeline.nearest(KEPT_MOVES) });
  }

  /** Ends a move. @param {Group} group @param {"drop" | "nudge"} kind Only a drop joins neighbours. */
  #finish(group, kind) {
    if (kind === "drop") this.table.join(group);
    this.table.putDown(group);
    const scatter = this.table.scatter();
    if (JSON.stringify(scatter) === JSON.stringify(this.timeline.present)) return;
    if (kind === "nudge" && group === this.#nudged) this.timeline.amend(scatter);
    else this.timeline.add(scatter);
    this.#nudged = kind === "nudge" ? group : null;
    this.#report();
  }

  /** @param {Event} event */
  #groupOf({ target }) {
    return this.table.groups.find(({ element }) => target instanceof Node && element.contains(target));
  }

  #listenToPointers() {
    const { table } = this;
    const onTable = (/** @type {PointerEvent} */ event) => scaled(pointOf(event), 1 / table.unit);
    stage.addEventListener("pointerdown", (event) => {
      const group = this.#groupOf(event);
      if (!group || this.#drag || event.button !== 0) return;
      this.#drag = { pointer: event.pointerId, group, grip: minus(onTable(event), group.shift) };
      table.raise(group);
      stage.setPointerCapture(event.pointerId);
    });
    stage.addEventListener("pointermove", (event) => {
      if (this.#drag?.pointer !== event.pointerId) return;
      table.carry(this.#drag.group, minus(onTable(event), this.#drag.grip));
    });
    /** @param {PointerEvent} event */
    const release = (event) => {
      if (this.#drag?.pointer !== event.pointerId) return;
      this.#finish(this.#drag.group, "drop");
      this.#drag = null;
    };
    stage.addEventListener("pointerup", release);
    stage.addEventListener("pointercancel", release);
  }

  #listenToKeys() {
    stage.addEventListener("keydown", (event) => {
      const group = this.#groupOf(event);
      const step = STEP_KEYS[event.key];
      if (!group || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (step) this.table.carry(group, plus(group.shift, [step[0], step[1]], event.shiftKey ? 1 : KEY_STEP));
      else this.#finish(group, "drop");
    });
    // A key that is held repeats more often than a browser lets a page write its history.
    stage.addEventListener("keyup", (event) => {
      const group = this.#groupOf(event);
      if (group && STEP_KEYS[event.key]) this.#finish(group, "nudge");
    });
  }
}

/** @param {Puzzle} puzzle @param {Fragment[]} solution */
export async function playJigsaw(puzzle, solution) {
  const { picture, fragments } = await fitToPicture(puzzle.board, solution);
  byId("keys").textContent = "Tab chooses · arrows move, and faster with Shift · Enter joins";
  stand("welcome", { text: "Drag neighbours together, and they join." });
  // The puzzle's identity covers the picture, but another run may cut it along another solution.
  const identity = JSON.stringify([puzzle.identity, solution.map(({ tiles }) => tiles.map(({ at }) => at))]);
  new Jigsaw(new Table(fragments, picture), identity);
}
