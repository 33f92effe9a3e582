import assert from "node:assert/strict";
import { dirname } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Session, open, play, serve, stop, temporary } from "./session.js";

const DOMINOES = ["2x4", "--pieces", "dominoes", "--copies", "any"];

test("a game outlasts a reload and a visit elsewhere, with its undo, and can be sent", async (t) => {
  const game = await play(t, DOMINOES);
  await game.ask("Hint", 1);
  const first = await game.placed();
  await game.ask("Hint", 2);
  const second = await game.placed();
  const address = game.page.url();
  await game.reload();
  assert.deepEqual(await game.placed(), second);
  await game.page.goto("about:blank");
  await game.page.goBack();
  await game.loaded();
  await game.press("Undo");
  assert.deepEqual(await game.placed(), first);

  const other = await open(t, game.url + new URL(address).hash);
  assert.equal(other.page.url(), address);
  assert.deepEqual(await other.placed(), second);
  await Promise.all([game.ask("Solve", 4), other.ask("Solve", 4)]);
  assert.deepEqual([await game.outlook(), await other.outlook()], ["Solved!", "Solved!"]);
});

test("a mangled address is told why, and neither it nor the game is lost", async (t) => {
  const game = await play(t, DOMINOES);
  await game.ask("Hint", 1);
  const placed = await game.placed();
  const { hash } = new URL(game.page.url());
  const holding = (pieces) => hash.replace(/placed=[^&]*/, `placed=${pieces}`);
  for (const [mangled, why] of [
    [hash.slice(0, -3), "its end, which names the puzzle, is missing"],
    [holding("<b>0.0"), "“<b>0.0” is not a piece and its place"],
    [holding("7.0.0.0.0"), "there is no piece 7"],
    [holding("0.0.0.0.0_0.0.0.0.0"), "overlaps"],
    [hash.replace("#", "#open=Dec&"), "unknown label Dec"],
    [hash.replace("placed", "plaice"), "“plaice” means nothing"],
  ]) {
    await game.page.evaluate((hash) => void (location.hash = hash), mangled);
    await game.says(why);
    assert.deepEqual(await game.placed(), placed);
  }
  const mangled = game.page.url();
  await game.ask("Hint", 2);
  await game.page.goBack();
  assert.equal(game.page.url(), mangled);
});

test("the page notices another puzzle on its port", async (t) => {
  const game = await play(t, DOMINOES);
  await game.ask("Hint", 1);
  await game.outlook();
  const port = await stop(game);
  await game.drag(await game.handle("spare"), await game.cell(2, 1));
  assert.match(await game.message(), /server does not answer/);

  await serve(t, ["2x2", ...DOMINOES.slice(1), ...port]);
  await game.page.getByRole("heading", { name: "The server now has another puzzle" }).waitFor();
  assert.equal((await game.placed()).length, 1);
  await game.page.getByRole("link", { name: "Open the new puzzle" }).click();
  await game.page.getByRole("heading", { name: "2x2" }).waitFor();
  await game.page.goBack();
  await game.reload();
  await game.says("it belongs to another puzzle");
  assert.deepEqual([await game.placed(), await game.outlook()], [[], "2 solutions remain"]);
});

test("when the server comes back, the complaint goes and the count is made", async (t) => {
  const game = await play(t, DOMINOES);
  await game.keys("Tab", "Enter", "Enter");
  const count = await game.outlook();
  await game.ask("Solve", 4);
  await game.outlook();
  const port = await stop(game);
  await game.press("Undo");
  await game.says("server does not answer");
  assert.equal(await game.outlook(), "Not counted");
  await serve(t, [...DOMINOES, ...port]);
  await game.page.getByText("server does not answer").waitFor({ state: "detached" });
  assert.deepEqual([await game.outlook(), await game.message()], [count, ""]);
});

/** Another tab of the same browser. */
async function tab(game, address) {
  const page = await game.page.context().newPage();
  await page.goto(address);
  return new Session(page);
}

test("a bookmark opens after a restart, but only in a browser that has had the token", async (t) => {
  const game = await play(t, DOMINOES);
  await game.ask("Hint", 1);
  const placed = await game.placed();
  const bookmark = new URL(game.page.url());
  assert.equal(bookmark.search, "");
  await serve(t, [...DOMINOES, ...(await stop(game))]);
  await game.ask("Hint", 2);
  for (const address of [bookmark.href, game.url + bookmark.hash]) {
    const later = await (await tab(game, address)).loaded();
    assert.deepEqual(await later.placed(), placed);
    assert.equal(later.page.url(), bookmark.href);
  }

  await game.page.context().clearCookies();
  await game.press("Solve");
  await game.says("Open the whole address that pavane play printed");
  const stranger = await tab(game, bookmark.href);
  assert.match(await stranger.page.locator("body").textContent(), /^Open the whole address/);
});

test("a file leads to the page, and a server with another key does not disturb the first", async (t) => {
  const game = await play(t, DOMINOES);
  const { url } = await serve(t, DOMINOES, dirname(temporary(t, "empty", "")));
  const launcher = temporary(t, "open.html", `<meta http-equiv="refresh" content="0; url=${url}">`);
  const other = await (await tab(game, pathToFileURL(launcher).href)).loaded();
  await other.ask("Solve", 4);
  await game.page.bringToFront();
  await game.ask("Solve", 4);
  assert.deepEqual([await game.outlook(), await other.outlook()], ["Solved!", "Solved!"]);
});
