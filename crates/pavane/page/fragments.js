// The fragments of a jigsaw on the table. They are drawn where they belong, so two groups fit together
// exactly when they have been moved by the same shift. Lengths are in cells.

import { stage, svg, transform } from "./dom.js";
import { boxAround, distance, middle, minus, plus, sharpPath, within } from "./geometry.js";

/** @import {Box, Fragment, Point} from "./types.js" */

/** @typedef {{members: number[], shift: Point, element: SVGElement}} Group Fragments that have joined. */
/**
 * How the groups lie, on a table of any size. A `place` is a group's middle, as shares of the table's longer side and
 * of its shorter one, so that the groups keep their distances when a phone is turned.
 * @typedef {{members: number[], place: Point}[]} Scatter
 */

/** How near neighbours must come to join. */
const REACH = 0.35;
/** The table's area, against the picture's. */
const ROOM = 3.6;
/** The most of the table's width or height that the picture may take. */
const MOST_SHARE = 0.9;
/** Places are rounded, so that a group that was only touched has not moved. */
const PLACE_DIGITS = 5;

/** @type {(fragment: Fragment, index: number, picture: Box) => SVGElement} */
function cut({ slices: [{ outline }] }, index, picture) {
  const d = sharpPath(outline);
  const id = `cut-${index}`;
  const image = { href: "picture", preserveAspectRatio: "xMidYMid slice", "clip-path": `url(#${id})` };
  return svg(
    "g",
    { class: "fragment", "data-fragment": index },
    svg("clipPath", { id }, svg("path", { d })),
    svg("path", { class: "cell", d }),
    svg("image", { ...image, ...picture }),
    svg("path", { class: "edge", d }),
  );
}

export class Table {
  /** @type {Group[]} */
  groups = [];
  /** The pixels in a cell. */
  unit = 1;
  /** @type {Box} */
  #area = { x: 0, y: 0, width: 1, height: 1 };
  #top = svg("g");

  /** @param {Fragment[]} fragments @param {Box} picture */
  constructor(fragments, picture) {
    this.fragments = fragments;
    this.picture = picture;
    this.cuts = fragments.map((fragment, member) => cut(fragment, member, picture));
    stage.append(svg("rect", { class: "tray", rx: 16, width: "100%", height: "100%" }), this.#top);
    this.#measure();
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = stage;
    const { picture } = this;
    const roomy = Math.sqrt((width * height) / (picture.width * picture.height * ROOM));
    this.unit = Math.min(roomy, (MOST_SHARE * width) / picture.width, (MOST_SHARE * height) / picture.height);
    this.#area = { x: 0, y: 0, width: width / this.unit, height: height / this.unit };
    this.#top.setAttribute("transform", transform([0, 0], this.unit));
  }

  /** @param {Group} group */
  #boxOf({ members }) {
    return boxAround(members.flatMap((member) => this.fragments[member].slices[0].outline.flat()));
  }

  /** @param {Group} group */
  #cellsIn({ members }) {
    return members.reduce((count, member) => count + this.fragments[member].tiles.length, 0);
  }

  /** Swaps across and down on an upright table. It is its own inverse. @param {Point} point @returns {Point} */
  #lengthwise([x, y]) {
    return this.#area.width < this.#area.height ? [y, x] : [x, y];
  }

  /** Moves a group, as far as its middle stays in an area. @param {Group} group @param {Point} shift */
  carry(group, shift, area = this.#area) {
    const centre = middle(this.#boxOf(group));
    group.shift = minus(within(plus(centre, shift), area), centre);
    group.element.setAttribute("transform", transform(group.shift, 1));
  }

  /** Moves a group, as far as all of it stays on the table. @param {Group} group @param {Point} shift */
  #rest(group, shift) {
    const { width, height } = this.#boxOf(group);
    const inner = { x: width / 2, y: height / 2, width: this.#area.width - width, height: this.#area.height - height };
    this.carry(group, shift, inner);
  }

  /** @param {Group} group @param {Point} place */
  #restAt(group, place) {
    const [across, down] = this.#lengthwise(place);
    this.#rest(group, minus([across * this.#area.width, down * this.#area.height], middle(this.#boxOf(group))));
  }

  /** @returns {Scatter} */
  scatter() {
    const rounded = (/** @type {number} */ share) => Number(share.toFixed(PLACE_DIGITS));
    return this.groups.map((group) => {
      const [x, y] = plus(middle(this.#boxOf(group)), group.shift);
      const place = this.#lengthwise([rounded(x / this.#area.width), rounded(y / this.#area.height)]);
      return { members: [...group.members], place };
    });
  }

  /** Single fragments in a grid, in a random order. @returns {Scatter} */
  shuffled() {
    const count = this.fragments.length;
    const rows = Math.ceil(Math.sqrt((count * this.#area.height) / this.#area.width));
    const columns = Math.ceil(count / rows);
    const order = this.fragments.map((_, member) => ({ member, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
    return order.map(({ member }, index) => {
      const across = ((index % columns) + 0.7) / (columns + 0.4);
      const down = (Math.floor(index / columns) + 0.7) / (rows + 0.4);
      return { members: [member], place: this.#lengthwise([across, down]) };
    });
  }

  /** @param {Scatter} scatter */
  lay(scatter) {
    const focused = this.groups.find(({ element }) => element === document.activeElement);
    this.groups = scatter.map(({ members, place }) => {
      const element = svg("g", { class: "piece group", role: "button", tabindex: 0 });
      /** @type {Group} */
      const group = { members: [], shift: [0, 0], element };
      this.#add(group, members);
      this.#restAt(group, place);
      return group;
    });
    const largestFirst = this.groups.toSorted((a, b) => this.#cellsIn(b) - this.#cellsIn(a));
    this.#top.replaceChildren(...largestFirst.map(({ element }) => element));
    if (focused) this.groups.find(({ members }) => members.includes(focused.members[0]))?.element.focus();
  }

  /** Fits the table to the stage. @param {Scatter} scatter The one that is on the table. */
  resize(scatter) {
    this.#measure();
    this.groups.forEach((group, index) => this.#restAt(group, scatter[index].place));
  }

  /** @param {Group} group @param {number[]} members */
  #add(group, members) {
    group.members.push(...members);
    group.element.append(...members.map((member) => this.cuts[member]));
    group.element.ariaLabel = `Fragment ${group.members.map((member) => member + 1).join(", ")}`;
  }

  /** @param {Group} group */
  raise(group) {
    this.#top.append(group.element);
  }

  /** Joins a group to the neighbours that it meets. @param {Group} group */
  join(group) {
    const meets = (/** @type {Group} */ other) =>
      other !== group &&
      distance(other.shift, group.shift) < REACH &&
      other.members.some((member) => this.fragments[member].neighbours.some((next) => group.members.includes(next)));
    for (let other = this.groups.find(meets); other; other = this.groups.find(meets)) {
      this.groups.splice(this.groups.indexOf(other), 1);
      other.element.remove();
      this.#add(group, other.members);
      group.shift = other.shift;
    }
  }

  /** Lets a group go: wholly on the table, and under all smaller ones, so that it hides none. @param {Group} group */
  putDown(group) {
    this.#rest(group, group.shift);
    const smaller = this.groups.filter((other) => this.#cellsIn(other) < this.#cellsIn(group));
    const lowest = [...this.#top.children].find((child) => smaller.some(({ element }) => element === child));
    const hadFocus = document.activeElement === group.element;
    this.#top.insertBefore(group.element, lowest ?? null);
    if (hadFocus) group.element.focus();
  }
}
