import assert from "node:assert/strict";
import { test } from "node:test";
import { play, playFile } from "./session.js";

test("hints alone finish a puzzle", async (t) => {
  const game = await play(t, ["6x10"]);
  for (let piece = 0; piece < 12; piece++) {
    await game.ask("Hint", piece + 1);
  }
  assert.equal(await game.outlook(), "Solved!");
  assert.equal(await game.piece("spare").count(), 0);
  await game.press("Undo");
  assert.equal(await game.outlook(), "1 solution remains");
});

test("a puzzle with gaps is played towards its best packing", async (t) => {
  const game = await play(t, ["3x4", "--pieces", "tetrominoes:O", "--copies", "any", "--gaps"]);
  assert.equal(await game.outlook(), "0 of 8 cells covered");
  await game.keys("Tab", "Enter", "ArrowRight", "Enter");
  assert.equal(await game.outlook(), "4 of 8 cells covered");
  assert.equal(await game.message(), "Nothing more fits. Take a piece back to reach 8.");
  await game.press("Undo");
  await game.ask("Hint", 1);
  await game.ask("Hint", 2);
  assert.equal(await game.outlook(), "Best packing: 8 cells!");
});

test("a challenge has one solution, and its pieces stay", async (t) => {
  const game = await play(t, ["5x4", "--pieces", "pentominoes:L,P,W,Y"]);
  await game.press("New challenge");
  await game.press("Grade 1");
  await game.says("A challenge of grade 1");
  const given = await game.placed();
  assert.deepEqual([await game.outlook(), given.length > 0], ["1 solution remains", true]);
  await game.drag(await game.handle("given"), await game.handle("spare"));
  assert.deepEqual([await game.placed(), await game.message()], [given, "That piece is given, and stays where it is."]);
  await game.ask("Solve", 4);
  assert.equal(await game.outlook(), "Solved!");
  await game.reload();
  await game.press("Restart");
  assert.deepEqual(await game.placed(), given);

  await game.press("New challenge");
  await game.press("Grade 5");
  await game.says("no card of grade 5");
  await game.press("New challenge");
  await game.press("End this challenge");
  assert.deepEqual([await game.piece("given").count(), (await game.placed()).length], [0, given.length]);
});

test("Undo stops at a challenge's card, and Redo goes forward again", async (t) => {
  const game = await play(t, ["5x4", "--pieces", "pentominoes:L,P,W,Y"]);
  await game.press("New challenge");
  await game.press("Grade 1");
  await game.says("A challenge of grade 1");
  const card = await game.placed();
  await game.ask("Solve", 4);
  const solution = await game.placed();
  await game.keys("u", "u");
  assert.deepEqual(await game.placed(), card);
  assert.equal(await game.message(), "Undo goes no further back in this challenge.");

  await game.reload();
  await game.press("Redo");
  assert.deepEqual(await game.placed(), solution);
  for (const redo of ["Shift+U", "Control+Shift+Z", "Control+y"]) {
    await game.keys("u", redo);
    assert.deepEqual(await game.placed(), solution, redo);
  }
  await game.press("Undo");
  await game.ask("Hint", card.length + 1);
  assert.equal(await game.page.locator("#redo").isDisabled(), true);
});

test("a hint says that it undoes a turn that did not fit", async (t) => {
  const game = await playFile(t, 'board = "2x3"\npiece.I = { shape = "###", copies = 2 }');
  await game.keys("Tab", "Enter", "Enter", "r");
  await game.ask("Hint", 2);
  assert.equal(await game.message(), "I was not dropped, and lies as it did before the turn. I goes here.");
});

test("a hint short of the best packing keeps the warning", async (t) => {
  const game = await play(t, ["2x6", "--pieces", "tetrominoes:O", "--copies", "any", "--gaps"]);
  await game.keys("Tab", "Enter", "ArrowRight", "Enter");
  await game.ask("Hint", 2);
  assert.equal(await game.outlook(), "8 of 12 cells covered");
  assert.equal(await game.message(), "O goes here. Nothing more fits. Take a piece back to reach 12.");
});

test("a dead end is marked, and Hint says that it has none", async (t) => {
  const game = await play(t, ["3x20"]);
  await game.drag(await game.handle("spare", "X"), await game.cell(1, 1));
  assert.equal(await game.outlook(), "No solution from here");
  await game.press("Hint");
  await game.says("There is no hint to give. No solution is left: no choice of the pieces fills the marked cell.");
  assert.deepEqual([(await game.placed()).length, await game.marks()], [1, ["0,0,0"]]);
  await game.press("Undo");
  assert.deepEqual([await game.message(), await game.marks()], ["Drag a piece onto the board.", []]);
});

test("a puzzle with no solution is called that, wherever its pieces lie", async (t) => {
  const game = await play(t, ["4x5", "--pieces", "tetrominoes"]);
  assert.equal(await game.outlook(), "This puzzle has no solution");
  await game.keys("Tab", "Enter", "Enter");
  await game.reload();
  assert.deepEqual([(await game.placed()).length, await game.outlook()], [1, "This puzzle has no solution"]);
  assert.match(await game.message(), /chequerboard/);
});

test("titles, names and labels stay text", async (t) => {
  const markup = "</title><img src=x onerror=alert(1)><script>alert(2)</script>";
  const puzzle = `title = "${markup}"\nboard = "1x2"\nlabels = "<b> &lt;"\n[piece."<i>&"]\nshape = "1x2"`;
  const game = await playFile(t, puzzle);
  await game.press("Hint");
  await game.page.getByText("<i>& goes here.").waitFor();
  assert.equal(await game.page.locator("h1").textContent(), markup);
  assert.equal(await game.page.title(), `${markup} · Pavane`);
  assert.deepEqual(await game.page.locator(".label").allTextContents(), ["<b>", "&lt;"]);
  assert.equal(await game.page.locator("h1 *, b, i, body script").count(), 0);
});
