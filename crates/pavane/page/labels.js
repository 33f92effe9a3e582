// Choosing the labelled cells that stay open, such as a calendar's date: by a tap, or from a list for each group.
// Once pieces are down, a stray tap or arrow key would spoil the game, so it only proposes the change.

import { byId, stage } from "./dom.js";
import { coveredBy } from "./geometry.js";
import { hush, isNews, say } from "./notice.js";
import { listInWords } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Notice} from "./notice.js" */
/** @import {Cell} from "./types.js" */

/** @typedef {{label: string, group: number | null, at: Cell}} Labelled */

/** With these keys a closed list drops down, or loses the focus. Any other may change its value. */
const OPENING_KEYS = [" ", "F4", "Alt", "Tab"];

/** @type {(game: Game) => Labelled[]} */
const labelledCells = ({ puzzle }) =>
  puzzle.markings.flatMap(({ label, group }, index) =>
    label === null ? [] : [{ label, group, at: puzzle.board.tiles[index].at }],
  );

/** @type {(game: Game) => boolean} */
const isUnderWay = ({ placed, position }) => placed.length > 0 || position.challenge !== null;

/** @type {(game: Game, cell: Labelled) => boolean} */
const isOpen = (game, { label }) => game.position.open.includes(label);

/** @param {Game} game @param {Labelled} cell */
const pieceOn = ({ puzzle, placed }, { at }) => placed.find((copy) => coveredBy(puzzle, [copy]).has(String(at)));

/** Opens a cell in place of any other of its group, or closes it. @param {Game} game @param {Labelled} cell */
function toggle(game, cell) {
  const { placed, challenge } = game.position;
  const isRival = (/** @type {Labelled} */ { group }) => group !== null && group === cell.group;
  const staysOpen = (/** @type {Labelled} */ other) =>
    other.label === cell.label ? !isOpen(game, other) : isOpen(game, other) && !isRival(other);
  const open = labelledCells(game).filter(staysOpen).map(({ label }) => label);
  const cover = pieceOn(game, cell);
  game.play({ placed: placed.filter((copy) => copy !== cover), open, challenge: null });

  const sentences = [open.length === 0 ? "No cell is left open now." : `Left open now: ${listInWords(open)}.`];
  if (cover) sentences.push(`${game.puzzle.pieces[cover.piece].name} covered ${cell.label}, and is back in the tray.`);
  if (challenge) sentences.push("The challenge is over, and Undo brings it back.");
  say(sentences.join(" "));
}

/** @param {Game} game @param {Labelled} cell @param {string} gesture What confirms it. */
function propose(game, cell, gesture) {
  const change = isOpen(game, cell) ? `let ${cell.label} be covered` : `leave ${cell.label} open`;
  const cover = pieceOn(game, cell);
  const sentences = [`${gesture} to ${change}.`];
  if (cover) sentences.push(`${game.puzzle.pieces[cover.piece].name} would go back to the tray.`);
  if (game.position.challenge) sentences.push("The challenge would end.");
  return say(sentences.join(" "), "plain", [cell.at]);
}

/** @param {Game} game */
function listenToTaps(game) {
  const labelled = labelledCells(game);
  /** @type {{cell: Labelled, notice: Notice} | null} */
  let proposal = null;
  let wasHolding = false;
  // This is heard before the press lets go of the piece in hand, and clears the message.
  const onPress = () => {
    wasHolding = game.hand !== null;
    if (proposal && !isNews(proposal.notice)) proposal = null;
  };
  stage.addEventListener("pointerdown", onPress, { capture: true });
  // The press and the release of a click are on the cell itself, which a dropped piece's never are.
  stage.addEventListener("click", ({ target }) => {
    const cell = labelled.find(({ at }) => target instanceof SVGElement && target.dataset.cell === String(at));
    // A tap that puts back the piece in hand does nothing else.
    if (!cell || wasHolding) return;
    if (!isUnderWay(game) || proposal?.cell === cell) toggle(game, cell);
    else proposal = { cell, notice: propose(game, cell, "Tap it again") };
  });
}

/** @param {Game} game @param {string} name @param {Labelled[]} members */
function listOf(game, name, members) {
  const list = Object.assign(document.createElement("select"), { ariaLabel: name });
  list.append(new Option(`any ${name}`, ""), ...members.map(({ label }) => new Option(label, label)));
  /** A closed list changes at every key that is pressed on the way to the wanted label. */
  let isBrowsing = false;
  /** @type {Notice | null} */
  let proposal = null;

  const current = () => members.find((member) => isOpen(game, member));

  /** The cell to open or close, so that the board agrees with the list. */
  function wanted() {
    const shown = members.find(({ label }) => label === list.value);
    return shown === current() ? undefined : (shown ?? current());
  }

  function confirm() {
    const cell = wanted();
    if (cell) game.inTurn(() => toggle(game, cell));
  }

  function reset() {
    list.value = current()?.label ?? "";
    hush(proposal);
  }

  list.addEventListener("keydown", (event) => {
    isBrowsing = !event.altKey && !OPENING_KEYS.includes(event.key) && event.key !== "Enter";
    if (event.key === "Escape") reset();
    if (event.key !== "Enter" || !wanted()) return;
    event.preventDefault();
    confirm();
  });
  for (const type of ["keyup", "pointerdown"]) list.addEventListener(type, () => (isBrowsing = false));
  list.addEventListener("change", () => {
    const cell = wanted();
    if (!cell) hush(proposal);
    else if (isBrowsing && isUnderWay(game)) proposal = propose(game, cell, "Press Enter");
    else confirm();
  });
  list.addEventListener("blur", reset);
  game.addEventListener("position", reset);
  reset();
  return list;
}

/** @param {Game} game */
export function listenToLabels(game) {
  listenToTaps(game);
  const membersOf = (/** @type {number} */ group) => labelledCells(game).filter((cell) => cell.group === group);
  byId("groups").append(...game.puzzle.groups.map((name, group) => listOf(game, name, membersOf(group))));
}
