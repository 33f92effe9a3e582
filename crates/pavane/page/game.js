// The state of play: the position, its history, and the piece in hand. The server judges every drop.

import { check } from "./api.js";
import { complain, narrate, say } from "./dom.js";
import { boxOf, cellsOf, clamp, distance, middle, minus, plus, poseOf, shiftOf, snap, within } from "./geometry.js";

/** @import {Motion, Placed, Point, Puzzle} from "./types.js" */

/**
 * A copy on the board, or with `from` null the top of its piece's stack in the tray.
 * @typedef {{piece: number, from: Placed | null}} Choice
 */
/**
 * A lifted piece. It stays in the position until it is dropped, so that putting it back costs nothing.
 * `centre` is not snapped, so that turning does not make it wander.
 * @typedef {Choice & {pose: number, centre: Point, layer: number}} Hand
 */

/** Sends "position" when the pieces on the board change, and "change" when anything does. */
export class Game extends EventTarget {
  /** @type {Placed[][]} */
  history = [];
  /** @type {Choice | null} */
  chosen = null;
  /** @type {Hand | null} */
  hand = null;
  /** @type {Promise<void> | null} A drop that awaits the server's verdict. */
  pending = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    super();
    this.puzzle = puzzle;
    this.placed = puzzle.start;
    this.trayPoses = puzzle.pieces.map(() => 0);
    this.boardCells = new Set(puzzle.board.tiles.map((tile) => String(tile.at)));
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

  /** @param {Choice | null} choice */
  choose(choice) {
    [this.chosen, this.hand] = [choice, null];
    this.changed();
  }

  /** Lifts a piece where it lies, or brings it from the tray to the first free cell. @param {Choice} choice */
  lift({ piece, from }) {
    if (!from && this.inTray(piece) <= 0) return;
    const { puzzle } = this;
    const pose = from?.pose ?? this.trayPoses[piece];
    const box = boxOf(poseOf(puzzle, { piece, pose }));
    const taken = new Set(this.placed.flatMap((placed) => cellsOf(puzzle, placed)).map(String));
    const free = puzzle.board.tiles.find((tile) => !taken.has(String(tile.at))) ?? puzzle.board.tiles[0];
    const corner = boxOf({ tiles: [], slices: [{ layer: 0, outline: [free.corners] }] });
    const at = from?.at ?? snap(puzzle, [corner.x - box.x, corner.y - box.y], free.at[2]);
    this.chosen = { piece, from };
    this.hand = { piece, from, pose, centre: plus(middle(box), shiftOf(puzzle, at)), layer: at[2] };
    this.carry(this.hand.centre, at[2]);
  }

  /** @param {Point} centre @param {number} layer Where the piece's first layer goes, if the rest then fit. */
  carry(centre, layer) {
    if (!this.hand) return;
    const [layers, own] = [this.puzzle.board.slices, poseOf(this.puzzle, this.hand).slices];
    const last = layers[layers.length - 1].layer - own[own.length - 1].layer;
    Object.assign(this.hand, { centre, layer: clamp(layer, layers[0].layer, last) });
    this.changed();
  }

  /** Moves the piece in hand by whole steps. @param {number} columns @param {number} rows @param {number} layers */
  step(columns, rows, layers) {
    if (!this.hand) return;
    const [along, down] = this.puzzle.steps;
    const centre = plus(this.hand.centre, [columns * along.point[0], rows * down.point[1]]);
    /** @param {Point} point */
    const astray = (point) => distance(point, within(point, boxOf(this.puzzle.board)));
    if (astray(centre) <= Math.max(1, astray(this.hand.centre))) this.carry(centre, this.hand.layer + layers);
  }

  /** Where the piece in hand would land, unless that is clear of the board. @returns {Placed | null} */
  landing() {
    const target = this.hand && this.snapped(this.hand);
    return target && cellsOf(this.puzzle, target).some((cell) => this.boardCells.has(String(cell))) ? target : null;
  }

  /** @param {Hand} hand @returns {Placed} */
  snapped({ piece, pose, centre, layer }) {
    const shift = minus(centre, middle(boxOf(poseOf(this.puzzle, { piece, pose }))));
    return { piece, pose, at: snap(this.puzzle, shift, layer) };
  }

  /** Turns or flips the chosen piece, lifting it if it is on the board. @param {Motion} motion */
  reorient(motion, backwards = false) {
    if (!this.chosen) return say("Choose a piece first.");
    const { name, poses } = this.puzzle.pieces[this.chosen.piece];
    if (poses[0].after[motion] === undefined) return say(`${name} may not ${motion}.`, "bad");
    /** @param {number} pose */
    const next = (pose) =>
      backwards ? poses.findIndex(({ after }) => after[motion] === pose) : (poses[pose].after[motion] ?? pose);
    if (this.chosen.from && !this.hand) this.lift(this.chosen);
    if (this.hand) {
      this.hand.pose = next(this.hand.pose);
      this.carry(this.hand.centre, this.hand.layer);
    } else {
      this.trayPoses[this.chosen.piece] = next(this.trayPoses[this.chosen.piece]);
      this.changed();
    }
  }

  /** Leaves the position as it was. */
  putBack() {
    if (this.hand && !this.hand.from) this.trayPoses[this.hand.piece] = this.hand.pose;
    this.choose(this.chosen);
  }

  /** Sends the chosen piece to the tray. */
  remove() {
    if (!this.chosen?.from) return this.putBack();
    const { piece, from } = this.chosen;
    this.trayPoses[piece] = (this.hand ?? from).pose;
    this.play(this.placed.filter((placed) => placed !== from), { piece, from: null });
    narrate(`${this.puzzle.pieces[piece].name} is in the tray.`);
  }

  drop() {
    const [target, from] = [this.landing(), this.hand?.from];
    if (!target) return this.remove();
    if (from?.pose === target.pose && String(from.at) === String(target.at)) return this.putBack();
    const position = [...this.placed.filter((placed) => placed !== from), target];
    this.pending = check(position)
      .then(({ refusal }) => {
        if (refusal !== null) throw new Error(refusal);
        this.play(position, { piece: target.piece, from: target });
        narrate(`${this.puzzle.pieces[target.piece].name} is placed.`);
      })
      .catch((error) => {
        this.dispatchEvent(new Event("refusal"));
        this.putBack();
        complain(error);
      })
      .finally(() => {
        this.pending = null;
        this.changed();
      });
    this.changed();
  }

  /** @param {Placed[]} position @param {Choice | null} chosen */
  play(position, chosen = null) {
    this.history.push(this.placed);
    this.#show(position, chosen);
  }

  undo() {
    const position = this.history.pop();
    if (position) this.#show(position, null);
  }

  restart() {
    if (this.placed !== this.puzzle.start) this.play(this.puzzle.start);
  }

  /** @param {Placed[]} position @param {Choice | null} chosen */
  #show(position, chosen) {
    this.placed = position;
    say("");
    this.choose(chosen);
    this.dispatchEvent(new Event("position"));
  }
}
