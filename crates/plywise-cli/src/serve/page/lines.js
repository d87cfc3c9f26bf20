// The best lines, each whole, with a button for every move.

import { make } from "./dom.js";
import { t, word } from "./words.js";

/** @import { Game, Line, Search } from "./api.js" */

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
    // The second click of a double one would land on the lines of the next position.
    button.onclick = (event) => event.detail < 2 && onPick(index);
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
export function listLines(box, game, search, onPick) {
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
  box.lastElementChild?.replaceChildren(search.done ? effort : `${effort}…`);
}
