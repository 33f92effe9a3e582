import assert from "node:assert/strict";
import { test } from "node:test";
import { play, temporary } from "./session.js";

test("the keyboard alone lifts, turns, flips, moves, drops and takes off", async (t) => {
  const game = await play(t, [temporary(t, "a.toml", 'board = "4x4"\ngaps = true\n[piece.L]\nwalk = "DDR"')]);
  await game.keys("Tab", "Enter", "ArrowRight", "ArrowDown", "Enter");
  assert.deepEqual(await game.placed(), ["L, on 1 1, 1 2, 1 3, 2 3"]);
  await game.keys("f", "Enter");
  assert.deepEqual(await game.placed(), ["L, on 2 1, 2 2, 1 3, 2 3"]);
  await game.keys("r", "r", "r", "Shift+R", "Enter");
  assert.deepEqual(await game.placed(), ["L, on 1 1, 2 1, 1 2, 1 3"]);
  await game.keys("Enter", "ArrowLeft", "Escape");
  assert.deepEqual(await game.placed(), ["L, on 1 1, 2 1, 1 2, 1 3"]);
  await game.keys("Delete");
  assert.deepEqual(await game.placed(), []);
  await game.keys("Control+z");
  assert.deepEqual(await game.placed(), ["L, on 1 1, 2 1, 1 2, 1 3"]);
});

test("a piece of cubes turns about each axis, and moves through the layers", async (t) => {
  const rod = 'board = "3x3x3"\n[piece.I]\nwalk = "RR"\ncopies = 9';
  const game = await play(t, [temporary(t, "a.toml", rod)]);
  await game.keys("Tab", "Enter", "PageDown", "ArrowDown", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 0 1 1, 1 1 1, 2 1 1"]);
  await game.keys("y", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 1 1 0, 1 1 1, 1 1 2"]);
  await game.keys("x", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 1 0 0, 1 1 0, 1 2 0"]);
  await game.keys("r", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 0 1 0, 1 1 0, 2 1 0"]);
  assert.match(await game.piece("spare").getAttribute("aria-label"), /8 left/);
});

test("a motion that the rules forbid has no button", async (t) => {
  const tools = async (...args) => (await play(t, args)).page.locator("button:visible").allInnerTexts();
  assert.deepEqual(await tools("3x20", "--no-flips"), ["Turn", "Undo", "Restart", "Solve", "Hint"]);
  assert.deepEqual(await tools("3x20", "--no-turns"), ["Undo", "Restart", "Solve", "Hint"]);
});
