// A picture cut along a solution. Fragments are drawn where they belong, so two groups fit together
// exactly when they have been moved by the same shift.

import { remember } from "./address.js";
import { STEP_KEYS } from "./controls.js";
import { byId, enable, pointOf, stage, svg, transform } from "./dom.js";
import { fitToPicture } from "./framing.js";
import { boxOf, distance, middle, minus, plus, scaled, sharpPath, within } from "./geometry.js";
import { showOutlook, stand } from "./notice.js";

/** @import {Box, Fragment, Point, Puzzle} from "./types.js" */

/** @typedef {{members: number[], shift: Point, element: SVGElement}} Group */
/** @typedef {Omit<Group, "element">[]} Spread How the fragments lie on the table. */

/** How near, in cells, neighbours must come to join. An arrow key moves by less. */
const REACH = 0.35;
const KEY_STEP = 0.25;
/** The table's area, against the picture's. */
const ROOM = 3.6;
const KEPT_MOVES = 50;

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

/** @param {Puzzle} puzzle @param {Fragment[]} solution */
export async function playJigsaw(puzzle, solution) {
  const { picture, fragments } = await fitToPicture(puzzle.board, solution);
  const centres = fragments.map((fragment) => middle(boxOf(fragment)));
  const cuts = fragments.map((fragment, member) => cut(fragment, member, picture));
  /** Another run may cut the same puzzle along another solution. */
  const identity = JSON.stringify(solution.map(({ tiles }) => tiles.map(({ at }) => at)));
  /** @type {Spread[]} The last is on the table, and Undo goes back through the others. */
  let spreads = history.state?.identity === identity ? history.state.spreads : [];
  const cloth = svg("rect", { class: "tray", rx: 16, width: "100%", height: "100%" });
  const table = svg("g");
  stage.append(cloth, table);
  /** @type {Group[]} */
  let groups = [];
  /** @type {{pointer: number, group: Group, grip: Point} | null} */
  let drag = null;
  let unit = 1;

  /** Keeps a group's middle on the table, where it can be reached. @param {Group} group @param {Point} shift */
  function move(group, shift) {
    const centre = middle(boxOf({ tiles: [], slices: group.members.flatMap((member) => fragments[member].slices) }));
    const area = { x: 0, y: 0, width: stage.clientWidth / unit, height: stage.clientHeight / unit };
    group.shift = minus(within(plus(centre, shift), area), centre);
    group.element.setAttribute("transform", transform(group.shift, 1));
  }

  function report() {
    const labelOf = (/** @type {Group} */ { members }) => `Fragment ${members.map((member) => member + 1).join(", ")}`;
    for (const group of groups) group.element.setAttribute("aria-label", labelOf(group));
    showOutlook(groups.length === 1 ? { text: "Solved!", tone: "won" } : { text: `${groups.length} parts to join` });
    enable("undo", spreads.length > 1);
    remember({ identity, spreads });
  }

  function record() {
    const spread = groups.map(({ members, shift }) => ({ members: [...members], shift }));
    if (JSON.stringify(spread) !== JSON.stringify(spreads.at(-1))) spreads = [...spreads.slice(-KEPT_MOVES), spread];
    report();
  }

  /** Puts a group under all smaller ones, so that it hides none of them. @param {Group} group */
  function sink(group) {
    const hadFocus = document.activeElement === group.element;
    const smaller = groups.filter(({ members }) => members.length < group.members.length).map(({ element }) => element);
    table.insertBefore(group.element, [...table.children].find((child) => smaller.some((it) => it === child)) ?? null);
    if (hadFocus) group.element.focus();
  }

  /** @param {Spread} spread */
  function lay(spread) {
    groups = spread.map(({ members, shift }) => {
      const attributes = { class: "piece group", role: "button", tabindex: 0 };
      const element = svg("g", attributes, ...members.map((member) => cuts[member]));
      const group = { members: [...members], shift, element };
      move(group, shift);
      return group;
    });
    const largestFirst = groups.toSorted((a, b) => b.members.length - a.members.length);
    table.replaceChildren(...largestFirst.map(({ element }) => element));
  }

  function undo() {
    if (spreads.length < 2 || drag) return;
    spreads.pop();
    lay(spreads[spreads.length - 1]);
    report();
  }

  /** @param {Group} group */
  function join(group) {
    const fits = (/** @type {Group} */ other) =>
      other !== group &&
      distance(other.shift, group.shift) < REACH &&
      other.members.some((member) => fragments[member].neighbours.some((next) => group.members.includes(next)));
    for (let other = groups.find(fits); other; other = groups.find(fits)) {
      groups.splice(groups.indexOf(other), 1);
      group.members.push(...other.members);
      group.element.append(...other.element.children);
      other.element.remove();
      move(group, other.shift);
    }
    sink(group);
    record();
  }

  function fit() {
    const width = stage.clientWidth;
    const height = stage.clientHeight;
    const roomy = Math.sqrt((width * height) / (picture.width * picture.height * ROOM));
    const before = unit;
    unit = Math.min(roomy, (0.9 * width) / picture.width, (0.9 * height) / picture.height);
    table.setAttribute("transform", transform([0, 0], unit));
    for (const group of groups) move(group, scaled(group.shift, before / unit));
  }

  function scatter() {
    const width = stage.clientWidth / unit;
    const height = stage.clientHeight / unit;
    const columns = Math.max(1, Math.round(Math.sqrt((fragments.length * width) / height)));
    const rows = Math.ceil(fragments.length / columns);
    const order = fragments.map((_, member) => ({ member, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
    const spread = order.map(({ member }, place) => {
      const x = ((place % columns) + 0.7) / (columns + 0.4);
      const y = (Math.floor(place / columns) + 0.7) / (rows + 0.4);
      return { members: [member], shift: minus([x * width, y * height], centres[member]) };
    });
    lay(spread);
    record();
  }

  /** @param {Event} event */
  const groupOf = ({ target }) => groups.find(({ element }) => target instanceof Node && element.contains(target));

  stage.addEventListener("pointerdown", (event) => {
    const group = groupOf(event);
    if (!group || drag || event.button !== 0) return;
    drag = { pointer: event.pointerId, group, grip: minus(scaled(pointOf(event), 1 / unit), group.shift) };
    table.append(group.element);
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    if (drag?.pointer === event.pointerId) move(drag.group, minus(scaled(pointOf(event), 1 / unit), drag.grip));
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (drag?.pointer !== event.pointerId) return;
    join(drag.group);
    drag = null;
  };
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  stage.addEventListener("keydown", (event) => {
    const group = groupOf(event);
    const step = STEP_KEYS[event.key];
    if (!group || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (step) move(group, plus(group.shift, [step[0], step[1]], event.shiftKey ? 1 : KEY_STEP));
    else join(group);
  });

  document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === (ctrlKey || metaKey ? "z" : "u")) undo();
  });
  for (const tool of ["undo", "restart"]) byId(tool).hidden = false;
  byId("undo").addEventListener("click", undo);
  byId("restart").addEventListener("click", scatter);
  byId("keys").textContent = "Tab chooses · arrows move, and faster with Shift · Enter joins";
  stand({ text: "Drag neighbours together, and they join." });
  new ResizeObserver(fit).observe(stage.parentElement ?? stage);
  fit();
  if (spreads.length === 0) return scatter();
  lay(spreads[spreads.length - 1]);
  report();
}
