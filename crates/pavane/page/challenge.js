// New challenge: a card of a chosen grade, whose pieces stay where they are given.

import { Asker, askAbout } from "./api.js";
import { byId, dialog } from "./dom.js";
import { complain, hush, say } from "./notice.js";

/** @import {Game} from "./game.js" */
/** @import {Notice} from "./notice.js" */
/** @import {Card} from "./types.js" */

/** @param {Game} game */
export function offerChallenges(game) {
  const asker = new Asker();
  const grades = dialog("grades");
  /** @type {Notice | null} */
  let dealing = null;

  /** @param {Card} card @param {number} grade */
  function lay(card, grade) {
    if (card.outcome === "found") game.beginChallenge(card.given, grade);
    else if (card.outcome === "undecided") complain(`no card of grade ${grade} was found in time. Try another grade`);
    else if (card.solvable) complain(`this puzzle seems to have no card of grade ${grade}. Try another grade`);
    else complain("the puzzle has no solution that can be built, and so no challenge");
  }

  /** @param {number} grade */
  function deal(grade) {
    game.putBack();
    dealing = say("Dealing…");
    const request = { ...game.position, placed: [], deal: { grade, seed: Math.floor(Math.random() * 2 ** 32) } };
    void asker.ask((signal) => askAbout("card", request, signal), (card) => lay(card, grade));
  }

  byId("challenge").hidden = false;
  byId("challenge").addEventListener("click", () => {
    byId("free").hidden = game.position.challenge === null;
    grades.showModal();
  });
  grades.addEventListener("submit", ({ submitter }) => {
    const grade = Number(submitter?.dataset.grade);
    if (grade > 0) game.inTurn(() => deal(grade));
    else if (submitter === byId("free")) game.inTurn(() => game.play({ challenge: null }));
  });
  // Whoever plays on meanwhile has changed their mind.
  game.addEventListener("change", () => {
    asker.hangUp();
    hush(dealing);
  });
}
