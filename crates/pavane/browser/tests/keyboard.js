import assert from "node:assert/strict";
import { test } from "node:test";
import { play, playFile } from "./session.js";

test("the keyboard alone lifts, turns, flips, moves, drops and takes off", async (t) => {
  const game = await playFile(t, 'board = "4x4"\ngaps = true\n[piece.L]\nwalk = "DDR"');
  await game.keys("Tab", "Enter", "ArrowRight", "ArrowDown", "Enter");
  assert.deepEqual(await game.placed(), ["L, on 1 1, 1 2, 1 3, 2 3"]);
  await game.keys("f", "Enter");
  assert.deepEqual(await game.placed(), ["L, on 2 1, 2 2, 1 3, 2 3"]);
  await game.keys("Enter", "r", "r", "r", "Shift+R", "Enter");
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
  const game = await playFile(t, rod);
  await game.keys("Tab", "Enter", "PageUp", "PageUp", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 0 0 2, 1 0 2, 2 0 2"]);
  await game.keys("Enter", "PageDown", "ArrowDown", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 0 1 1, 1 1 1, 2 1 1"]);
  await game.keys("y", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 1 1 0, 1 1 1, 1 1 2"]);
  await game.keys("x", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 1 0 0, 1 1 0, 1 2 0"]);
  await game.keys("r", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 0 1 0, 1 1 0, 2 1 0"]);
  assert.match(await game.piece("spare").getAttribute("aria-label"), /8 left/);
});

test("a turn on the board lands if it fits, and otherwise is in hand", async (t) => {
  const game = await playFile(t, 'board = "3x3"\ngaps = true\n[piece.I]\nwalk = "RR"');
  await game.drag(await game.handle("spare"), await game.cell(1, 1));
  await game.press("Turn");
  assert.deepEqual(await game.placed(), ["I, on 1 0, 1 1, 1 2"]);
  await game.keys("Enter");
  assert.deepEqual(await game.placed(), ["I, on 1 0, 1 1, 1 2"]);

  await game.drag(await game.cell(1, 1), await game.cell(0, 1));
  assert.equal(await game.outlook(), "Solved!");
  await game.press("Turn");
  assert.deepEqual([await game.placed(), await game.outlook()], [[], "I is in hand"]);
  assert.deepEqual([await game.message(), await game.marks()], ["Part of I is off the board.", ["-1,1,0"]]);
  await game.click(await game.cell(2, 2));
  assert.equal(await game.message(), "I was not dropped, and lies as it did before the turn.");
  assert.deepEqual(await game.placed(), ["I, on 0 0, 0 1, 0 2"]);

  await game.click(await game.cell(0, 1));
  await game.press("Turn");
  await game.keys("ArrowRight", "Enter");
  assert.deepEqual(await game.placed(), ["I, on 0 1, 1 1, 2 1"]);
});

test("a motion that the rules forbid has no button", async (t) => {
  const tools = async (...args) => (await play(t, args)).page.locator(".tools button:visible").allInnerTexts();
  const always = ["Heat map", "Undo", "Redo", "Restart", "Solve", "Hint"];
  assert.deepEqual(await tools("3x20", "--no-flips"), ["Turn", ...always]);
  assert.deepEqual(await tools("3x20", "--no-turns"), always);
});

test("a piece changes its shape, and goes on across a seam", async (t) => {
  const file = 'board = "2x4"\nwrap = "x"\ngaps = true\n[piece.A]\nshapes = ["##", "###/#.."]';
  const game = await playFile(t, file);
  await game.keys("Tab", "c", "Enter", "ArrowRight", "ArrowRight", "Enter");
  assert.deepEqual(await game.placed(), ["A, on 2 0, 3 0, 0 0, 2 1"]);
  assert.equal(await game.outlook(), "Best packing: 4 cells!");
  // It is picked up by the part that has come round.
  await game.drag(await game.cell(0, 0), await game.cell(3, 0));
  assert.deepEqual(await game.placed(), ["A, on 1 0, 2 0, 3 0, 1 1"]);
});
