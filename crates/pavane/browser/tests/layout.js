import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, play, playFile } from "./session.js";

const NARROW_WIDTHS = [320, 390];

/** The text of each element in sight that runs out of its box or the window, or that lies under another of them. */
const spoilt = (game) =>
  game.page.locator("h1, #rules, #outlook, #step, #message, #progress, select, button").evaluateAll((all) => {
    const shown = all.filter((element) => element.checkVisibility());
    const boxOf = (element) => element.getBoundingClientRect();
    const holds = (outer, inner) =>
      ["left", "top"].every((side) => inner[side] > outer[side] - 1) &&
      ["right", "bottom"].every((side) => inner[side] < outer[side] + 1);
    const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const isCut = (element) =>
      element.scrollWidth > element.clientWidth + 1 ||
      element.scrollHeight > element.clientHeight + 1 ||
      boxOf(element).right > document.documentElement.clientWidth ||
      !holds(boxOf(element.closest("#groups, aside, body")), boxOf(element));
    const isCovered = (element) => shown.some((other) => other !== element && meet(boxOf(element), boxOf(other)));
    return shown.filter((element) => isCut(element) || isCovered(element)).map((element) => element.textContent);
  });

test("on a phone the title, the rules, a step's words and the buttons are whole", async (t) => {
  const puzzle = `title = "Two long-named bars, in a box that has a long title as well"
    board = "2x2x2"
    rules = ["fault-free", "on-edge"]
    piece.the_first_of_the_bars = { shape = "##/#.|#./..", flips = true }
    piece.the_second_of_the_bars = { shape = "##/#.|#./.." }`;
  const game = await playFile(t, puzzle, PHONE);
  await game.ask("Solve", 2);
  await game.press("Take apart");
  for (const width of NARROW_WIDTHS) {
    await game.resize(width, 640);
    assert.deepEqual(await spoilt(game), [], `at ${width}`);
  }
});

test("all the dice of the Genius Square are in sight", async (t) => {
  const game = await play(t, ["data/puzzles/genius-square.toml", "--leave", "A2,A4,C3,E1,F1,A1,E4"]);
  assert.equal(await game.page.locator("select").count(), 7);
  for (const width of [1280, ...NARROW_WIDTHS]) {
    await game.resize(width, 800);
    assert.deepEqual(await spoilt(game), [], `at ${width}`);
  }
});
