// The best lines, each whole, with a button for every move.

import { ask } from "./api.js";
import { find, make, once } from "./dom.js";
import { Latest } from "./queue.js";
import { judgeOf } from "./settings.js";
import { isChinese, t, word } from "./words.js";

/** @import { Game, Line, Search, View } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Node, Tree } from "./tree.js" */

/**
 * Buttons are kept from one depth to the next, so that a click or the focus is not lost between them.
 * @param {HTMLElement} row
 * @param {Game} game
 * @param {string[]} names
 * @param {(index: number) => void} onPick
 */
export function listLine(row, game, names, onPick) {
  const buttons = [...row.querySelectorAll("button")];
  buttons.slice(names.length).forEach((it) => it.remove());
  for (const [index, name] of names.map((it) => word(game, it)).entries()) {
    const button = buttons[index] ?? row.appendChild(make("button"));
    if (button.textContent !== name) button.textContent = name;
    button.onclick = once(() => onPick(index));
  }
}

/** @param {Line} line */
const worth = ({ worth, win_in: moves }) =>
  moves ? t(moves > 0 ? "win in {moves}" : "loss in {moves}", { moves: Math.abs(moves) }) : worth;

/**
 * @param {HTMLElement} box
 * @param {Game} game
 * @param {Search} search
 * @param {(moves: string[], index: number) => void} onPick
 */
function listLines(box, game, search, onPick) {
  if (box.childElementCount !== search.top.length + 1) {
    box.replaceChildren(...search.top.map(() => make("div", {}, make("b"))), make("small"));
  }
  for (const [rank, line] of search.top.entries()) {
    const row = /** @type {HTMLElement} */ (box.children[rank]);
    row.firstElementChild?.replaceChildren(worth(line));
    listLine(row, game, line.names, (index) => onPick(line.line, index));
  }
  const effort = t("Depth {depth}, {nodes} positions", {
    depth: search.depth,
    nodes: search.nodes.toLocaleString("en"),
  });
  const judge = judgeOf(game).engine ? `${game.engine} · ` : "";
  box.lastElementChild?.replaceChildren(judge + (search.done ? effort : `${effort}…`));
}

/** Searches the position on the board, and shows its lines, its arrows and the bar of its chances. */
export class BestLines {
  #arrows = "";

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {(from: Node, moves: string[], index: number) => void} onLine
   */
  constructor(root, board, onLine) {
    this.box = find(root, ".lines");
    this.bar = find(root, ".bar");
    this.board = board;
    this.onLine = onLine;
    this.work = new Latest(find(root, ".failure"));
  }

  /**
   * @param {Tree} tree
   * @param {View} view
   */
  show(tree, view) {
    const [{ game, cursor }, scene, { box, bar }] = [tree, { ...tree.scene(), ...judgeOf(tree.game) }, this];
    const effort = view.sides.length > 1 ? { top: 3, time_ms: 8000 } : { top: 4, time_ms: 1000 };
    bar.hidden = view.sides.length !== 2;
    bar.style.cssText = `--first: ${game.colours[0]}; --second: ${game.colours[1]}`;
    bar.classList.toggle("turned", tree.about.viewer === 2);
    this.work.ensure([cursor, scene.notation, scene.viewer, scene.engine, isChinese()], async (signal) => {
      this.#arrows = "";
      box.replaceChildren();
      await ask("search", { ...scene, ...effort }, signal, (found) => {
        if (cursor !== tree.cursor) return;
        this.board.point((this.#arrows = found.arrows));
        if (found.top.length > 0) listLines(box, game, found, (moves, index) => this.onLine(cursor, moves, index));
        bar.setAttribute("aria-valuenow", `${Math.round(100 * (found.chances ?? 0))}`);
        find(bar, "div").style.flexBasis = `${100 * (found.chances ?? 0)}%`;
      });
    });
    this.board.point(this.#arrows);
  }
}
