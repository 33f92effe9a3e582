import assert from "node:assert/strict";
import { test } from "node:test";
import { play, playFile } from "./session.js";

/** Whether any two of these pieces share a side or a corner. */
function anyTouch(placed) {
  const pieces = placed.map((label) => [...label.matchAll(/(\d+) (\d+)/g)].map(([, x, y]) => [Number(x), Number(y)]));
  const touch = (a, b) => a.some(([x, y]) => b.some(([u, v]) => Math.max(Math.abs(x - u), Math.abs(y - v)) <= 1));
  return pieces.some((piece, index) => pieces.slice(0, index).some((other) => touch(piece, other)));
}

test("a rule is shown, and kept by drops, a reload, hints and challenges", async (t) => {
  const ships = '[piece]\nA.shape = "###"\nB.shape = "##"\nC.shape = "#"';
  const game = await playFile(t, `board = "3x4"\ngaps = true\nrules = ["no-touching"]\n${ships}`);
  await game.keys("Tab", "Enter", "Enter");
  await game.reload();
  assert.match(await game.page.locator("#rules").textContent(), /Rules: no two pieces may touch\./);
  await game.drag(await game.handle("spare", "C"), await game.cell(3, 1));
  assert.equal(await game.message(), "C breaks a rule: no two pieces may touch.");
  assert.deepEqual([await game.placed(), await game.marks()], [["A, on 0 0, 1 0, 2 0"], ["3,1,0"]]);

  await game.ask("Hint", 2);
  await game.ask("Hint", 3);
  assert.deepEqual([await game.outlook(), anyTouch(await game.placed())], ["Solved!", false]);
  await game.press("New challenge");
  await game.press("Grade 1");
  await game.says("A challenge of grade 1");
  assert.equal(await game.outlook(), "1 solution remains");
  await game.ask("Solve", 3);
  assert.deepEqual([await game.outlook(), anyTouch(await game.placed())], ["Solved!", false]);
});

test("a fault line is flagged with its rule as soon as no piece can cross it", async (t) => {
  const game = await play(t, ["5x6", "--pieces", "dominoes", "--copies", "any", "--rule", "fault-free"]);
  for (let row = 0; row < 5; row++) await game.drag(await game.handle("spare"), await game.cell(0, row));
  await game.says("every straight cut across the board must go through a piece, and the one between the marked cells");
  const beside = [0, 1, 2, 3, 4].flatMap((row) => [`1,${row},0`, `2,${row},0`]);
  assert.deepEqual([await game.outlook(), await game.marks()], ["No solution from here", beside]);
});
