import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { play, temporary } from "./session.js";

test("hints alone finish a puzzle", async (t) => {
  const game = await play(t, ["6x10"]);
  for (let piece = 0; piece < 12; piece++) {
    await game.press("Hint");
    await game.piece("placed").nth(piece).waitFor();
  }
  assert.equal(await game.outlook(), "Solved!");
  assert.equal(await game.piece("spare").count(), 0);
  await game.press("Undo");
  assert.equal(await game.outlook(), "1 solution remains");
});

test("solve leaves the calendar's date open", async (t) => {
  const game = await play(t, ["data/puzzles/calendar.toml", "--leave", "Dec,25"]);
  await game.press("Solve");
  await game.piece("placed").nth(7).waitFor();
  assert.equal(await game.outlook(), "Solved!");
  const inSight = await game.page.locator(".label").evaluateAll((labels) =>
    labels.filter((label) => {
      const { x, y, width, height } = label.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).matches(".cell");
    }).map((label) => label.textContent),
  );
  assert.deepEqual(inSight, ["Dec", "25"]);
});

test("a dead end gets no hint", async (t) => {
  const game = await play(t, ["3x20"]);
  await game.drag(await game.handle("spare", "X"), await game.cell(1, 1));
  await game.press("Hint");
  await game.page.getByText("No solution is left").waitFor();
  assert.equal((await game.placed()).length, 1);
});

test("titles, names and labels stay text", async (t) => {
  const markup = "</title><img src=x onerror=alert(1)><script>alert(2)</script>";
  const puzzle = `title = "${markup}"\nboard = "1x2"\nlabels = "<b> &lt;"\n[piece."<i>&"]\nshape = "1x2"`;
  const game = await play(t, [temporary(t, "a.toml", puzzle)]);
  await game.press("Hint");
  await game.page.getByText("<i>& goes here.").waitFor();
  assert.equal(await game.page.locator("h1").textContent(), markup);
  assert.equal(await game.page.title(), `${markup} · Pavane`);
  assert.deepEqual(await game.page.locator(".label").allTextContents(), ["<b>", "&lt;"]);
  assert.equal(await game.page.locator("h1 *, b, i, body script").count(), 0);
});

test("the page says when its server has gone", async (t) => {
  const game = await play(t, ["3x20"]);
  await game.outlook();
  game.server.kill();
  await once(game.server, "exit");
  await game.drag(await game.handle("spare", "X"), await game.cell(2, 1));
  assert.match(await game.message(), /server does not answer/);
  assert.deepEqual(await game.placed(), []);
});
