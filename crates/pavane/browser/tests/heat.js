import assert from "node:assert/strict";
import { test } from "node:test";
import { play, playFile } from "./session.js";

/** The bar lies at the left, in the middle or at the right, and two single cells fill the rest. */
const STRIP = 'board = "1x4"\n[piece.A]\nshape = "##"\n[piece.B]\nshape = "#"\ncopies = 2';

const heat = (game) =>
  game.page
    .locator("[data-heat]")
    .evaluateAll((cells) => Object.fromEntries(cells.map((cell) => [cell.dataset.heat, cell.textContent])));

/** The colour on the screen at each point. */
async function coloursAt(game, points) {
  const picture = [...(await game.page.screenshot())];
  return game.page.evaluate(async ([picture, points]) => {
    const bitmap = await createImageBitmap(new Blob([new Uint8Array(picture)]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
    canvas.drawImage(bitmap, 0, 0);
    return points.map(({ x, y }) => [...canvas.getImageData(x, y, 1, 1).data].slice(0, 3));
  }, [picture, points]);
}

/** The ratio of WCAG. */
function contrast(...colours) {
  const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const lights = colours.map(([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
  return Math.max(...lights) / Math.min(...lights);
}

test("the heat map follows the chosen piece and the position, in figures and in words", async (t) => {
  const game = await playFile(t, STRIP);
  await game.press("Heat map");
  assert.equal(await game.message(), "Choose a piece to see its heat map.");
  await game.click(await game.handle("spare", "A"));
  await game.says("How often A covers each cell in the 3 solutions left.");
  assert.deepEqual(await heat(game), { "0,0,0": "33%", "1,0,0": "67%", "2,0,0": "67%", "3,0,0": "33%" });
  const spoken = "A can lie on 4 of the 4 free cells. Most often on 1 0 in 67%, 2 0 in 67%, 0 0 in 33%, 3 0 in 33%.";
  assert.equal(await game.page.getByRole("status").filter({ hasText: spoken }).count(), 1);

  await game.drag(await game.handle("spare", "B"), await game.cell(0, 0));
  await game.says("How often B covers each cell in the 3 solutions left if it is lifted.");
  await game.click(await game.handle("spare", "B"));
  await game.says("How often B covers each cell in the 2 solutions left.");
  assert.deepEqual(await heat(game), { "1,0,0": "50%", "3,0,0": "50%" });
  await game.keys("m");
  assert.deepEqual([await heat(game), await game.message()], [{}, ""]);
});

test("the heat map can be read in the light and in the dark", async (t) => {
  const game = await playFile(t, STRIP);
  await game.keys("Tab", "m");
  await game.says("How often A");
  const besideFigure = ({ x, y }) => ({ x, y: y - 30 });
  const points = [await game.cell(0, 0), await game.cell(1, 0)].map(besideFigure);
  for (const colorScheme of ["light", "dark"]) {
    await game.page.emulateMedia({ colorScheme });
    const [cool, hot] = await coloursAt(game, points);
    const fill = await game.page.locator(".percent").first().evaluate((text) => getComputedStyle(text).fill);
    const ink = fill.match(/\d+/g).map(Number);
    assert.ok(contrast(cool, hot) > 1.3, `${colorScheme}: ${cool} and ${hot}`);
    assert.ok(Math.min(contrast(ink, cool), contrast(ink, hot)) > 4.5, `${colorScheme}: ${ink} on ${cool} and ${hot}`);
  }
});

test("the heat map of a solid lies on its layers", async (t) => {
  const game = await playFile(t, STRIP.replace('"1x4"', '"#|#|#|#"'));
  await game.keys("Tab", "m");
  await game.says("How often A");
  assert.deepEqual(await heat(game), { "0,0,0": "33%", "0,0,1": "67%", "0,0,2": "67%", "0,0,3": "33%" });
  const { x, y, width, height } = await game.page.locator('[data-heat="0,0,2"]').boundingBox();
  const cell = await game.cell(0, 0, 2);
  assert.ok(Math.hypot(x + width / 2 - cell.x, y + height / 2 - cell.y) < 1);
});

test("the heat map says when there is no solution, or no answer in time", async (t) => {
  const game = await play(t, ["3x20"]);
  await game.drag(await game.handle("spare", "X"), await game.cell(1, 1));
  await game.click(await game.handle("spare", "I"));
  await game.keys("m");
  await game.says("There is no heat map. No solution is left: no choice of the pieces fills the marked cell.");
  assert.deepEqual([await heat(game), await game.marks()], [{}, ["0,0,0"]]);

  await game.page.route("**/api/heat", (route) => route.fulfill({ json: { outcome: "undecided" } }));
  await game.press("Undo");
  await game.click(await game.handle("spare", "I"));
  await game.says("the count ran out of time");
  assert.deepEqual(await heat(game), {});
});
