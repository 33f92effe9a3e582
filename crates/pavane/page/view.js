// Draws the game on the stage.

import { LETTER_WIDTH, boardLayer, captionOf, dress, flatSlice, loosePiece } from "./art.js";
import { onResize, stage, svg, transform, wantsStillness, watchSources } from "./dom.js";
import { boxOf, cellsOf, lapsOf, looseBoxOf, middle, plus, poseOf, shiftOf } from "./geometry.js";
import { CAPTION_TYPE, TRAY_CAPTION, layOut } from "./layout.js";
import { message, narrate, notices } from "./notice.js";
import { drawHeat, drawMarks } from "./overlays.js";
import { cellInWords } from "./words.js";

/** @import {Choice, Game} from "./game.js" */
/** @import {Warmth} from "./heat.js" */
/** @import {Cell, Placed, Point, Slice} from "./types.js" */

export class View {
  /** @type {Point | null} Where the origin of a dragged piece is. */
  dragOrigin = null;
  /** @type {Map<Element, Choice>} */
  choices = new Map();
  #backdrop = svg("g", { "aria-hidden": "true" });
  #heat = svg("g", { "aria-hidden": "true" });
  #resting = svg("g");
  #lifted = svg("g");
  #marks = svg("g", { "aria-hidden": "true" });
  /** Of the resting pieces, so that a drag redraws only the piece in hand. */
  #haveChanged = watchSources();
  /** @type {DOMRect | undefined} Where a refused piece was let go. */
  #refusedAt;
  /** @type {string[]} */
  #openDrawn = [];
  /** @type {Warmth[]} */
  #warmths = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.layout = layOut(game.puzzle, stage.clientWidth, stage.clientHeight);
    stage.append(svg("clipPath", { id: "box" }, svg("rect", boxOf(game.puzzle.board))));
    stage.append(this.#backdrop, this.#heat, this.#resting, this.#lifted, this.#marks);
    onResize(stage, () => this.#resize());
    game.addEventListener("change", () => this.#draw());
    game.addEventListener("position", () => game.position.open !== this.#openDrawn && this.#drawBoard());
    notices.addEventListener("change", () => this.#mark());
    game.addEventListener("refusal", () => {
      this.#refusedAt = this.#lifted.lastElementChild?.getBoundingClientRect();
    });
  }

  #resize() {
    this.layout = layOut(this.game.puzzle, stage.clientWidth, stage.clientHeight);
    this.#drawBoard();
    this.showHeat(this.#warmths);
    this.#draw();
    this.#mark();
  }

  #drawBoard() {
    const { puzzle, position } = this.game;
    const { layers, unit, tray } = this.layout;
    this.#openDrawn = position.open;
    const drawn = [...layers.values()].flatMap(({ origin, box }, index) => {
      const slice = puzzle.board.slices[index];
      const layer = svg("g", { transform: transform(origin, unit) }, ...boardLayer(puzzle, slice, position.open, unit));
      const above = { class: "caption layer", x: middle(box)[0], y: box.y - unit * 0.11 - 11 };
      return puzzle.solid ? [layer, svg("text", above, this.#nameOf(slice, box.width))] : [layer];
    });
    this.#backdrop.replaceChildren(svg("rect", { class: "tray", rx: 16, ...tray }), ...drawn);
  }

  /** @param {Slice} slice @param {number} width In pixels. */
  #nameOf(slice, width) {
    const { slices } = this.game.puzzle.board;
    const end = slice === slices[0] ? "bottom" : slice === slices.at(-1) ? "top" : "";
    const isRoomy = width > "Layer 00, bottom".length * LETTER_WIDTH * CAPTION_TYPE;
    if (isRoomy) return end ? `Layer ${slice.layer}, ${end}` : `Layer ${slice.layer}`;
    return end || String(slice.layer);
  }

  #mark() {
    this.#marks.replaceChildren(...drawMarks(this.game.puzzle, this.layout, message(), this.game.lastTarget));
  }

  /** @param {Warmth[]} warmths */
  showHeat(warmths) {
    this.#warmths = warmths;
    this.#heat.replaceChildren(...drawHeat(this.game.puzzle, this.layout, warmths));
  }

  focusChosen() {
    const next = stage.querySelector(".chosen") ?? stage;
    if (next instanceof SVGElement) next.focus({ preventScroll: true });
  }

  #draw() {
    const { placed, chosen, hand, trayPoses, pending } = this.game;
    const hadFocus = stage.contains(document.activeElement);
    if (this.#haveChanged(this.game.position, chosen, hand, String(trayPoses), this.layout)) {
      this.choices.clear();
      const onBoard = placed.filter((copy) => copy !== hand?.from).map((copy) => this.#placedPiece(copy));
      this.#resting.replaceChildren(...trayPoses.flatMap((_, piece) => this.#stack(piece)), ...onBoard);
    }
    this.#lifted.replaceChildren(...this.#inHand());
    stage.ariaBusy = String(pending !== null);
    const current = stage.querySelector(".chosen");
    if (hadFocus && !stage.contains(document.activeElement)) this.focusChosen();
    if (current && this.#refusedAt) flyFrom(current, this.#refusedAt);
    this.#refusedAt = undefined;
  }

  /** @param {{piece: number, pose: number}} copy @param {string} kind @param {SVGElement[]} parts */
  #piece(copy, kind, parts) {
    return dress(svg("g", { class: "piece" }, ...parts), this.game.puzzle, copy, kind);
  }

  /** @param {SVGElement} element @param {Choice} choice @param {string} where */
  #offer(element, choice, where) {
    const { chosen, hand, puzzle } = this.game;
    const isChosen = hand ? choice === hand : chosen?.piece === choice.piece && chosen.from === choice.from;
    element.classList.toggle("chosen", isChosen);
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", "0");
    element.setAttribute("aria-label", `${puzzle.pieces[choice.piece].name}, ${where}`);
    this.choices.set(element, choice);
    return element;
  }

  /** @param {{piece: number, pose: number}} copy @param {string} kind @param {Point} origin @param {number} unit */
  #loose(copy, kind, origin, unit) {
    const { puzzle } = this.game;
    const parts = loosePiece(puzzle, puzzle.pieces[copy.piece].name, poseOf(puzzle, copy), unit);
    return this.#piece(copy, kind, [svg("g", { transform: transform(origin, unit) }, ...parts)]);
  }

  /** @param {Placed} placed @param {string} kind */
  #snapped(placed, kind) {
    const { puzzle } = this.game;
    const { layers, unit } = this.layout;
    const pose = poseOf(puzzle, placed);
    const laps = lapsOf(puzzle, placed);
    const clip = laps.length > 1 ? "url(#box)" : "none";
    /** @type {(slice: Slice, at: Cell) => SVGElement[]} */
    const draw = (slice, at) => {
      const layer = layers.get(slice.layer + at[2]);
      if (!layer) return [];
      const drawn = flatSlice(puzzle, puzzle.pieces[placed.piece].name, pose, slice, unit);
      const shifted = svg("g", { transform: transform(shiftOf(puzzle, at), 1) }, drawn);
      return [svg("g", { transform: transform(layer.origin, unit), "clip-path": clip }, shifted)];
    };
    const slices = pose.slices.flatMap((slice) => laps.flatMap(({ at }) => draw(slice, at)));
    return this.#piece(placed, kind, slices);
  }

