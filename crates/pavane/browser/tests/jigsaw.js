import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, play, serve, stop, temporary } from "./session.js";

/** A black GIF of this size. */
function gif(width, height) {
  const bytes = Buffer.from("47494638396101000100800000000000ffffff2c00000000010001000002024401003b", "hex");
  bytes.writeUInt16LE(width, 6);
  bytes.writeUInt16LE(height, 8);
  return bytes;
}

/** Three dominoes in a row. The outer two are not neighbours. */
const ROW = ["1x6", "--pieces", "dominoes", "--copies", "any"];

async function jigsaw(t) {
  const picture = temporary(t, "a.gif", gif(6, 1));
  const game = await play(t, [...ROW, "--picture", picture]);
  const edges = game.page.locator(".fragment .edge");
  const order = await edges.evaluateAll((paths) =>
    paths.sort((a, b) => a.getBBox().x - b.getBBox().x).map((path) => path.parentNode.dataset.fragment),
  );
  const fragment = (place) => game.page.locator(`[data-fragment="${order[place]}"]`);
  const at = (place) =>
    fragment(place).locator(".cell").evaluate((path) => {
      const { x, y, width, height } = path.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2, width };
    });
  // A fixed deal: the last fragment at the top left, the middle one beside it, and the first below.
  const lots = order.map((_, member) => 1 - order.indexOf(String(member)) / 3);
  await game.page.evaluate((lots) => void (Math.random = () => lots.shift()), lots);
  await game.press("Restart");
  await game.page.evaluate(() => void (Math.random = () => 0));
  return { game, fragment, at };
}

const near = (a, b) => assert.ok(Math.hypot(a.x - b.x, a.y - b.y) < 1, JSON.stringify([a, b]));

test("neighbours join, and then move as one", async (t) => {
  const { game, at } = await jigsaw(t);
  assert.equal(await game.outlook(), "3 parts to join");
  const { width } = await at(0);
  const home = (place, y) => ({ x: 640 + (place - 1) * width, y });
  await game.drag(await at(1), home(2, 560));
  await game.drag(await at(2), home(2, 170));
  await game.drag(await at(0), home(0, 170));
  assert.equal(await game.outlook(), "3 parts to join");

  await game.drag(await at(0), home(0, 350));
  await game.drag(await at(1), { x: 650, y: 343 });
  assert.equal(await game.outlook(), "2 parts to join");
  near(await at(1), home(1, 350));

  // The group is let go over the loose fragment, and goes under it.
  await game.drag(await at(0), home(2, 170));
  const topmost = ({ x, y }) => document.elementFromPoint(x, y).closest(".group").childElementCount;
  assert.equal(await game.page.evaluate(topmost, home(2, 170)), 1);
  await game.press("Restart");
  await game.reload();
  await game.press("Undo");
  await game.press("Undo");
  near(await at(1), home(1, 350));

  await game.drag(await at(0), home(0, 500));
  near(await at(1), home(1, 500));
  near(await at(2), home(2, 170));
  await game.drag(await at(1), home(1, 175));
  assert.equal(await game.outlook(), "Solved!");
  const size = await game.page.evaluate(async () => {
    const image = Object.assign(new Image(), { src: document.querySelector("image").getAttribute("href") });
    return image.decode().then(() => image.naturalWidth);
  });
  assert.equal(size, 6);
});

test("the topmost fragment wins, a picked one comes to the front, and keys move it", async (t) => {
  const { game, fragment, at } = await jigsaw(t);
  const spot = await at(2);
  await game.drag(await at(0), { x: spot.x + 60, y: spot.y });
  await game.drag(spot, { x: spot.x, y: spot.y + 20 });
  near(await at(2), spot);
  await game.page.mouse.click(spot.x - spot.width / 2 + 10, spot.y);
  await game.drag(spot, { x: spot.x, y: spot.y + 10 });
  near(await at(2), { x: spot.x, y: spot.y + 10 });

  await fragment(2).locator("..").focus();
  await game.keys("Shift+ArrowDown");
  near(await at(2), { x: spot.x, y: spot.y + 10 + spot.width / 2 });
});

