// Lists of moves: those played, and the best lines.

import { make } from "./dom.js";

/** @import { Judgement, Played, Search } from "./api.js" */

/** @param {Judgement | undefined} judged */
export const verdictClass = (judged) => judged?.verdict?.replace(" ", "-") ?? "";

/**
 * @param {HTMLElement} list
 * @param {Played[]} played
 * @param {number} players Each has a column.
 * @param {{current?: number, judged?: Judgement[], onPick?: (count: number) => void}} options `current` counts moves.
 */
export function listMoves(list, played, players, { current = played.length, judged = [], onPick } = {}) {
  const items = [];
  let number = 0;
  for (const [index, { name, player }] of played.entries()) {
    if (player === null) continue;
    if (player === 1 || number === 0) items.push(make("li", { class: "number" }, `${++number}.`));
    const label = make(onPick ? "button" : "span", {}, name + (judged[index]?.mark ?? ""));
    if (index + 1 === current) label.setAttribute("aria-current", "step");
    label.title = judged[index]?.verdict ?? "";
    label.onclick = () => onPick?.(index + 1);
    items.push(make("li", { class: verdictClass(judged[index]), style: `grid-column: ${player + 1}` }, label));
  }
  const hadFocus = list.contains(document.activeElement);
  list.style.setProperty("--players", `${players}`);
  list.replaceChildren(...items);
  const shown = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  list.scrollTop = shown ? shown.offsetTop - list.clientHeight / 2 : current && list.scrollHeight;
  if (hadFocus) shown?.focus({ preventScroll: true });
}

/**
 * Rows are kept from one depth to the next, so that a click or the focus is not lost between them.
 * @param {HTMLElement} box
 * @param {Search} search
 * @param {(move: string) => void} onPick
 */
export function listLines(box, search, onPick) {
  if (box.childElementCount !== search.top.length + 1) {
    box.replaceChildren(...search.top.map(() => make("button")), make("small"));
  }
  for (const [index, line] of search.top.entries()) {
    const row = /** @type {HTMLElement} */ (box.children[index]);
    row.replaceChildren(make("b", {}, line.worth), line.names.join(" "));
    row.onclick = () => onPick(line.move);
  }
  const effort = `Depth ${search.depth}, ${search.nodes.toLocaleString("en")} positions${search.done ? "" : "…"}`;
  box.lastElementChild?.replaceChildren(effort);
}
