// Sets a player's bad moves as puzzles. The game itself does not change.

import { ask } from "./api.js";
import { controls, find, reveal } from "./dom.js";
import { Latest } from "./queue.js";
import { lapsesOf } from "./review.js";
import { choices } from "./settings.js";
import { news, sentences, sideName, t, word } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Act } from "./queue.js" */
/** @import { Node, Tree } from "./tree.js" */

/** @typedef {{move: string, outcome: "judging" | "good" | "bad" | "same" | "shown"}} Attempt */

const FEEDBACK = {
  judging: "Checking {move}…",
  good: "Yes, {move} is good enough.",
  bad: "{move} gives too much away as well. Try another move.",
  same: "{move} is the move of the game. Try another move.",
  shown: "{move} was best.",
};

export class Puzzles {
  /** @type {{tree: Tree, player: number, nodes: Node[], index: number, solved: number, attempt?: Attempt} | undefined} */
  #set;
  #judging = new Latest();

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {Act} act
   */
  constructor(root, board, act) {
    this.root = root;
    this.board = board;
    this.act = act;
    this.control = controls(root);
    this.control("answer").onclick = () => act(() => this.#reveal());
    this.control("onward").onclick = () => act(() => this.#next());
    this.control("leave").onclick = () => act(() => this.stop());
  }

  get isActive() {
    return this.#set !== undefined;
  }

  /**
   * @param {Tree} tree
   * @param {number} player
   */
  start(tree, player) {
    const nodes = lapsesOf(tree, player);
    if (nodes.length > 0) this.#set = { tree, player, nodes, index: 0, solved: 0 };
  }

  stop() {
    this.#judging.cancel();
    this.#set = undefined;
  }

  #next() {
    this.#judging.cancel();
    if (this.#set && this.#set.index + 1 < this.#set.nodes.length)
      Object.assign(this.#set, { index: this.#set.index + 1, attempt: undefined });
  }

  #reveal() {
    this.#judging.cancel();
    const move = this.#set?.nodes[this.#set.index].note?.lapse?.better[0];
    if (this.#set && move) this.#set.attempt = { move, outcome: "shown" };
  }

  /**
   * Any move is accepted that the analysis would not have marked.
   * @param {string} move
   */
  attempt(move) {
    const set = this.#set;
    if (!set) return;
    const node = set.nodes[set.index];
    const [rival, engine] = [node.note?.lapse?.better[0], node.note?.judge === set.tree.game.engine];
    const settle = (/** @type {Attempt["outcome"]} */ outcome) => {
      set.attempt = { move, outcome };
      set.solved += Number(outcome === "good");
    };
    if (move === rival || move === node.move) return settle(move === rival ? "good" : "same");
    settle("judging");
    this.#judging.run(async (signal) => {
      const { verdict } = await ask(
        "judge",
        { ...set.tree.scene(node.parent), move, rival, engine, time_ms: Math.min(choices.effort, 500) },
        signal,
      );
      this.act(() => signal.aborted || settle(verdict ? "bad" : "good"));
    });
  }

  async show() {
    if (!this.#set) return;
    const { tree, player, nodes, index, solved, attempt } = this.#set;
    const [{ game }, node, isOpen] = [tree, nodes[index], !attempt || ["bad", "same"].includes(attempt.outcome)];
    const scene = { ...tree.scene(node.parent), viewer: player };
    const before = await ask("position", scene);
    const name = (/** @type {string} */ move) =>
      word(game, before.choices.find((it) => it.move === move)?.name ?? move);
    const view =
      isOpen || !attempt ? before : await ask("position", { ...scene, moves: [...scene.moves, attempt.move] });
    await this.board.show(view, { game, at: node, canMove: isOpen });
    const task = t("Puzzle {number} of {count}: find a better move for {side} than {move}.", {
      number: index + 1,
      count: nodes.length,
      side: sideName(game, before, player),
      move: name(node.move),
    });
    const isDone = !isOpen && attempt?.outcome !== "judging";
    const isLast = index + 1 === nodes.length;
    const feedback = find(this.root, ".feedback");
    find(this.root, ".status").textContent = sentences(task, news(game, before));
    feedback.textContent = sentences(
      attempt && t(FEEDBACK[attempt.outcome], { move: name(attempt.move) }),
      isDone && isLast && t("You solved {solved} of {count}.", { solved, count: nodes.length }),
    );
    feedback.classList.toggle("wrong", isOpen);
    reveal(this.control("answer"), !isDone);
    reveal(this.control("onward"), !isLast);
  }
}
