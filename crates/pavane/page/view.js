// Draws the game on the stage.

import { boardLayer, flatSlice, loosePiece } from "./art.js";
import { narrate, stage, svg, transform } from "./dom.js";
import { cellsOf, looseBoxOf, middle, plus, poseOf, shiftOf } from "./geometry.js";
import { layOut } from "./layout.js";

/** @import {Choice, Game} from "./game.js" */
/** @import {Placed, Point} from "./types.js" */

export class View {
  /** @type {Point | null} Where the origin of a dragged piece is. */
  dragOrigin = null;
  /** @type {Map<Element, Choice>} */
  choices = new Map();
  #backdrop = svg("g", { "aria-hidden": "true" });
  #resting = svg("g");
  #lifted = svg("g");
  /** @type {unknown[]} What the resting pieces were drawn from. A drag then redraws only the piece in hand. */
  #drawnFrom = [];
  /** @type {DOMRect | undefined} Where a refused piece was let go. */
  #refusedAt;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.layout = layOut(game.puzzle, stage.clientWidth, stage.clientHeight);
    stage.append(this.#backdrop, this.#resting, this.#lifted);
    new ResizeObserver(() => this.#resize()).observe(stage.parentElement ?? stage);
    game.addEventListener("change", () => this.#draw());
    game.addEventListener("refusal", () => {
      this.#refusedAt = this.#lifted.lastElementChild?.getBoundingClientRect();
    });
  }

  #resize() {
    const { puzzle } = this.game;
    this.layout = layOut(puzzle, stage.clientWidth, stage.clientHeight);
    const layers = puzzle.board.slices.flatMap((slice, index) => {
      const { origin, box } = [...this.layout.layers.values()][index];
      const layer = svg("g", { transform: transform(origin, this.layout.unit) }, ...boardLayer(puzzle, slice));
      const above = { class: "caption", x: middle(box)[0], y: box.y - this.layout.unit * 0.11 - 12 };
      return puzzle.solid ? [layer, svg("text", above, `Layer ${slice.layer}`)] : [layer];
    });
    this.#backdrop.replaceChildren(svg("rect", { class: "tray", rx: 16, ...this.layout.tray }), ...layers);
    this.#draw();
  }

  #draw() {
    const { placed, chosen, hand, trayPoses, pending } = this.game;
    const hadFocus = stage.contains(document.activeElement);
    const sources = [placed, chosen, hand, String(trayPoses), this.layout];
    if (sources.some((source, index) => source !== this.#drawnFrom[index])) {
      this.#drawnFrom = sources;
      this.choices.clear();
      const onBoard = placed.filter((copy) => copy !== hand?.from).map((copy) => this.#placedPiece(copy));
      this.#resting.replaceChildren(...trayPoses.flatMap((_, piece) => this.#stack(piece)), ...onBoard);
    }
    this.#lifted.replaceChildren(...this.#inHand());
    stage.ariaBusy = String(pending !== null);
    const current = stage.querySelector(".chosen");
    if (hadFocus && !stage.contains(document.activeElement)) {
      const next = current ?? stage.querySelector("[tabindex]");
      if (next instanceof SVGElement) next.focus({ preventScroll: true });
    }
    if (current && this.#refusedAt) flyFrom(current, this.#refusedAt);
    this.#refusedAt = undefined;
  }

  /** @param {{piece: number, pose: number}} copy @param {string} kind @param {SVGElement[]} parts */
  #piece({ piece, pose }, kind, parts) {
    const { name, fill, ink, most } = this.game.puzzle.pieces[piece];
    const element = svg("g", { class: `piece ${kind}`, "data-name": name }, ...parts);
    // Copies that lie differently differ in tint, so that a tiling of one piece shows its pattern.
    const tint = most === 1 ? 0 : [0, 30, 15, 40][pose % 4];
    element.style.setProperty("--fill", `color-mix(in srgb, ${fill}, white ${tint}%)`);
    element.style.setProperty("--on-fill", ink);
    return element;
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
    const parts = loosePiece(puzzle.pieces[copy.piece], poseOf(puzzle, copy), puzzle.solid);
    return this.#piece(copy, kind, [svg("g", { transform: transform(origin, unit) }, ...parts)]);
  }

  /** @param {Placed} placed @param {string} kind */
  #snapped(placed, kind) {
    const [{ puzzle }, { layers, unit }] = [this.game, this.layout];
    const pose = poseOf(puzzle, placed);
    const slices = pose.slices.flatMap((slice) => {
      const layer = layers.get(slice.layer + placed.at[2]);
      if (!layer) return [];
      const place = transform(plus(layer.origin, shiftOf(puzzle, placed.at), unit), unit);
      return [svg("g", { transform: place }, flatSlice(puzzle.pieces[placed.piece], pose, slice))];
    });
    return this.#piece(placed, kind, slices);
  }

  /** @param {Placed} placed */
  #whereIs(placed) {
    const { puzzle } = this.game;
    const cells = cellsOf(puzzle, placed).map((cell) => cell.slice(0, puzzle.solid ? 3 : 2).join(" "));
    return `on ${cells.join(", ")}`;
  }

  /** @param {Placed} from */
  #placedPiece(from) {
    return this.#offer(this.#snapped(from, "placed"), { piece: from.piece, from }, this.#whereIs(from));
  }

  /** @param {number} piece */
  #stack(piece) {
    const [{ puzzle, trayPoses }, { slots, trayUnit }] = [this.game, this.layout];
    const [copy, left, slot] = [{ piece, pose: trayPoses[piece] }, this.game.inTray(piece), slots[piece]];
    const box = looseBoxOf(poseOf(puzzle, copy), puzzle.solid);
    const { least, most } = puzzle.pieces[piece];
    const isSingle = least === 1 && most === 1;
    const origin = plus(middle(slot), plus(middle(box), [0, isSingle ? 0 : 0.4]), -trayUnit);
    const top = this.#loose(copy, left > 0 ? "spare" : "spent", origin, trayUnit);
    if (left <= 0) return [svg("g", { "aria-hidden": "true" }, top)];

    const [reach, choice] = [svg("rect", { class: "reach", ...slot }), { piece, from: null }];
    this.choices.set(reach, choice);
    this.#offer(top, choice, `in the tray, ${most === null ? "any number" : left} left`);
    if (isSingle) return [reach, top];
    const under = left > 1 ? [this.#loose(copy, "shadow", plus(origin, [0.14, 0.14], trayUnit), trayUnit)] : [];
    const below = { x: middle(slot)[0], y: middle(slot)[1] + (box.height / 2 - 0.26) * trayUnit + 10 };
    const amount = most === null ? "× ∞" : `${least < most ? "≤" : "×"} ${left}`;
    const caption = svg("text", { class: "caption", ...below }, amount);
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
    return [this.#offer(this.#snapped(target, "held"), hand, "in hand")];
  }
}

/** @type {(element: Element, start: DOMRect) => void} */
function flyFrom(element, start) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [[fromX, fromY], [toX, toY]] = [middle(start), middle(element.getBoundingClientRect())];
  const translate = [`${fromX - toX}px ${fromY - toY}px`, "0 0"];
  element.animate({ translate }, { duration: 260, easing: "ease-out" });
}
