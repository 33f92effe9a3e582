// Keeps the position in the address, and what can be undone and redone in the browser's entry for it:
// `#open=Dec&open=25&placed=0.3.1.2.0_4.0.0.0.0&puzzle=1f2e3d4c5b`. A piece is its number, pose and shift.

import { Silence, askAbout, server } from "./api.js";
import { complain } from "./notice.js";
import { Timeline } from "./timeline.js";
import { wordsOf } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Challenge, Placed, Position, Puzzle} from "./types.js" */

/** How many moves can still be undone after a reload. Browsers bound the size of an entry. */
const KEPT_MOVES = 200;
/** How much of a faulty part a message repeats. */
const EXCERPT = 24;

/** @type {(puzzle: Puzzle, position: Position) => string} */
function encode({ identity }, { placed, open, challenge }) {
  const fields = new URLSearchParams(open.map((label) => ["open", label]));
  const pieces = placed.map(({ piece, pose, at }) => [piece, pose, ...at].join("."));
  if (pieces.length > 0) fields.set("placed", pieces.join("_"));
  if (challenge) fields.set("challenge", `${challenge.grade}.${challenge.given}`);
  // It comes last, so that an address that was cut short is known by its lack.
  fields.set("puzzle", identity);
  return `#${fields}`;
}

/** @type {(text: string) => Placed} */
function decodePlaced(text) {
  if (!/^\d{1,6}\.\d{1,6}(\.-?\d{1,9}){3}$/.test(text)) {
    throw new Error(`“${text.slice(0, EXCERPT)}” is not a piece and its place`);
  }
  const [piece, pose, x, y, z] = text.split(".").map(Number);
  return { piece, pose, at: [x, y, z] };
}

/** @type {(text: string | null, placed: Placed[]) => Challenge | null} */
function decodeChallenge(text, placed) {
  if (text === null) return null;
  const [grade, given] = text.split(".").map(Number);
  if (/^[1-5]\.\d+$/.test(text) && given <= placed.length) return { grade, given };
  throw new Error(`“${text.slice(0, EXCERPT)}” is not a grade and a number of its pieces`);
}

/** @type {(puzzle: Puzzle, hash: string) => Position} */
function decode({ identity }, hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const named = fields.get("puzzle");
  if (named?.length !== identity.length) throw new Error("its end, which names the puzzle, is missing or damaged");
  if (named !== identity) throw new Error("it belongs to another puzzle");
  const stray = [...fields.keys()].find((key) => !["open", "placed", "challenge", "puzzle"].includes(key));
  if (stray !== undefined) throw new Error(`“${stray.slice(0, EXCERPT)}” means nothing here`);
  const placed = fields.get("placed")?.split("_").map(decodePlaced) ?? [];
  return { placed, open: fields.getAll("open"), challenge: decodeChallenge(fields.get("challenge"), placed) };
}

/**
 * Writes the browser's entry. Safari refuses that when it is done very often, and the next move then catches up.
 * @param {unknown} state @param {string} [hash] @param {boolean} [isNew]
 */
export function remember(state, hash, isNew = false) {
  try {
    history[isNew ? "pushState" : "replaceState"](state, "", hash);
  } catch (error) {
    complain(`the browser would not keep this move: ${wordsOf(error)}`);
  }
}

/** Resolves when the game in the address, if any, is on the board. @param {Game} game */
export async function keepInAddress(game) {
  const { puzzle } = game;
  /** An address that could not be read is never overwritten: the game goes on in a new entry. */
  let isForeign = false;

  /** @type {(positions: Position[]) => string[]} */
  const encodeAll = (positions) => positions.map((position) => encode(puzzle, position));
  /** @type {(hashes?: string[]) => Position[]} */
  const decodeAll = (hashes = []) => hashes.map((hash) => decode(puzzle, hash));

  async function read() {
    const { hash } = location;
    const { state } = history;
    isForeign = true;
    try {
      const position = hash ? decode(puzzle, hash) : game.start;
      const { refusal } = hash ? await askAbout("check", position) : { refusal: null };
      if (hash !== location.hash) return;
      if (refusal !== null) throw new Error(refusal);
      isForeign = false;
      game.resume(new Timeline(position, decodeAll(state?.earlier), decodeAll(state?.later)));
    } catch (error) {
      if (error instanceof Silence) server.addEventListener("back", () => isForeign && read(), { once: true });
      complain(`the game in this address cannot be loaded: ${wordsOf(error)}`);
    }
  }

  game.addEventListener("move", () => {
    const { present, past, future } = game.timeline.nearest(KEPT_MOVES);
    remember({ earlier: encodeAll(past), later: encodeAll(future) }, encode(puzzle, present), isForeign);
    isForeign = false;
  });
  addEventListener("hashchange", read);
  await read();
}