test("a portrait picture is kept whole, and a damaged one is refused", async (t) => {
  const game = await play(t, ["6x10", "--picture", temporary(t, "a.gif", gif(3, 4))]);
  const proportions = ({ width, height }) => width.baseVal.value / height.baseVal.value;
  const shown = await game.page.locator("image").first().evaluate(proportions);
  assert.ok(Math.abs(shown - 3 / 4) < 1e-3, String(shown));
  const damaged = await play(t, ["6x10", "--picture", temporary(t, "b.gif", gif(3, 4).subarray(0, 16))]);
  assert.match(await damaged.message(), /picture is damaged/);
  assert.equal(await damaged.page.locator(".fragment").count(), 0);
});

/** The box of each fragment, by its number, and of the table. */
const boxes = (game) =>
  game.page.evaluate(() => {
    const all = [...document.querySelectorAll(".fragment")].sort((a, b) => a.dataset.fragment - b.dataset.fragment);
    const fragments = all.map((fragment) => fragment.querySelector(".cell").getBoundingClientRect().toJSON());
    return { fragments, table: document.querySelector("#stage").getBoundingClientRect().toJSON() };
  });

const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

const holds = (outer, inner) =>
  ["left", "top"].every((side) => inner[side] > outer[side] - 3) &&
  ["right", "bottom"].every((side) => inner[side] < outer[side] + 3);

/** Brings the first fragment of the row to the second. */
async function joinFirstTwo({ game, at }) {
  await game.drag(await at(1), { x: 640, y: 350 });
  const { x, y, width } = await at(1);
  await game.drag(await at(0), { x: x - width, y });
  assert.equal(await game.outlook(), "2 parts to join");
}

test("another picture on the same port is a new game", async (t) => {
  const { game, at } = await jigsaw(t);
  await joinFirstTwo({ game, at });
  await serve(t, [...ROW, "--picture", temporary(t, "b.gif", gif(12, 2)), ...(await stop(game))]);
  await game.reload();
  assert.equal(await game.outlook(), "3 parts to join");
});

test("a move by the arrows outlasts a reload, and is undone without the join before it", async (t) => {
  const { game, fragment, at } = await jigsaw(t);
  await joinFirstTwo({ game, at });
  const joined = await at(0);
  const moved = { x: joined.x, y: joined.y + joined.width / 4 };
  await fragment(0).locator("..").focus();
  await game.keys("ArrowDown", "ArrowDown");
  await game.reload();
  near(await at(0), moved);
  await game.press("Undo");
  near(await at(0), joined);
  assert.equal(await game.outlook(), "2 parts to join");
  await game.press("Redo");
  near(await at(0), moved);
});

test("fragments keep their distances when the phone is turned", async (t) => {
  const squares = ["3x4", "--pieces", "monominoes", "--copies", "12"];
  const game = await play(t, [...squares, "--picture", temporary(t, "a.gif", gif(4, 3))], PHONE);
  const upright = await boxes(game);
  await game.resize(PHONE.viewport.height, PHONE.viewport.width);
  const { fragments, table } = await boxes(game);
  for (const [index, own] of fragments.entries()) {
    const isHidden = (other) => Math.hypot(own.x - other.x, own.y - other.y) < own.width;
    assert.deepEqual([holds(table, own), fragments.slice(0, index).filter(isHidden)], [true, []]);
  }
  await game.resize(PHONE.viewport.width, PHONE.viewport.height);
  (await boxes(game)).fragments.forEach((box, index) => near(box, upright.fragments[index]));
});

test("a large fragment hides no small one, and none is left on the controls", async (t) => {
  const file = temporary(t, "a.toml", "drawing = '''\nAAAB\nAAAC\nAAAC'''");
  const game = await play(t, [file, "--picture", temporary(t, "a.gif", gif(4, 3))]);
  const bySize = async () => (await boxes(game)).fragments.sort((a, b) => a.height - b.height);
  const [small, , large] = await bySize();
  await game.drag(centreOf(large), centreOf(small));
  const widthAt = ({ x, y }) => {
    const fragment = document.elementFromPoint(x, y).closest(".fragment");
    return fragment.querySelector(".cell").getBoundingClientRect().width;
  };
  assert.ok(Math.abs((await game.page.evaluate(widthAt, centreOf(small))) - small.width) < 1);

  const { table } = await boxes(game);
  await game.drag({ x: small.x - 20, y: small.y - 20 }, { x: 640, y: table.bottom + 50 });
  const [, , dropped] = await bySize();
  assert.ok(holds(table, dropped) && dropped.bottom > table.bottom - 3, JSON.stringify([table, dropped]));
});
