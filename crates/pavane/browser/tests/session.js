// A running `pavane play`, open in Chromium. PAVANE and CHROMIUM name the programs, if they lie elsewhere.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const target = process.env.CARGO_TARGET_DIR ?? "target";
const pavane = process.env.PAVANE ?? join(target, "debug/pavane");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

let browser;

function launch() {
  const found = () => execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]).toString().trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found(), args: ["--disable-gpu"] });
}

export const closeBrowser = async () => (await browser)?.close();

/** A file that lasts as long as the test. */
export function temporary(t, name, content) {
  const folder = mkdtempSync(join(tmpdir(), "pavane-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Starts a server, which lasts no longer than the test. It keeps its user's key under `home`. */
export async function serve(t, args, home = resolve(root, target, "tmp")) {
  const env = { ...process.env, XDG_DATA_HOME: home };
  const server = spawn(pavane, ["play", ...args, "--no-open"], { cwd: root, env });
  t.after(() => server.kill());
  let log = "";
  server.stderr.on("data", (text) => (log += text));
  const url = await new Promise((fulfil, reject) => {
    createInterface(server.stdout).once("line", fulfil);
    server.once("error", reject).once("close", () => reject(new Error(log)));
  });
  return { server, url };
}

/** The test fails if the page throws, breaks its policy, or asks for anything from elsewhere. */
export async function open(t, url, device = DESKTOP) {
  const context = await (await (browser ??= launch())).newContext({ reducedMotion: "reduce", ...device });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (entry) => /Content.Security.Policy|attribute/.test(entry.text()) && faults.push(entry.text()));
  page.on("request", (request) => request.url().startsWith(`${new URL(url).origin}/`) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return new Session(page).loaded();
}

export async function play(t, args, device) {
  const { server, url } = await serve(t, args);
  return Object.assign(await open(t, url, device), { server, url });
}

/** Plays a puzzle file with this text. */
export const playFile = (t, text, device) => play(t, [temporary(t, "a.toml", text)], device);

/** Ends a game's server, and gives the flag that serves on its port again. */
export async function stop({ server, url }) {
  server.kill();
  await once(server, "exit");
  return ["--port", new URL(url).port];
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Session {
  constructor(page) {
    this.page = page;
  }

  async loaded() {
    await this.page.locator('.piece, #message[data-tone="bad"]').first().waitFor({ state: "attached" });
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  /** Presses Hint or Solve, and waits until there are so many pieces on the board. */
  async ask(button, pieces) {
    await this.press(button);
    await this.piece("placed").nth(pieces - 1).waitFor();
  }

  /** Resolves when the page has laid itself out again, which it does before the second frame. */
  async resize(width, height) {
    await this.page.setViewportSize({ width, height });
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async click({ x, y }) {
    await this.page.mouse.click(x, y);
  }

  /** Waits for the page to say this. */
  says(words) {
    return this.page.locator("#message").filter({ hasText: words }).waitFor();
  }

  /** The cells that are lit up. */
  marks() {
    return this.page.locator(".mark").evaluateAll((marks) => marks.map((mark) => mark.dataset.mark));
  }

  /** The middle of a cell of the board. */
  cell(x, y, z = 0) {
    return middleOf(this.page.locator(`[data-cell="${x},${y},${z}"]`));
  }

  piece(kind, name) {
    return this.page.locator(name === undefined ? `.piece.${kind}` : `.piece.${kind}[data-name="${name}"]`);
  }

  /** The middle of the cell that bears a piece's name, in its top layer. */
  handle(kind, name) {
    return middleOf(this.piece(kind, name).locator(".name").last());
  }

  async drag(from, to, meanwhile = async () => {}) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 3 });
    await meanwhile();
    await mouse.up();
    await this.settled();
  }

  async swipe(from, to) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const events = [["touchStart", from], ["touchMove", halfway], ["touchMove", to], ["touchEnd"]];
    for (const [type, ...touchPoints] of events) await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.settled();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  settled() {
    return this.page.locator('#stage:not([aria-busy="true"])').waitFor();
  }

  /** Each piece on the board, as a screen reader hears of it. */
  placed() {
    return this.piece("placed").evaluateAll((pieces) => pieces.map((piece) => piece.getAttribute("aria-label")));
  }

  async outlook() {
    return this.page.locator('#outlook[aria-busy="false"]').textContent();
  }

  message() {
    return this.page.locator("#message").textContent();
  }
}
