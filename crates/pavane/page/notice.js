// The page's lines of text, and the cells that the message speaks of.

import { byId, stage } from "./dom.js";
import { sentence, wordsOf } from "./words.js";

/** @import {Cell} from "./types.js" */

/** @typedef {"plain" | "good" | "bad" | "won"} Tone */
/** @typedef {{text: string, tone?: Tone, cells?: Cell[], error?: unknown}} Notice */

/**
 * What holds for as long as the game stays as it is: the heat map's legend, the solver's remark on the position,
 * and a welcome for when there is nothing else to say.
 * @type {Record<"legend" | "remark" | "welcome", Notice | null>}
 */
const standing = { legend: null, remark: null, welcome: null };
/** @type {Notice | null} The answer to what the player did last. */
let news = null;

/** Sends "change". */
export const notices = new EventTarget();

/** @returns {Notice} A warning about the position gives way to another warning, and to nothing else. */
export function message() {
  const { legend, remark, welcome } = standing;
  const lead = news ?? legend;
  if (!lead) return remark ?? welcome ?? { text: "" };
  if (lead.tone === "bad" || remark?.tone !== "bad") return lead;
  return { text: `${lead.text} ${remark.text}`, tone: "bad", cells: lead.cells ?? remark.cells };
}

/** @type {(id: string, notice: Notice) => void} */
export function write(id, { text, tone = "plain" }) {
  // A screen reader would say the same words again.
  if (byId(id).textContent !== text) byId(id).textContent = text;
  byId(id).dataset.tone = tone;
}

function show() {
  write("message", message());
  notices.dispatchEvent(new Event("change"));
}

/** @param {keyof standing} role @param {Notice | null} notice */
export function stand(role, notice) {
  standing[role] = notice;
  show();
}

/** @param {Notice} notice */
export const isNews = (notice) => notice === news;

/** @param {string} text @param {Tone} [tone] @param {Cell[]} [cells] */
export function say(text, tone, cells) {
  news = { text, tone, cells };
  show();
  return news;
}

/** @param {Notice | null} [notice] Takes back the news only if it is still this. */
export function hush(notice = news) {
  if (notice === null || notice !== news) return;
  news = null;
  show();
}

/** @param {unknown} error @param {Cell[]} [cells] */
export const complain = (error, cells) => Object.assign(say(sentence(wordsOf(error)), "bad", cells), { error });

/** Takes back the news if it is of this kind of error. @param {new () => Error} kind */
export function hushComplaint(kind) {
  if (news?.error instanceof kind) hush();
}

/** @type {(text: string) => void} For screen readers alone. */
export const narrate = (text) => write("narration", { text });

/** @param {Notice} outlook @param {boolean} [busy] Whether a newer one is awaited. */
export function showOutlook(outlook, busy = false) {
  write("outlook", outlook);
  byId("outlook").ariaBusy = String(busy);
  stage.classList.toggle("won", outlook.tone === "won");
}
