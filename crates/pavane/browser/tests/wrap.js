import assert from "node:assert/strict";
import { test } from "node:test";
import { playFile } from "./session.js";

const TORUS = 'board = "4x4"\nwrap = "xy"\ngaps = true\n[piece.A]\nshape = "##"';

test("the arrows take a piece round a torus, and it lands where it is drawn", async (t) => {
  const game = await playFile(t, TORUS);
  await game.keys("Tab", "Enter", "ArrowUp", "Enter");
  assert.deepEqual(await game.placed(), ["A, on 0 3, 1 3"]);
  await game.keys("Enter", ...Array(6).fill("ArrowLeft"), "Enter");
  assert.deepEqual(await game.placed(), ["A, on 2 3, 3 3"]);
});

test("a turn that takes a piece past a seam lands", async (t) => {
  const game = await playFile(t, TORUS);
  await game.keys("Tab", "Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  assert.deepEqual(await game.placed(), ["A, on 3 0, 0 0"]);
  await game.keys("r");
  assert.deepEqual(await game.placed(), ["A, on 0 0, 0 1"]);
});

test("a piece is dragged across the last layer, and shows in the first", async (t) => {
  const game = await playFile(t, 'board = "3x3x3"\nwrap = "xyz"\ngaps = true\n[piece.A]\nshape = "#|#"');
  await game.drag(await game.handle("spare"), await game.cell(1, 1, 0));
  assert.deepEqual(await game.placed(), ["A, on 1 1 2, 1 1 0"]);
  assert.equal(await game.outlook(), "Solved!");
  assert.equal(await game.page.locator('#model [data-name="A"]').count(), 2);

  // It is picked up by the part that has come round.
  await game.drag(await game.cell(1, 1, 0), await game.cell(2, 1, 1));
  assert.deepEqual(await game.placed(), ["A, on 2 1 0, 2 1 1"]);
  await game.drag(await game.cell(2, 1, 0), await game.cell(0, 0, 2));
  assert.deepEqual(await game.placed(), ["A, on 0 0 2, 0 0 0"]);
  await game.keys("Enter", "PageUp", "Enter");
  assert.deepEqual(await game.placed(), ["A, on 0 0 0, 0 0 1"]);
});
