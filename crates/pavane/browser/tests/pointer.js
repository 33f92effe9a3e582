import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, play, playFile } from "./session.js";

const X_AT_2_1 = "X, on 2 0, 1 1, 2 1, 3 1, 2 2";

test("a dragged piece snaps to the lattice, moves on, and goes back to the tray", async (t) => {
  const game = await play(t, ["6x10"]);
  const { x, y } = await game.cell(2, 1);
  await game.drag(await game.handle("spare", "X"), { x: x + 17, y: y - 13 });
  assert.deepEqual(await game.placed(), [X_AT_2_1]);
  const drawn = await game.handle("placed", "X");
  assert.ok(Math.hypot(drawn.x - x, drawn.y - y) < 3);

  await game.drag(drawn, await game.cell(1, 1));
  assert.deepEqual(await game.placed(), ["X, on 1 0, 0 1, 1 1, 2 1, 1 2"]);
  assert.equal(await game.outlook(), "No solution from here");
  await game.drag(await game.cell(1, 1), await game.handle("spare", "F"));
  assert.deepEqual(await game.placed(), []);
  await game.press("Undo");
  await game.press("Undo");
  assert.deepEqual(await game.placed(), [X_AT_2_1]);
});

test("an illegal drop goes back and says why", async (t) => {
  const game = await play(t, ["6x10"], { ...DESKTOP, reducedMotion: "no-preference" });
  await game.drag(await game.handle("spare", "X"), await game.cell(2, 1));
  const home = await game.handle("spare", "F");
  await game.drag(home, await game.cell(2, 1));
  assert.match(await game.message(), /^F overlaps X/);
  await game.page.evaluate(() => Promise.all(document.getAnimations().map((flight) => flight.finished)));
  assert.deepEqual(await game.handle("spare", "F"), home);
  await game.drag(await game.cell(2, 1), await game.cell(9, 3));
  assert.match(await game.message(), /X is off the board/);
  assert.deepEqual(await game.placed(), [X_AT_2_1]);
});

test("a piece is picked by its outline, not its box", async (t) => {
  const game = await play(t, ["6x10"]);
  const { x, y, width, height } = await game.piece("spare", "X").boundingBox();
  await game.drag({ x: x + width / 6, y: y + height / 6 }, await game.cell(4, 2));
  assert.deepEqual(await game.placed(), []);
});

test("a piece turns while it is dragged, and unlimited copies never run out", async (t) => {
  const game = await play(t, ["3x3", "--pieces", "trominoes:I", "--copies", "any"]);
  assert.equal(await game.outlook(), "2 solutions remain");
  await game.drag(await game.handle("spare"), await game.cell(1, 1));
  const [first] = await game.placed();
  await game.press("Restart");
  await game.drag(await game.handle("spare"), await game.cell(1, 1), () => game.page.keyboard.press("r"));
  assert.deepEqual([first, ...(await game.placed())].sort(), ["I, on 0 1, 1 1, 2 1", "I, on 1 0, 1 1, 1 2"]);
  assert.equal(await game.outlook(), "1 solution remains");
  assert.equal(await game.piece("spare").count(), 1);
});

test("the right button flips the piece under it, and the wheel turns the one in hand", async (t) => {
  const game = await playFile(t, 'board = "5x5"\ngaps = true\n[piece.L]\nwalk = "DDR"');
  const { x, y } = await game.handle("spare");
  await game.page.mouse.click(x, y, { button: "right" });
  await game.drag(await game.handle("spare"), await game.cell(2, 2));
  assert.deepEqual(await game.placed(), ["L, on 2 1, 2 2, 1 3, 2 3"]);
  await game.drag(await game.cell(2, 1), await game.cell(2, 2), async () => {
    const turned = game.page.evaluate(() => new Promise((done) => addEventListener("wheel", () => done())));
    await game.page.evaluate(() => {});
    await game.page.mouse.wheel(0, 100);
    await turned;
  });
  assert.deepEqual(await game.placed(), ["L, on 1 1, 1 2, 2 2, 3 2"]);
});

test("a finger turns a piece by a tap, and drags it", async (t) => {
  const game = await play(t, ["6x10"], PHONE);
  const isFlat = async () => {
    const { width, height } = await game.piece("spare", "I").boundingBox();
    return width > height;
  };
  const wasFlat = await isFlat();
  const { x, y } = await game.handle("spare", "I");
  await game.page.touchscreen.tap(x, y);
  await game.page.touchscreen.tap(x, y);
  assert.equal(await isFlat(), !wasFlat);
  await game.swipe(await game.handle("spare", "X"), await game.cell(2, 1));
  assert.deepEqual(await game.placed(), [X_AT_2_1]);
  assert.equal(await game.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

for (const name of ["tetrahexes-4x7", "hexiamonds-4x9", "soma-sofa", "kanoodle-pyramid"]) {
  test(`a piece of ${name} is dragged from the tray to where a hint had it`, async (t) => {
    const game = await play(t, [`data/puzzles/${name}.toml`]);
    await game.press("Hint");
    const piece = await game.piece("placed").getAttribute("data-name");
    const hinted = await game.placed();
    const { x, y } = await game.handle("placed", piece);
    await game.keys("Delete");
    assert.deepEqual(await game.placed(), []);
    await game.drag(await game.handle("spare", piece), { x: x + 5, y: y - 5 });
    assert.deepEqual(await game.placed(), hinted);
  });
}
