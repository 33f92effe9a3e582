// The questions that the page asks the server.

/** @import {Advice, Outlook, Placed, Puzzle, Verdict} from "./types.js" */

/**
 * @param {string} path
 * @param {RequestInit} [request]
 */
async function ask(path, request) {
  const response = await fetch(`api/${path}`, request).catch((cause) => {
    throw new Error("the server does not answer: is pavane play still running?", { cause });
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * @param {string} path
 * @param {Placed[]} placed
 * @param {AbortSignal} [signal] Aborting closes the connection, which ends the server's search.
 */
function askAbout(path, placed, signal) {
  const headers = { "Content-Type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify({ placed }), signal });
}

/** @type {() => Promise<Puzzle>} */
export const fetchPuzzle = () => ask("puzzle");

/** @type {(placed: Placed[]) => Promise<Verdict>} */
export const check = (placed) => askAbout("check", placed);

/** @type {(placed: Placed[], signal: AbortSignal) => Promise<Outlook>} */
export const count = (placed, signal) => askAbout("count", placed, signal);

/** @type {(kind: "hint" | "solve", placed: Placed[], signal: AbortSignal) => Promise<Advice>} */
export const advise = askAbout;
