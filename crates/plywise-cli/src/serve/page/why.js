// What the evaluator's estimate of a position is made of.

import { ask } from "./api.js";
import { find, make, tableRows } from "./dom.js";
import { localise } from "./messages.js";
import { Latest } from "./queue.js";
import { isChinese, pieceName, sideName, t } from "./words.js";

/** @import { Game, Scene, View, Why } from "./api.js" */

const short = (/** @type {number} */ number) => `${Number(number.toFixed(Math.abs(number) < 1 ? 3 : 2)) + 0}`;

/**
 * @param {string[]} heads
 * @param {string[][]} rows
 */
function table(heads, rows) {
  const headings = heads.map((it) => t(it));
  return make("table", {}, ...tableRows(headings, rows));
}

/**
 * @param {Game} game
 * @param {Why} why
 */
function parts(game, { features, pieces }) {
  const terms = features.map((it) => [localise(it.name, game.chinese), ...[it.amount, it.weight, it.share].map(short)]);
  if (terms.length > 0) return [table(["Feature", "Amount", "Weight", "Share"], terms)];
  if (pieces.length === 0)
    return [make("p", {}, t("The evaluator lists no features, and no piece can be taken off the board."))];
  const rows = pieces.map((it) => [
    pieceName(game, it.name),
    it.square,
    it.worth === null ? t("needed") : short(it.worth),
  ]);
  return [
    make("p", {}, t("A piece is worth what the estimate loses without it. The worths need not add up.")),
    table(["Piece", "Square", "Worth"], rows),
  ];
}

/**
 * Returns a function that keeps the box up to date. Nothing is asked while it is shut.
 * @param {HTMLElement} box
 */
export function whyBox(box) {
  const [work, body] = [new Latest(), find(box, "div")];
  /**
   * @param {Game} game
   * @param {Scene} scene
   * @param {View} view
   */
  return (game, scene, view) => {
    box.hidden = view.result !== null;
    if (box.hidden || !box.hasAttribute("open")) return work.cancel();
    work.ensure([JSON.stringify(scene), isChinese()], async (signal) => {
      body.replaceChildren();
      const why = await ask("why", scene, signal);
      const lead = t("The estimate for {side} is {estimate}, with no search.", {
        side: sideName(game, view, why.player),
        estimate: short(why.estimate),
      });
      body.replaceChildren(make("p", {}, lead), ...parts(game, why));
    });
  };
}
