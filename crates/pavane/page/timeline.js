// What Undo and Redo go through.

/** @template T */
export class Timeline {
  /** @param {T} present @param {T[]} past The latest is last. @param {T[]} future The next is first. */
  constructor(present, past = [], future = []) {
    this.present = present;
    this.past = past;
    this.future = future;
  }

  /** A new move ends what could be redone. @param {T} next */
  add(next) {
    this.past.push(this.present);
    this.amend(next);
  }

  /** Makes a move part of the last one. @param {T} next */
  amend(next) {
    this.present = next;
    this.future = [];
  }

  /** @returns {boolean} Whether there was a move to undo. */
  undo() {
    const earlier = this.past.pop();
    if (earlier === undefined) return false;
    this.future.unshift(this.present);
    this.present = earlier;
    return true;
  }

  /** @returns {boolean} Whether there was a move to redo. */
  redo() {
    const later = this.future.shift();
    if (later === undefined) return false;
    this.past.push(this.present);
    this.present = later;
    return true;
  }

  /** The present, with at most so many moves on each side. @param {number} moves */
  nearest(moves) {
    return { present: this.present, past: this.past.slice(-moves), future: this.future.slice(0, moves) };
  }
}
