// What a game is called, in lists and as a file.

import { ask } from "./api.js";
import { download } from "./dom.js";

/** @import { Game } from "./api.js" */
/** @import { Tree } from "./tree.js" */

/** @param {string | undefined} value */
export const isKnown = (value) => Boolean(value && /[^?.*\s-]/.test(value));

/** @param {string} side */
export const sideTag = (side) => side.replace(/[^\p{L}\p{N}]/gu, "_");

/**
 * The tags that name the players, in order.
 * @param {string[]} sides
 * @param {Record<string, string>} tags
 */
export function nameTags(sides, tags) {
  // PGN's own tags name the players in order, unless the game has a side of that name.
  const standard = ["White", "Black"].map((tag) => (sides.includes(tag) ? "" : tag));
  return sides.map(
    (side, index) => [sideTag(side), `P${index + 1}`, standard[index]].find((tag) => isKnown(tags[tag])) ?? "",
  );
}

/**
 * @param {Game} game
 * @param {Record<string, string>} tags
 */
export const playersOf = (game, tags) =>
  nameTags(game.sides, tags)
    .filter(Boolean)
    .map((tag) => tags[tag])
    .join(" – ");

/**
 * @param {Tree} tree
 * @param {string} extension
 */
function fileName(tree, extension) {
  const tags = Object.fromEntries(tree.tags);
  const parts = [tree.game.name, playersOf(tree.game, tags) || tags.Title || tags.Event, tags.Date].filter(isKnown);
  const words = parts.join(" ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...words.join("-")].slice(0, 70).join("")}.${extension}`;
}

/** @param {Tree} tree */
export async function saveRecord(tree) {
  const { record, extension } = await ask("write", tree.request());
  download(fileName(tree, extension), record);
}

/** @param {Tree} tree */
export async function saveReport(tree) {
  const { report } = await ask("report", tree.request());
  download(fileName(tree, "html"), report);
}
