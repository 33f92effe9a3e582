// Says what is wrong with the place where the piece in hand would land, before it is dropped.

import { Asker, askAbout } from "./api.js";
import { complain, hush, say } from "./notice.js";

/** @import {Game} from "./game.js" */
/** @import {Verdict} from "./types.js" */
/** @import {View} from "./view.js" */

/** @param {Game} game @param {View} view */
export function previewDrops(game, view) {
  const asker = new Asker();
  let judged = "null";

  /** @param {Verdict} verdict */
  function tell({ refusal, cells }) {
    if (refusal !== null) complain(refusal, cells);
    else if (!view.dragOrigin) say("It fits here. Tap it or press Enter to drop it.");
  }

  game.addEventListener("change", () => {
    const target = game.landing();
    if (JSON.stringify(target) === judged) return;
    // What was said of the last place is not true of this one.
    if (game.hand && judged !== "null") hush();
    judged = JSON.stringify(target);
    asker.hangUp();
    // A turn on the board is judged as a drop.
    if (!target || game.hand?.by === "turn") return;
    void asker.ask((signal) => askAbout("check", game.after(target), signal), tell);
  });
}
