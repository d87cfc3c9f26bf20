// The deals of the Cards screen. The address holds the one that is shown, and the browser each game's last and its total.

import { newSeed } from "./api.js";
import { read, write } from "./settings.js";

/** @import { Game } from "./api.js" */
/** @typedef {{game: string, rules: string[], side: number, level: number, seed: number, past: number[], count: number, total: number}} Deal */

const STORE = { format: "plywise-cards", version: 1 };

/** @returns {Deal[]} One for each game and its rules, the latest first. */
function kept() {
  const { format, version, deals } = read("localStorage", STORE.format) ?? {};
  const isWhole = (/** @type {Deal} */ it) => Array.isArray(it?.rules) && Array.isArray(it.past);
  return format === STORE.format && version === STORE.version && Array.isArray(deals) ? deals.filter(isWhole) : [];
}

const tableOf = (/** @type {Pick<Deal, "game" | "rules">} */ { game, rules }) => `${[game, rules]}`;

/** @param {Deal} deal */
export function keepDeal(deal) {
  const query = new URLSearchParams(Object.entries(deal).map(([key, value]) => [key, `${value}`]));
  history.replaceState(null, "", `#cards?${query}`);
  write("localStorage", STORE.format, {
    ...STORE,
    deals: [deal, ...kept().filter((it) => tableOf(it) !== tableOf(deal))],
  });
}

/**
 * @param {string} game
 * @param {string[]} rules
 * @returns {Deal}
 */
export const firstDeal = (game, rules = []) => ({
  game,
  rules,
  side: 1,
  level: 3,
  seed: newSeed(),
  past: [],
  count: 0,
  total: 0,
});

/**
 * Where the person left a game, if it has been played.
 * @param {string} game
 * @param {string[]} [rules] By default any.
 */
export const keptDeal = (game, rules) =>
  kept().find((it) => (rules ? tableOf(it) === tableOf({ game, rules }) : it.game === game));

/** @type {(game: string, rules?: string[]) => Deal} */
export const lastDeal = (game, rules) => keptDeal(game, rules) ?? firstDeal(game, rules);

/**
 * What the address leaves out is as the person left it.
 * @param {Game[]} games
 * @returns {Deal}
 */
export function dealInAddress(games) {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const list = (/** @type {string} */ key) => query.get(key)?.split(",").filter(Boolean) ?? [];
  const number = (/** @type {string} */ key) => Number(query.get(key)) || 0;
  const game = [query.get("game"), ...kept().map((it) => it.game)].find((name) => games.some((it) => it.name === name));
  const last = lastDeal(game ?? games[0].name, query.size > 0 ? list("rules") : undefined);
  const totals = last.count === 0 && { count: number("count"), total: number("total") };
  const cards = number("seed") > 0 && { seed: number("seed"), past: list("past").map(Number) };
  const side = number("side") || last.side;
  return {
    ...last,
    past: side === last.side ? last.past : [],
    ...totals,
    ...cards,
    side,
    level: number("level") || last.level,
  };
}
