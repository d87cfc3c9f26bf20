// The choices that the screens share, and the browser's storage.

import { offer } from "./dom.js";
import { gameName, isChinese, t, word } from "./words.js";

/** @import { Game } from "./api.js" */

/**
 * Storage may be off or damaged, and then holds nothing.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Returns whether it could.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {object | undefined} value None removes the key.
 */
export function write(storage, key, value) {
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** @type {{latin: boolean, notations: Record<string, string>, language?: string, name: string, effort: number, isOwnJudge?: boolean}} */
export const choices = { latin: false, notations: {}, name: "", effort: 100, ...read("localStorage", "plywise.look") };

/** @param {Partial<typeof choices>} change */
export function choose(change) {
  write("localStorage", "plywise.look", Object.assign(choices, change));
}

/** @param {Game} game */
export function lookOf(game) {
  const wanted = [choices.notations[game.name], isChinese() ? "chinese" : ""];
  return { latin: choices.latin, notation: wanted.find((it) => game.notations.includes(it)) ?? game.notations[0] };
}

/**
 * @param {Game} game
 * @param {string} notation
 */
export const chooseNotation = (game, notation) =>
  choose({ notations: { ...choices.notations, [game.name]: notation } });

/**
 * The part of a request that says who is to search.
 * @param {Game} game
 */
export const judgeOf = (game) => ({ engine: Boolean(game.engine) && !choices.isOwnJudge });

/** @param {Game[]} games */
export const firstGame = (games) => games.find((it) => it.featured) ?? games[0];

/**
 * @param {(name: string) => HTMLInputElement} control
 * @param {Game[]} games
 * @param {Game} game
 */
export function offerGames(control, games, game) {
  offer(
    control("game"),
    games.map((it) => [it.name, gameName(it)]),
    game.name,
  );
  offer(
    control("notation"),
    game.notations.map((it, index) => [it, t(game.notation_labels[index])]),
    lookOf(game).notation,
  );
}

/**
 * @param {Game} game
 * @param {string[]} sides
 * @returns {[number, string][]} Each side's number and name, to choose from.
 */
export const sideOptions = (game, sides) => sides.map((name, index) => [index + 1, word(game, name)]);
