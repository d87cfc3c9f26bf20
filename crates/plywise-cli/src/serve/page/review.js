// What the analysis of a whole game found: its graph, and its verdicts.

import { button, find, make } from "./dom.js";
import { listLine } from "./lines.js";
import { verdictClass } from "./moves.js";
import { nameTags } from "./saving.js";
import { lineAfter, pathTo } from "./tree.js";
import { t, word } from "./words.js";

/** @import { Node, Tree } from "./tree.js" */

/**
 * @typedef {object} Handlers
 * @property {(node: Node) => void} onPick
 * @property {(from: Node, moves: string[], index: number) => void} onLine
 * @property {(player: number) => void} onPractise
 */

const [WIDTH, HEIGHT, MARGIN] = [400, 70, 5];
const VERDICTS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders", "missed win": "missed wins" };

/**
 * @param {Tree} tree
 * @param {number} player
 */
export const lapsesOf = (tree, player) => lineAfter(tree.root).filter((it) => it.player === player && it.note?.lapse);

/** @param {Tree} tree */
export const unjudged = (tree) => lineAfter(tree.root).filter((it) => it.player && !it.note);

/**
 * @param {Tree} tree
 * @param {string[]} sides
 * @param {Handlers} handlers
 */
function summaries(tree, sides, { onPractise }) {
  const tags = Object.fromEntries(tree.tags);
  return nameTags(sides, tags).map((tag, index) => {
    const lapses = lapsesOf(tree, index + 1);
    const counts = Object.entries(VERDICTS).flatMap(([one, many]) => {
      const count = lapses.filter((it) => it.note?.lapse?.verdict === one).length;
      return count > 0 ? [t("{count} {things}", { count, things: t(count === 1 ? one : many) })] : [];
    });
    const count = unjudged(tree).filter((it) => it.player === index + 1).length;
    if (count > 0) counts.push(t("{count} not analysed", { count }));
    const row = make(
      "li",
      {},
      make("span", {}, `${tags[tag] ?? word(tree.game, sides[index])}: ${counts.join(", ") || t("no bad move")}`),
    );
    const label = t([undefined, index + 1].includes(tree.about.side) ? "Practise my mistakes" : "Practise these");
    if (lapses.length > 0) row.append(button(label, () => onPractise(index + 1), { name: "practise" }));
    return row;
  });
}

/**
 * @param {HTMLElement} graph
 * @param {Tree} tree
 * @param {Handlers} handlers
 */
function drawGraph(graph, tree, { onPick }) {
  const line = [tree.root, ...lineAfter(tree.root)];
  const x = (/** @type {number} */ ply) => MARGIN + ((WIDTH - 2 * MARGIN) * ply) / Math.max(1, line.length - 1);
  const points = line.flatMap((node, ply) =>
    typeof node.note?.chances === "number"
      ? [{ node, cx: x(ply), cy: MARGIN + (HEIGHT - 2 * MARGIN) * (1 - node.note.chances) }]
      : [],
  );
  const reached = pathTo(tree.cursor).filter((node, index) => node === line[index + 1]).length;
  graph.toggleAttribute("hidden", tree.game.players !== 2);
  graph.replaceChildren(
    make("svg:polygon", {
      points: `${x(0)},${HEIGHT / 2} ${points.map((it) => `${it.cx},${it.cy}`).join(" ")} ${points.at(-1)?.cx ?? 0},${HEIGHT / 2}`,
    }),
    make("svg:path", { d: `M${x(reached)} 0v${HEIGHT}`, class: "cursor" }),
    ...points
      .filter((it) => it.node.note?.lapse)
      .map(({ node, cx, cy }) => make("svg:circle", { cx, cy, r: 3.5, class: verdictClass(node) })),
  );
  graph.onclick = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const share = (((event.clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    onPick(line[Math.round(Math.min(1, Math.max(0, share)) * (line.length - 1))]);
  };
}

/**
 * @param {HTMLElement} root
 * @param {Tree} tree
 * @param {string[]} sides
 * @param {Handlers} handlers
 */
export function showReview(root, tree, sides, handlers) {
  const [node, verdict] = [tree.latest(), find(root, ".verdict")];
  const lapse = node.note?.lapse;
  const judges = new Set(lineAfter(tree.root).flatMap(({ note }) => (note ? [note.judge ?? "plywise"] : [])));
  verdict.replaceChildren();
  if (lapse) {
    const text = t("That {verdict} takes the chances from {from}% to {to}%. Better was:", {
      verdict: t(lapse.verdict),
      from: lapse.from,
      to: lapse.to,
    });
    verdict.append(make("span", { class: verdictClass(node) }, `${text} `));
    listLine(verdict, tree.game, lapse.names, (index) => handlers.onLine(node.parent ?? node, lapse.better, index));
  }
  find(root, ".summary").replaceChildren(...(judges.size > 0 ? summaries(tree, sides, handlers) : []));
  find(root, ".judges").textContent =
    judges.size > 0 ? t("Judged by {judges}.", { judges: [...judges].join(", ") }) : "";
  drawGraph(find(root, ".graph"), tree, handlers);
}
