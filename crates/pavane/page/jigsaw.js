// A picture cut along a solution. Fragments are drawn where they belong, so two groups fit together
// exactly when they have been moved by the same shift.

import { sharpPath } from "./art.js";
import { STEP_KEYS } from "./controls.js";
import { byId, pointOf, say, showOutlook, stage, svg, transform } from "./dom.js";
import { boxOf, distance, middle, minus, plus, scaled, within } from "./geometry.js";

/** @import {Box, Fragment, Point, Puzzle} from "./types.js" */

/** @typedef {{members: number[], shift: Point, element: SVGElement}} Group */

/** How near, in cells, neighbours must come to join. An arrow key moves by less. */
const REACH = 0.35;
const KEY_STEP = 0.25;
/** The table's area, against the picture's. */
const ROOM = 3.6;

/** @type {(fragment: Fragment, index: number, picture: Box) => SVGElement} */
function cut({ slices: [{ outline }] }, index, picture) {
  const [d, id] = [sharpPath(outline), `cut-${index}`];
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

/** @param {Puzzle} puzzle @param {Fragment[]} fragments */
export function playJigsaw(puzzle, fragments) {
  const [picture, centres] = [boxOf(puzzle.board), fragments.map((fragment) => middle(boxOf(fragment)))];
  const [cloth, table] = [svg("rect", { class: "tray", rx: 16, width: "100%", height: "100%" }), svg("g")];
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
    if (groups.length === 1) showOutlook("Solved!", "won");
    else showOutlook(`${groups.length} parts to join`, "plain");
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
    report();
  }

  function fit() {
    const [width, height] = [stage.clientWidth, stage.clientHeight];
    const roomy = Math.sqrt((width * height) / (picture.width * picture.height * ROOM));
    const before = unit;
    unit = Math.min(roomy, (0.9 * width) / picture.width, (0.9 * height) / picture.height);
    table.setAttribute("transform", transform([0, 0], unit));
    for (const group of groups) move(group, scaled(group.shift, before / unit));
  }

  function scatter() {
    const [width, height] = [stage.clientWidth / unit, stage.clientHeight / unit];
    const columns = Math.max(1, Math.round(Math.sqrt((fragments.length * width) / height)));
    const rows = Math.ceil(fragments.length / columns);
    const order = fragments.map((_, member) => ({ member, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
    groups = order.map(({ member }, place) => {
      const attributes = { class: "piece group", role: "button", tabindex: 0 };
      const element = svg("g", attributes, cut(fragments[member], member, picture));
      /** @type {Group} */
      const group = { members: [member], shift: [0, 0], element };
      const [x, y] = [((place % columns) + 0.7) / (columns + 0.4), (Math.floor(place / columns) + 0.7) / (rows + 0.4)];
      move(group, minus([x * width, y * height], centres[member]));
      return group;
    });
    table.replaceChildren(...groups.map((group) => group.element));
    report();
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
    const [group, step] = [groupOf(event), STEP_KEYS[event.key]];
    if (!group || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (step) move(group, plus(group.shift, [step[0], step[1]], event.shiftKey ? 1 : KEY_STEP));
    else join(group);
  });

  byId("restart").addEventListener("click", scatter);
  byId("keys").textContent = "Tab chooses · arrows move, and faster with Shift · Enter joins";
  say("Drag neighbours together, and they join.");
  new ResizeObserver(fit).observe(stage.parentElement ?? stage);
  fit();
  scatter();
}
