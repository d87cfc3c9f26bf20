// The list of the games that a browser keeps, and deleting one.

import { notify, offer, reveal } from "./dom.js";
import { opponentsOf } from "./players.js";
import { isKnown, playersOf } from "./saving.js";
import { gameName, t, word } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Kept, Shelf } from "./shelf.js" */
/** @import { Tree } from "./tree.js" */

/**
 * What tells a game that was played here from the others.
 * @param {Game} game
 * @param {Kept["about"]} about
 */
function ofPlay(game, about) {
  const { side = 1, winner, score, isAdvised } = about;
  if (game.players === 1)
    return [isAdvised && t("Adviser"), t("Score {score}", { score: (score ?? 0).toLocaleString("en") })];
  const outcome = winner === undefined ? "unfinished" : winner === null ? "drawn" : winner === side ? "won" : "lost";
  const opponents = opponentsOf(about).map((it) =>
    it.replace(/^plywise level (\d)/, (_, level) => t("level {level}", { level })),
  );
  return [t(outcome), word(game, game.sides[side - 1] ?? `${side}`), isAdvised ? t("Adviser") : opponents.join(", ")];
}

/**
 * @param {Game} game
 * @param {Kept} kept
 */
function title(game, { tags: pairs, rules, nodes, time, about }) {
  const [tags, count] = [Object.fromEntries(pairs), nodes.filter((it) => it.player).length];
  const when = new Date(time).toLocaleString(document.documentElement.lang, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  });
  const facts = about.level ? ofPlay(game, about) : [playersOf(game, tags) || tags.Event, tags.Result].filter(isKnown);
  const parts = [
    gameName(game),
    rules?.join(" "),
    ...facts,
    t(count === 1 ? "1 move" : "{count} moves", { count }),
    when,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {(name: string) => HTMLInputElement} control
 * @param {Shelf} shelf
 * @param {Tree} shown
 */
export function offerKept(control, shelf, shown) {
  const kept = shelf.list().filter((it) => it.about.isKept || it.id === shown.id);
  const gameOf = (/** @type {Kept} */ { game }) => shelf.games.find((it) => it.name === game) ?? shown.game;
  const isListed = kept.some((it) => it.id === shown.id);
  /** @type {[string, string][]} */
  const options = kept.map((it) => [it.id, title(gameOf(it), it)]);
  offer(control("kept"), isListed ? options : [[shown.id, t("This game is not kept")], ...options], shown.id);
  reveal(control("forget"), Boolean(shown.about.isKept || shown.about.source));
}

/**
 * @param {Shelf} shelf
 * @param {Tree} gone
 * @param {() => unknown} replace Shows another game.
 * @param {() => unknown} undo
 */
export async function deleteGame(shelf, gone, replace, undo) {
  await replace();
  shelf.forget(gone);
  notify(t("The game is deleted."), [t("Undo"), undo]);
}
