// The questions that the page asks the server.

import { dialog } from "./dom.js";
import { complain, hushComplaint } from "./notice.js";

/** @import {Position, Puzzle, Replies} from "./types.js" */

/** How long an answer may take, in seconds. The server ends its longest searches after 21. */
const PATIENCE = { plain: 10, search: 25 };
const ANOTHER_PUZZLE = 412;
/** How often a server that has stopped answering is tried again. */
const RETRY_MS = 1000;

/** The server did not answer at all. */
export class Silence extends Error {}

/** Sends "back" at its first answer after a silence. */
export const server = new EventTarget();

/** @type {string | undefined} */
let identity;
let isSilent = false;

/** Asks the cheapest question, to learn whether the server is there, and has the same puzzle. */
export const probe = () => askAbout("check", { placed: [], open: [] }).catch(() => {});

async function probeUntilAnswered() {
  isSilent = true;
  while (isSilent) {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    if (isSilent) await probe();
  }
}

function noteAnswer() {
  if (!isSilent) return;
  isSilent = false;
  hushComplaint(Silence);
  server.dispatchEvent(new Event("back"));
}

/** @param {string} path @param {number} seconds @param {RequestInit} [request] */
async function ask(path, seconds, request = {}) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), seconds * 1000);
  const signal = AbortSignal.any(request.signal ? [late.signal, request.signal] : [late.signal]);
  const { ok, status, answer } = await fetch(`api/${path}`, { ...request, signal })
    .then(async (response) => ({ ok: response.ok, status: response.status, answer: await response.json() }))
    .catch((cause) => {
      if (request.signal?.aborted) throw cause;
      if (!isSilent) void probeUntilAnswered();
      const how = late.signal.aborted ? `has not answered for ${seconds} seconds` : "does not answer";
      throw new Silence(`the server ${how}: is pavane play still running?`, { cause });
    })
    .finally(() => clearTimeout(timer));
  noteAnswer();
  if (status === ANOTHER_PUZZLE && !dialog("replaced").open) dialog("replaced").showModal();
  if (!ok) throw new Error(answer.error);
  return answer;
}

/** @returns {Promise<Puzzle>} */
export async function fetchPuzzle() {
  const puzzle = await ask("puzzle", PATIENCE.search);
  identity = puzzle.identity;
  return puzzle;
}

/**
 * @template {keyof Replies} Path
 * @param {Path} path
 * @param {Pick<Position, "placed" | "open"> & {deal?: {grade: number, seed: number}}} position
 * @param {AbortSignal} [signal] Aborting closes the connection, which ends the server's search.
 * @returns {Promise<Replies[Path]>}
 */
export function askAbout(path, { placed, open, deal }, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ puzzle: identity, placed, open, deal });
  return ask(path, path === "check" ? PATIENCE.plain : PATIENCE.search, { method: "POST", headers, body, signal });
}

/** Asks one question at a time: a newer one takes the place of the last. */
export class Asker {
  #last = new AbortController();

  hangUp() {
    this.#last.abort();
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} question
   * @param {(answer: T) => void} use
   * @param {() => void} [fail]
   */
  async ask(question, use, fail) {
    this.hangUp();
    this.#last = new AbortController();
    const { signal } = this.#last;
    try {
      const answer = await question(signal);
      if (!signal.aborted) use(answer);
    } catch (error) {
      if (signal.aborted) return;
      complain(error);
      fail?.();
    }
  }
}
