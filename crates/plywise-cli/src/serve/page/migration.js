// Migrates what the first release kept in a browser: one game for each screen, as a list of moves.

import { ask } from "./api.js";
import { read, write } from "./settings.js";
import { Tree, lineAfter } from "./tree.js";

/** @import { Game } from "./api.js" */
/** @import { Shelf } from "./shelf.js" */

/** @param {string[]} moves */
const nodesOf = (moves = []) => ["", ...moves].map((move, index) => ({ parent: Math.max(0, index - 1), move }));

/**
 * @param {Game} game
 * @param {any} old
 */
async function played(game, { side = 1, level = 3, flipped, moves, earlier = [] }) {
  const [start, nodes] = [earlier.at(-1), nodesOf(moves)];
  const about = { side, level, viewer: flipped ? 3 - side : side, isKept: true, earlier: earlier.slice(0, -1) };
  const tree = new Tree(game, { position: start?.position, nodes, cursor: nodes.length - 1, about });
  tree.root.snapshot = start;
  return tree;
}

/**
 * @param {Game} game
 * @param {any} old
 */
async function studied(game, { viewer = 1, position, moves, ply = 0, tried = [], record, review }) {
  const text = review?.record ?? record;
  const whole = text ? await ask("nodes", { game: game.name, record: text }) : { position, nodes: nodesOf(moves) };
  const tree = new Tree(game, { ...whole, about: { viewer, isKept: true, isFixed: Boolean(text) } });
  tree.cursor = lineAfter(tree.root)[ply - 1] ?? tree.root;
  await tree.play(tried);
  return tree;
}

/**
 * The old state is removed only once the new is written.
 * @param {"play" | "analyse"} screen
 * @param {Shelf} shelf
 */
export async function migrate(screen, shelf) {
  const old = read("localStorage", `plywise.${screen}`);
  const game = shelf.games.find((it) => it.name === old?.game);
  if (!game) return undefined;
  try {
    const tree = await (screen === "play" ? played : studied)(game, old);
    await tree.view();
    if (shelf.keep(tree)) write("localStorage", `plywise.${screen}`, undefined);
    return tree;
  } catch {
    return undefined;
  }
}
