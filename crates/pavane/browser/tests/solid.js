import assert from "node:assert/strict";
import { test } from "node:test";
import { play, playFile, temporary } from "./session.js";

/** The key lies in a tunnel, whose other end opens upwards. */
const BURR = `turns = false
drawing = """
CCCCC|CCCCC|CCCCC
CCCCC|CK..C|CCC.C
CCCCC|CCCCC|CCCCC
"""`;

/** A cube inside a closed shell. */
const SEALED = "drawing = '''\nAAA|AAA|AAA\nAAA|ABA|AAA\nAAA|AAA|AAA'''";

/** The middle of all that the turnable view shows of each piece, taken in one go since it may be redrawn. */
const seen = (game, names) =>
  game.page.locator("#model").evaluate(
    (model, names) =>
      [...names].map((name) => {
        const rims = [...model.querySelectorAll(`[data-name="${name}"] .rim`)];
        const boxes = rims.map((rim) => rim.getBoundingClientRect()).filter(({ width }) => width > 0);
        const mean = (low, high) => boxes.reduce((sum, box) => sum + box[low] + box[high], 0) / 2 / boxes.length;
        return { x: mean("left", "right"), y: mean("top", "bottom") };
      }),
    names,
  );

const step = (game) => game.page.locator("#step").textContent();

test("the solid stands on layer 0, is no mirror image of its layers, and turns", async (t) => {
  const pieces = [..."OESU"].map((name) => `[piece.${name}]\nshape = "#"`).join("\n");
  const file = temporary(t, "a.toml", `board = "3x3x3"\ngaps = true\n${pieces}`);
  const start = temporary(t, "start.txt", "O.E|...|U..\n...|...|...\nS..|...|...\n");
  const game = await play(t, [file, "--from", start]);
  assert.deepEqual(await game.page.locator(".layer").allTextContents(), ["Layer 0, bottom", "Layer 1", "Layer 2, top"]);
  await game.outlook();
  const [origin, east, south, up] = await seen(game, "OESU");
  assert.ok(up.y < origin.y && Math.abs(up.x - origin.x) < 1);
  // Seen from above, south lies clockwise from east, as it does in a layer.
  assert.ok((east.x - origin.x) * (south.y - origin.y) - (east.y - origin.y) * (south.x - origin.x) > 0);

  await game.drag(origin, { x: origin.x + 260, y: origin.y });
  const [turnedEast, turnedSouth] = await seen(game, "ES");
  assert.ok(east.x > south.x && turnedEast.x < turnedSouth.x);
});

test("a burr is stepped apart and together again", async (t) => {
  const game = await playFile(t, BURR);
  await game.ask("Solve", 2);
  assert.equal(await game.outlook(), "Solved!");
  assert.equal(await step(game), "It comes apart in 2 moves, at level 2.");
  const gap = async () => {
    const [key, cage] = await seen(game, "KC");
    return Math.round(Math.hypot(key.x - cage.x, key.y - cage.y));
  };
  const whole = await gap();
  await game.press("Take apart");
  assert.equal(await step(game), "Move 1 of 2: slide K, going 2 east.");
  await game.press("Take apart");
  assert.match(await step(game), /^Move 2 of 2: take off K, going \d up\.$/);
  assert.ok((await gap()) > whole);
  await game.press("Put together");
  assert.match(await step(game), /^Move 1 of 2: join K to C, going \d down\.$/);
  await game.press("Put together");
  assert.deepEqual([await step(game), await gap()], ["Move 2 of 2: slide K, going 2 west.", whole]);
});

test("a solution that is locked is called that, and one of balls is not judged", async (t) => {
  const balls = await play(t, ["pyramid-2", "--pieces", "monominoes", "--copies", "5"]);
  await balls.ask("Solve", 5);
  assert.equal(await balls.outlook(), "Solved!");
  assert.match(await step(balls), /not judged for balls/);

  const game = await playFile(t, SEALED);
  await game.ask("Solve", 2);
  assert.equal(await game.outlook(), "It fits, but is locked");
  assert.match(await step(game), /cannot be built/);
  assert.equal(await game.page.locator("#steps").isVisible(), false);
});

test("Put together, straight after Solve, builds from the first move", async (t) => {
  const game = await playFile(t, BURR);
  await game.ask("Solve", 2);
  await game.outlook();
  assert.equal(await game.page.locator("#build").isEnabled(), true);
  await game.press("Put together");
  assert.match(await step(game), /^Move 1 of 2: join K to C/);
  await game.press("Put together");
  assert.equal(await step(game), "Move 2 of 2: slide K, going 2 west.");
  assert.equal(await game.page.locator("#build").isEnabled(), false);
});

test("Spread parts pieces that share their middle", async (t) => {
  const game = await playFile(t, SEALED);
  await game.ask("Solve", 2);
  await game.outlook();
  await game.press("Spread");
  // From straight above, and squarely, the picture is a plan.
  await game.page.locator("#model").focus();
  await game.keys(...Array(4).fill("ArrowDown"), "ArrowRight", "ArrowRight");
  const [shell, core] = await game.page.locator("#model").evaluate((model) =>
    ["A", "B"].map((name) => {
      const boxes = [...model.querySelectorAll(`[data-name="${name}"] .face`)].map((face) => face.getBBox());
      return { left: Math.min(...boxes.map(({ x }) => x)), right: Math.max(...boxes.map(({ x, width }) => x + width)) };
    }),
  );
  assert.ok(core.left > shell.right || shell.left > core.right, JSON.stringify([shell, core]));
});

test("no badge hides the piece that a step moves", async (t) => {
  const board = "#####/#####/#####|#####/##..#/#####|#####/###.#/#####";
  const cage = "#####/#####/#####|#####/#...#/#####|#####/###.#/#####";
  const pieces = `piece.C = { shape = "${cage}", colours = "${cage.replaceAll("#", "B")}" }
    piece.K = { shape = "#", colours = "B" }`;
  const game = await playFile(t, `board = "${board}"\nturns = false\n${pieces}`);
  await game.ask("Solve", 2);
  await game.outlook();
  assert.ok((await game.page.locator("#model .badge").count()) > 0);
  await game.press("Take apart");
  assert.equal(await game.page.locator("#model .badge").count(), 0);
  assert.deepEqual(await game.page.locator("#model .sliding .name").allTextContents(), ["K"]);
});

test("a step tells two copies apart, in its words and in the picture", async (t) => {
  const game = await playFile(t, 'board = "2x2x2"\npiece.O = { shape = "##/##", copies = 2 }');
  await game.ask("Solve", 2);
  await game.press("Take apart");
  await game.press("Put together");
  assert.match(await step(game), /join (O#1 to O#2|O#2 to O#1),/);
  assert.deepEqual((await game.page.locator("#model .name").allTextContents()).sort(), ["O#1", "O#2"]);
});
