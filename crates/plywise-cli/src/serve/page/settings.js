// What a reload keeps, and the choices that the screens share.

import { offer } from "./dom.js";

/** @import { Game } from "./api.js" */

/**
 * Storage may be off, full or damaged, and the page then starts afresh.
 * @template {object} T
 * @param {string} key
 * @param {T} usual
 * @returns {T}
 */
function recall(key, usual) {
  try {
    return { ...usual, ...JSON.parse(localStorage.getItem(`plywise.${key}`) ?? "{}") };
  } catch {
    return usual;
  }
}

/**
 * @param {string} key
 * @param {object} state
 */
function remember(key, state) {
  try {
    localStorage.setItem(`plywise.${key}`, JSON.stringify(state));
  } catch {
    // The game goes on without it.
  }
}

/**
 * What a screen keeps, with a way to keep it again. Programs with other games may have used the same
 * address, and each leaves the others' state alone.
 * @template {object} T
 * @param {string} screen
 * @param {Game[]} games
 * @param {T} usual
 */
export function keptState(screen, games, usual) {
  const first = (games.find((it) => it.featured) ?? games[0]).name;
  const isKnown = (/** @type {{game: string}} */ state) => games.some((it) => it.name === state.game);
  const fresh = { game: first, ...usual };
  const key = isKnown(recall(screen, fresh)) ? screen : `${screen}.${first}`;
  const state = [recall(key, fresh)].find(isKnown) ?? fresh;
  return { state, keep: () => remember(key, state) };
}

const look = recall("look", { latin: false, notations: /** @type {Record<string, string>} */ ({}) });

/** @param {Game} game */
export function lookOf(game) {
  const notation = look.notations[game.name];
  return { latin: look.latin, notation: game.notations.includes(notation) ? notation : game.notations[0] };
}

/**
 * @param {Game} game
 * @param {{latin?: boolean, notation?: string}} change
 */
export function setLook(game, change) {
  const { latin, notation } = { ...lookOf(game), ...change };
  [look.latin, look.notations[game.name]] = [latin, notation];
  remember("look", look);
}

/**
 * @param {(name: string) => HTMLInputElement} control
 * @param {Game[]} games
 * @param {Game} game
 */
export function offerGames(control, games, game) {
  offer(control("game"), games.map((it) => [it.name, it.about.split(/,| \(/)[0]]), game.name);
  offer(control("notation"), game.notations.map((it, index) => [it, game.notation_labels[index]]), lookOf(game).notation);
}
