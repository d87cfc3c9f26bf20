// Who plays a game on the Play screen. That belongs to the game, whatever the controls say later.

import { newSeed } from "./api.js";
import { sideTag } from "./saving.js";
import { choices } from "./settings.js";
import { Tree } from "./tree.js";
import { t } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { About } from "./tree.js" */

const ENGINE_MS = 1000;

/**
 * @param {Game} game
 * @param {Partial<About>} like
 * @param {{rules?: string[], position?: string}} start
 */
export function begin(game, { side = 1, level = 3, engine, isAdvised = false }, start = {}) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((it) => `${it}`.padStart(2, "0")).join(".");
  const players = { side, name: choices.name, level, engine: (engine && game.engine) || undefined, opponents: [] };
  const about = {
    ...players,
    viewer: side,
    isAdvised: isAdvised && game.chance,
    isKept: Boolean(start.position),
    date,
  };
  return new Tree(game, { ...start, about });
}

/** @param {About} about */
const opponent = ({ engine, level }) => engine ?? `plywise level ${level}`;

/**
 * Those who have moved, or else the one who will.
 * @param {About} about
 */
export const opponentsOf = (about) => (about.opponents?.length ? about.opponents : [opponent(about)]);

/**
 * Notes that the program has made a move.
 * @param {Tree} tree
 */
export function credit({ game, about }) {
  about.opponents = [...new Set([...(about.opponents ?? []), game.players === 1 ? "plywise" : opponent(about)])];
}

/**
 * @param {Tree} tree
 * @param {string} choice A level, or `engine`.
 */
export function chooseOpponent({ game, about }, choice) {
  about.opponents ??= opponentsOf(about);
  about.engine = (choice === "engine" && game.engine) || undefined;
  about.level = Number(choice) || about.level;
}

/**
 * @param {Game} game
 * @returns {[string | number, string][]}
 */
export function opponentOptions(game) {
  const levels = [t("1, beginner"), "2", "3", "4", "5", t("6, full strength")];
  return [...levels, game.engine].flatMap((name, index) =>
    name ? [[index < levels.length ? index + 1 : "engine", name]] : [],
  );
}

/**
 * The part of a request that says how the program finds its move.
 * @param {Tree} tree
 */
export function effortOf({ game, about: { level, engine } }) {
  if (game.players === 1) return { depth: 2, time_ms: 200, hash_mb: 1 };
  return engine ? { engine: true, time_ms: ENGINE_MS } : { level, seed: newSeed() };
}

/**
 * The game with its date and its names.
 * @param {Tree} tree
 */
export async function tagged(tree) {
  const [{ sides }, { about }] = [await tree.view(), tree];
  const helpers = sides.length === 1 && !about.isAdvised ? (about.opponents ?? []) : [];
  const own = [(about.name ?? choices.name).trim() || t("Player"), ...helpers].join(", ");
  const other = about.isAdvised ? "?" : opponentsOf(about).join(", ");
  tree.tags = [
    ["Event", "plywise"],
    ["Date", about.date ?? "????.??.??"],
  ];
  sides.forEach((it, index) => tree.tags.push([sideTag(it), index + 1 === about.side ? own : other]));
  return tree;
}
