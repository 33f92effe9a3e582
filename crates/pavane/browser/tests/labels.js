import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "./session.js";

const CHRISTMAS = ["data/puzzles/calendar.toml", "--leave", "Dec,25"];

const openCells = (game) => game.page.locator(".cell.open").evaluateAll((all) => all.map((cell) => cell.dataset.cell));

/** The labels that no piece covers. */
const inSight = (game) =>
  game.page.locator(".label").evaluateAll((labels) =>
    labels.filter((label) => {
      const { x, y, width, height } = label.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).matches(".cell");
    }).map((label) => label.textContent),
  );

test("the calendar's date is chosen on the page, and solve leaves it open", async (t) => {
  const game = await play(t, CHRISTMAS);
  await game.drag(await game.handle("spare", "U"), await game.cell(4, 1));
  assert.match(await game.message(), /^U covers Dec, which must stay open/);
  await game.keys("Enter");
  await game.click(await game.cell(6, 5));
  await game.ask("Solve", 8);
  assert.deepEqual([await game.outlook(), await inSight(game)], ["Solved!", ["Dec", "25"]]);

  await game.page.getByLabel("month").selectOption("Mar");
  assert.match(await game.message(), /covered Mar, and is back in the tray/);
  await game.press("Restart");
  await game.click(await game.cell(6, 3));
  assert.equal(await game.message(), "Left open now: Mar and 14.");
  await game.reload();
  assert.equal(await game.page.getByLabel("day").inputValue(), "14");
  await game.ask("Solve", 8);
  assert.deepEqual([await game.outlook(), await inSight(game)], ["Solved!", ["Mar", "14"]]);
});

test("in mid-game it takes a second tap to change the date", async (t) => {
  const game = await play(t, CHRISTMAS);
  await game.ask("Hint", 1);
  const christmas = await openCells(game);
  await game.click(await game.cell(6, 5));
  assert.deepEqual(await openCells(game), christmas);
  assert.deepEqual([await game.message(), await game.marks()], ["Tap it again to leave 28 open.", ["6,5,0"]]);

  // Anything else in between withdraws the offer.
  await game.keys("Escape");
  await game.click(await game.cell(6, 5));
  await game.click(await game.cell(5, 5));
  assert.deepEqual(await openCells(game), christmas);
  await game.click(await game.cell(5, 5));
  assert.deepEqual(await openCells(game), ["5,1,0", "5,5,0"]);
  assert.match(await game.message(), /^Left open now: Dec and 27\./);
});

test("arrows go through a list without taking pieces off, and Enter chooses", async (t) => {
  const game = await play(t, CHRISTMAS);
  await game.ask("Solve", 8);
  const month = game.page.getByLabel("month");
  await month.focus();
  await game.keys("ArrowUp", "ArrowUp", "ArrowUp");
  assert.equal((await game.placed()).length, 8);
  assert.match(await game.message(), /^Press Enter to leave Sep open\. . would go back to the tray\.$/);
  await game.keys("Tab");
  assert.deepEqual([await month.inputValue(), await game.outlook(), await game.message()], ["Dec", "Solved!", ""]);

  await month.focus();
  await game.keys("Home", "ArrowDown", "Enter");
  assert.equal((await game.placed()).length, 7);
  assert.match(await game.message(), /^Left open now: Jan and 25\. . covered Jan/);
});
