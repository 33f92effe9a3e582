// Things put into words: errors, cells and numbers, and what the solver's answers come to.

/** @import {Notice} from "./notice.js" */
/** @import {Best, Cell, DeadEnd, Puzzle, Tally} from "./types.js" */

/** @typedef {Notice & {detail?: Notice}} Outlook A few words for the header, and perhaps a message. */

/** The most digits that are written out. */
const DIGITS = 18;

/** @type {Outlook} */
export const LOCKED = { text: "It fits, but is locked", tone: "bad" };

/** @type {(words: string) => string} A piece's name keeps its letter case, since it starts with a backtick. */
export const sentence = (words) =>
  words.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replaceAll("`", "").replace(/[^.?]$/, "$&.");

/** @type {(error: unknown) => string} */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(names: string[]) => string} */
export const listInWords = (names) => new Intl.ListFormat("en-GB").format(names);

/** @type {(puzzle: Puzzle, cell: Cell) => string} */
export const cellInWords = ({ solid }, cell) => cell.slice(0, solid ? 3 : 2).join(" ");

/** @type {(chance: number) => string} Only never gives 0%, and only always gives 100%. */
export function percentOf(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return `${chance < 1 ? Math.min(99, Math.round(100 * chance)) : 100}%`;
}

/** @type {(digits: string) => string} */
export function solutionsInWords(digits) {
  if (digits.length > DIGITS) return `${digits[0]}.${digits.slice(1, 3)}… × 10^${digits.length - 1} solutions`;
  return digits === "1" ? "1 solution" : `${BigInt(digits).toLocaleString("en-GB")} solutions`;
}

/** @type {(digits: string) => string} */
const solutionsLeft = (digits) => `${solutionsInWords(digits)} ${digits === "1" ? "remains" : "remain"}`;

/**
 * @param {DeadEnd} end
 * @param {boolean} isWhole Whether it is said of the empty board.
 * @returns {Outlook & {detail: Notice}}
 */
export function deadEnd({ reason, cells }, isWhole) {
  const lead = isWhole ? "the puzzle has no solution" : "no solution is left";
  const detail = sentence(reason ? `${lead}: ${reason}` : isWhole ? lead : `${lead}. Take a piece back`);
  const text = isWhole ? "This puzzle has no solution" : "No solution from here";
  return { text, tone: "bad", detail: { text: detail, tone: "bad", cells } };
}

/** @param {Tally} tally One that is not 0. @returns {Outlook} */
export function counted({ solved, total, at_least: atLeast }) {
  if (solved) return { text: "Solved!", tone: "won" };
  if (total !== null) return { text: solutionsLeft(total), tone: "good" };
  if (atLeast === null) return { text: "Too hard to tell yet" };
  return { text: `At least ${solutionsLeft(atLeast)}`, tone: "good" };
}

/**
 * Progress towards the best packing.
 * @param {number} covered The cells under the pieces.
 * @param {Best | undefined} here From this position, if the search found any.
 * @param {Best | undefined} whole From the empty board.
 * @returns {Outlook}
 */
export function packed(covered, here, whole) {
  if (!whole) return { text: `${covered} cells covered` };
  const goal = Math.max(whole.covered, here?.covered ?? 0);
  const isProved = goal === whole.bound;
  const text = `${covered} of ${goal} cells covered`;
  if (here?.solved && covered === goal) {
    if (isProved) return { text: `Best packing: ${covered} cells!`, tone: "won" };
    const doubt = `That equals the best that was found. None covers more than ${whole.bound}.`;
    return { text, tone: "good", detail: { text: doubt } };
  }
  if (!here || here.bound >= goal) return { text, tone: here?.covered === goal ? "good" : "plain" };
  const limit = here.bound === covered ? "Nothing more fits" : `At most ${here.bound} cells can be covered from here`;
  return { text, tone: "bad", detail: { text: `${limit}. Take a piece back to reach ${goal}.`, tone: "bad" } };
}
