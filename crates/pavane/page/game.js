// The state of play: the position, its history, and the piece in hand. The server judges every drop.

import { askAbout } from "./api.js";
import {
  boxAround, boxOf, cellsOf, clamp, coveredBy, fold, middle, minus, plus, poseOf, shiftOf, snap,
  unfoldedCellsOf, within,
} from "./geometry.js";
import { complain, hush, narrate, say } from "./notice.js";
import { Timeline } from "./timeline.js";

/** @import {Notice} from "./notice.js" */
/** @import {Cell, Motion, Placed, Point, Position, Puzzle} from "./types.js" */

/**
 * A copy on the board, or with `from` null the top of its piece's stack in the tray.
 * @typedef {{piece: number, from: Placed | null}} Choice
 */
/**
 * A lifted piece. It stays in the position until it is dropped, so that putting it back costs nothing.
 * `centre` is not snapped, so that turning does not make it wander.
 * @typedef {Choice & {pose: number, centre: Point, layer: number, by: Carrier}} Hand
 */
/**
 * What moved the piece in hand last. One that was only turned lands as soon as it fits.
 * @typedef {"turn" | "keys" | "pointer"} Carrier
 */

/** After this long without a verdict, the page says that it waits. */
const WAITING_MS = 1000;

/** Sends "position" when that changes, "move" when the player changed it, and "change" when anything changes. */
export class Game extends EventTarget {
  /** @type {Choice | null} */
  chosen = null;
  /** @type {Hand | null} */
  hand = null;
  /** @type {Promise<void> | null} A drop that awaits the server's verdict. */
  pending = null;
  /** @type {Point | null} What the chosen piece turned about, if it has just landed by a turn. */
  pivot = null;
  /** @type {Placed | null} Where a piece in hand last was. */
  lastTarget = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    super();
    this.puzzle = puzzle;
    const open = puzzle.markings.flatMap(({ kind, label }) => (kind === "open" && label !== null ? [label] : []));
    /** @type {Position} */
    this.start = { placed: puzzle.start, open, challenge: null };
    /** @type {Timeline<Position>} */
    this.timeline = new Timeline(this.start);
    this.trayPoses = puzzle.pieces.map(() => 0);
    this.boardCells = new Set(puzzle.board.tiles.map((tile) => String(tile.at)));
  }

  get position() {
    return this.timeline.present;
  }

  get placed() {
    return this.position.placed;
  }

  /** The pieces of a challenge. */
  get given() {
    return this.placed.slice(0, this.position.challenge?.given ?? 0);
  }

  /** What is asked ahead of the server's verdict waits for it. @param {() => void} action */
  inTurn(action) {
    void (this.pending ? this.pending.then(() => this.inTurn(action)) : action());
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} piece */
  inTray(piece) {
    const lifted = this.hand?.piece === piece && !this.hand.from ? 1 : 0;
    const used = this.placed.filter((placed) => placed.piece === piece).length;
    return (this.puzzle.pieces[piece].most ?? Infinity) - used - lifted;
  }

  /** What must be said if the piece in hand goes back, since that undoes a turn that the player can see. */
  get lostTurn() {
    const { hand } = this;
    if (!hand?.from || hand.pose === hand.from.pose) return null;
    return `${this.puzzle.pieces[hand.piece].name} was not dropped, and lies as it did before the turn.`;
  }

  /** Any piece in hand goes back where it was. @param {Choice | null} choice */
  choose(choice) {
    const { hand, lostTurn } = this;
    hush();
    if (hand && !hand.from) this.trayPoses[hand.piece] = hand.pose;
    if (lostTurn) say(lostTurn);
    this.chosen = choice;
    this.hand = null;
    this.pivot = null;
    this.changed();
  }

  /**
   * Lifts a piece where it lies, or brings it from the tray to the first free cell.
   * @param {Choice} choice @param {Carrier} by
   */
  lift({ piece, from }, by) {
    if (!from && this.inTray(piece) <= 0) return;
    const { puzzle } = this;
    const pose = from?.pose ?? this.trayPoses[piece];
    const box = boxOf(poseOf(puzzle, { piece, pose }));
    const taken = coveredBy(puzzle, this.placed);
    const free = puzzle.board.tiles.find((tile) => !taken.has(String(tile.at))) ?? puzzle.board.tiles[0];
    const corner = boxAround(free.corners);
    const at = from?.at ?? snap(puzzle, [corner.x - box.x, corner.y - box.y], free.at[2]);
    this.chosen = { piece, from };
    const centre = this.pivot ?? plus(middle(box), shiftOf(puzzle, at));
    this.hand = { piece, from, pose, centre, layer: at[2], by };
    this.carry(centre, at[2]);
  }

  /** @param {Point} centre @param {number} layer Where the piece's first layer goes, if the rest fit or wrap. */
  carry(centre, layer) {
    if (!this.hand) return;
    const layers = this.puzzle.board.slices;
    const own = poseOf(this.puzzle, this.hand).slices;
    const last = layers[layers.length - 1].layer - own[own.length - 1].layer;
    this.hand.centre = centre;
    this.hand.layer = this.puzzle.periods[2] > 0 ? fold(this.puzzle, layer, 2) : clamp(layer, layers[0].layer, last);
    this.lastTarget = this.snapped(this.hand);
    this.changed();
  }

  /** Moves the piece in hand by whole steps. @param {number} columns @param {number} rows @param {number} layers */
  step(columns, rows, layers) {
    if (!this.hand) return;
    this.hand.by = "keys";
    const [along, down] = this.puzzle.steps;
    const centre = plus(this.hand.centre, [columns * along.point[0], rows * down.point[1]]);
    const axis = columns === 0 ? 1 : 0;
    const board = boxOf(this.puzzle.board);
    const astray = (/** @type {Point} */ point) => Math.abs(minus(point, within(point, board))[axis]);
    const staysNear = this.puzzle.periods[axis] > 0 || astray(centre) <= Math.max(1, astray(this.hand.centre));
    if (staysNear) this.carry(centre, this.hand.layer + layers);
  }

  /** Where the piece in hand would land, unless that is clear of the board. @returns {Placed | null} */
  landing() {
    if (!this.hand) return null;
    const target = this.snapped(this.hand);
    // A pointer can take a piece away even from a board that wraps. Keys and turns take it round.
    const cells = this.hand.by === "pointer" ? unfoldedCellsOf(this.puzzle, target) : cellsOf(this.puzzle, target);
    const isOnBoard = (/** @type {Cell} */ [x, y, z]) => this.boardCells.has(String([x, y, fold(this.puzzle, z, 2)]));
    return cells.some(isOnBoard) ? target : null;
  }

  /** The position if the piece in hand were dropped. @param {Placed} target @returns {Position} */
  after(target) {
    return { ...this.position, placed: [...this.placed.filter((placed) => placed !== this.hand?.from), target] };
  }

  /** @param {Hand} hand @returns {Placed} */
  snapped({ piece, pose, centre, layer }) {
    const shift = minus(centre, middle(boxOf(poseOf(this.puzzle, { piece, pose }))));
    return { piece, pose, at: snap(this.puzzle, shift, layer) };
  }

  /** Turns or flips the chosen piece. One on the board lands if it fits, or stays in hand. @param {Motion} motion */
  reorient(motion, backwards = false) {
    if (!this.chosen) return say("Choose a piece first.");
    const { name, poses } = this.puzzle.pieces[this.chosen.piece];
    if (poses[0].after[motion] === undefined) return say(`${name} may not ${motion}.`, "bad");
    /** Shapes differ in their number of poses, so no change may lead to this one. @param {number} pose */
    const next = (pose) => {
      const previous = backwards ? poses.findIndex(({ after }) => after[motion] === pose) : -1;
      return previous >= 0 ? previous : (poses[pose].after[motion] ?? pose);
    };
    if (this.chosen.from && !this.hand) this.lift(this.chosen, "turn");
    if (this.hand) {
      this.hand.pose = next(this.hand.pose);
      this.carry(this.hand.centre, this.hand.layer);
      if (this.hand.by === "turn") this.drop(true);
    } else {
      hush();
      this.trayPoses[this.chosen.piece] = next(this.trayPoses[this.chosen.piece]);
      this.changed();
    }
  }

  /** Leaves the position as it was. */
  putBack() {
    this.choose(this.chosen);
  }

  /** Sends the chosen piece to the tray. */
  remove() {
    if (!this.chosen?.from) return this.putBack();
    const { piece, from } = this.chosen;
    this.trayPoses[piece] = (this.hand ?? from).pose;
    this.play({ placed: this.placed.filter((placed) => placed !== from) }, { piece, from: null });
    narrate(`${this.puzzle.pieces[piece].name} is in the tray.`);
  }

  /** @param {boolean} [isTrial] Whether a piece that does not fit stays in hand, and does not go back. */
  drop(isTrial = false) {
    const target = this.landing();
    const { hand } = this;
    if (!target || !hand) return isTrial ? undefined : this.remove();
    const land = (/** @type {() => void} */ settle) => {
      settle();
      this.pivot = isTrial ? hand.centre : null;
      narrate(`${this.puzzle.pieces[target.piece].name} is placed.`);
    };
    const isUnmoved = hand.from?.pose === target.pose && String(hand.from.at) === String(target.at);
    if (isUnmoved) return land(() => this.putBack());
    const refuse = (/** @type {unknown} */ why, /** @type {Cell[]} */ cells = []) => {
      this.dispatchEvent(new Event("refusal"));
      this.putBack();
      complain(why, cells);
    };
    const position = this.after(target);
    /** @type {Notice | null} */
    let waiting = null;
    const timer = setTimeout(() => (waiting = say("Waiting for the server…")), WAITING_MS);
    this.pending = askAbout("check", position)
      .then(({ refusal, cells }) => {
        if (this.hand !== hand) return;
        if (refusal === null) land(() => this.play(position, { piece: target.piece, from: target }));
        else if (isTrial) complain(refusal, cells);
        else refuse(refusal, cells);
      }, refuse)
      .finally(() => {
        clearTimeout(timer);
        hush(waiting);
        this.pending = null;
        this.changed();
      });
    this.changed();
  }

  /** @param {Partial<Position>} change @param {Choice | null} chosen */
  play(change, chosen = null) {
    this.timeline.add({ ...this.position, ...change });
    this.#moved(chosen);
  }

  /** A challenge is a new game, so that Undo stops at its card. @param {Placed[]} given @param {number} grade */
  beginChallenge(given, grade) {
    this.timeline = new Timeline({ ...this.position, placed: given, challenge: { grade, given: given.length } });
    this.#moved(null);
  }

  undo() {
    if (this.hand?.from) this.putBack();
    else if (this.timeline.undo()) this.#moved(null);
    else say(this.position.challenge ? "Undo goes no further back in this challenge." : "There is nothing to undo.");
  }

  redo() {
    if (this.timeline.redo()) this.#moved(null);
    else say("There is nothing to redo.");
  }

  /** The position that Restart leads to, unless that is this one. The open cells stay as they were chosen. */
  beginning() {
    const isAsServed = !this.position.challenge && String(this.position.open) === String(this.start.open);
    const placed = isAsServed ? this.start.placed : this.given;
    return JSON.stringify(placed) === JSON.stringify(this.placed) ? null : { placed };
  }

  restart() {
    const beginning = this.beginning();
    if (beginning) this.play(beginning);
  }

  /** Takes up a game that was kept. @param {Timeline<Position>} timeline */
  resume(timeline) {
    this.timeline = timeline;
    this.#showPosition(null);
  }

  /** @param {Choice | null} chosen */
  #moved(chosen) {
    this.#showPosition(chosen);
    this.dispatchEvent(new Event("move"));
  }

  /** @param {Choice | null} chosen */
  #showPosition(chosen) {
    this.hand = null;
    this.chosen = chosen;
    this.dispatchEvent(new Event("position"));
    this.choose(chosen);
  }
}