  /** @param {Placed} placed */
  #whereIs(placed) {
    const { puzzle } = this.game;
    const cells = cellsOf(puzzle, placed).map((cell) => cellInWords(puzzle, cell));
    return `on ${cells.join(", ")}`;
  }

  /** @param {Placed} from */
  #placedPiece(from) {
    const { given, puzzle } = this.game;
    const where = this.#whereIs(from);
    if (!given.includes(from)) return this.#offer(this.#snapped(from, "placed"), { piece: from.piece, from }, where);
    const element = this.#snapped(from, "placed given");
    for (const body of element.querySelectorAll(".body")) {
      body.after(svg("path", { class: "hatch", d: body.getAttribute("d") ?? "" }));
    }
    return Object.assign(element, { role: "img", ariaLabel: `${puzzle.pieces[from.piece].name}, given ${where}` });
  }

  /** @param {number} piece */
  #stack(piece) {
    const { puzzle, trayPoses, placed } = this.game;
    const { slots, trayUnit } = this.layout;
    const left = this.game.inTray(piece);
    const slot = slots[piece];
    const kind = puzzle.pieces[piece];
    const used = placed.filter((copy) => copy.piece === piece);
    // The trace that a piece leaves in the tray shows how it lies.
    const copy = { piece, pose: left === 0 && used.length === 1 ? used[0].pose : trayPoses[piece] };
    const box = looseBoxOf(puzzle, poseOf(puzzle, copy));
    const centre = plus(middle(slot), [0, captionOf(kind, 0, false) ? -TRAY_CAPTION / 2 : 0]);
    const origin = plus(centre, middle(box), -trayUnit);
    const top = this.#loose(copy, left > 0 ? "spare" : "spent", origin, trayUnit);

    const below = { x: centre[0], y: centre[1] + (box.height / 2 + 0.14) * trayUnit + TRAY_CAPTION / 2 };
    const need = used.length < kind.least && kind.least !== kind.most ? " needed" : "";
    const words = captionOf(kind, used.length, top.querySelector(".name")?.textContent === kind.name);
    const caption = svg("text", { class: `caption${need}`, ...below }, words);
    if (left <= 0) return [svg("g", { "aria-hidden": "true" }, top, caption)];

    const reach = svg("rect", { class: "reach", ...slot });
    const choice = { piece, from: null };
    this.choices.set(reach, choice);
    const more = need && `, ${kind.least - used.length} needed`;
    this.#offer(top, choice, `in the tray, ${kind.most === null ? "any number" : left} left${more}`);
    const under = left > 1 ? [this.#loose(copy, "shadow", plus(origin, [0.14, 0.14], trayUnit), trayUnit)] : [];
    return [reach, svg("g", { "aria-hidden": "true" }, ...under, caption), top];
  }

  #inHand() {
    const { hand } = this.game;
    for (const element of this.#lifted.children) this.choices.delete(element);
    if (!hand) return [];
    if (this.dragOrigin) {
      const landing = this.game.landing();
      const held = this.#offer(this.#loose(hand, "held", this.dragOrigin, this.layout.unit), hand, "in hand");
      return landing ? [this.#snapped(landing, "shadow"), held] : [held];
    }
    const target = this.game.snapped(hand);
    narrate(`In hand ${this.#whereIs(target)}`);
    return [this.#offer(this.#snapped(target, "held hovering"), hand, "in hand")];
  }
}

/** @type {(element: Element, start: DOMRect) => void} */
function flyFrom(element, start) {
  if (wantsStillness()) return;
  const [fromX, fromY] = middle(start);
  const [toX, toY] = middle(element.getBoundingClientRect());
  const translate = [`${fromX - toX}px ${fromY - toY}px`, "0 0"];
  element.animate({ translate }, { duration: 260, easing: "ease-out" });
}
