// The list of moves: the main line in columns, with its comments and variations between the rows.

import { make } from "./dom.js";
import { lineAfter, pathTo } from "./tree.js";
import { isChinese, t, word } from "./words.js";

/** @import { Node, Tree } from "./tree.js" */

/** @typedef {{number: number, player: number}} Count A round of turns shares a number. */

/** Of a longer line, only the moves within so many plies of the cursor, and up to twice that, are listed. */
const REACH = 400;

/** @param {Node | undefined} node */
export const verdictClass = (node) => node?.note?.lapse?.verdict.replace(" ", "-") ?? "";

/**
 * Without the commands, such as a clock's, that are meant for programs.
 * @param {string[]} comments
 */
const prose = (comments = []) => comments.map((it) => it.replace(/\[%[^\]]*\]/g, "").trim()).filter(Boolean);

/**
 * @param {Count} count
 * @param {number} player
 */
const counted = (count, player) => ({ number: count.number + Number(player <= count.player), player });

/**
 * A FEN ends in the number of its move, from which a record counts.
 * @param {Tree} tree
 */
const firstNumber = ({ position = "" }) => Number(/^\S+\/\S+ [wrb] \S+ \S+ \d+ (\d+)$/.exec(position)?.[1]) || 1;

export class MoveList {
  /** @type {Map<Node, HTMLElement>} */
  #labels = new Map();
  #drawn = "";
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {HTMLElement} list
   * @param {(node: Node) => void} [onPick]
   */
  constructor(list, onPick) {
    this.list = list;
    this.onPick = onPick;
  }

  /**
   * @param {Tree} tree
   * @param {number} players Each has a column.
   */
  show(tree, players) {
    const hadFocus = this.list.contains(document.activeElement);
    const middle = REACH * Math.round(pathTo(tree.cursor).length / REACH);
    const subject = `${[tree.id, tree.revision, tree.notation, isChinese(), middle]}`;
    if (this.#drawn !== subject) {
      this.#labels.clear();
      this.list.style.setProperty("--players", `${players}`);
      this.list.replaceChildren(this.#rows(tree, middle));
      this.#drawn = subject;
    }
    this.#current?.removeAttribute("aria-current");
    const shown = (this.#current = this.#labels.get(tree.latest()));
    shown?.setAttribute("aria-current", "step");
    this.list.scrollTop = shown ? shown.offsetTop - this.list.clientHeight / 2 : 0;
    if (hadFocus) shown?.focus({ preventScroll: true });
  }

  /**
   * @param {Tree} tree
   * @param {number} middle
   */
  #rows(tree, middle) {
    const rows = new DocumentFragment();
    const remarks = (/** @type {string[] | undefined} */ comments) =>
      prose(comments).map((it) => make("li", { class: "comment" }, it));
    let [count, isBroken] = [{ number: firstNumber(tree) - 1, player: Infinity }, true];
    rows.append(...remarks(tree.root.comments));
    for (const [ply, node] of lineAfter(tree.root).entries()) {
      const distance = Math.abs(ply - middle) - 2 * REACH;
      if (distance === 0) rows.append(...remarks(["…"]));
      if (distance >= 0 && (node.parent?.children.length ?? 0) < 2) {
        [count, isBroken] = [node.player === null ? count : counted(count, node.player), true];
        continue;
      }
      const [before, preface] = [count, remarks(node.preface)];
      rows.append(...preface);
      if (node.player !== null) {
        count = counted(count, node.player);
        if (isBroken || preface.length > 0 || count.number > before.number)
          rows.append(make("li", { class: "number" }, `${count.number}.`));
        rows.append(
          make("li", { class: verdictClass(node), style: `grid-column: ${node.player + 1}` }, this.#label(tree, node)),
        );
        isBroken = false;
      }
      const others = node.parent?.children.slice(1) ?? [];
      for (const row of [
        ...remarks(node.comments),
        ...others.map((it) => make("li", { class: "variation" }, this.#variation(tree, it, before))),
      ]) {
        rows.append(row);
        isBroken = true;
      }
    }
    return rows;
  }

  /**
   * @param {Tree} tree
   * @param {Node} first
   * @param {Count} count
   */
  #variation(tree, first, count) {
    const text = new DocumentFragment();
    const remark = (/** @type {string[] | undefined} */ comments) =>
      text.append(...prose(comments).map((it) => make("i", { class: "comment" }, `${it} `)));
    for (const node of [first, ...lineAfter(first)]) {
      const before = count;
      remark(node.preface);
      if (node.player !== null) {
        count = counted(count, node.player);
        const label = this.#label(tree, node);
        if (node === first || count.number > before.number)
          label.prepend(`${count.number}${node.player === 1 ? "." : "…"} `);
        text.append(label, " ");
      }
      remark(node.comments);
      for (const other of node === first ? [] : (node.parent?.children.slice(1) ?? []))
        text.append("(", this.#variation(tree, other, before), ") ");
    }
    return text;
  }

  /**
   * @param {Tree} tree
   * @param {Node} node
   */
  #label(tree, node) {
    const [marks, lapse] = [node.marks ?? "", node.note?.lapse];
    const label = make(
      this.onPick ? "button" : "span",
      {},
      word(tree.game, node.name) + (/[!?]/.test(marks) ? "" : (lapse?.mark ?? "")) + marks,
    );
    if (lapse) label.title = t(lapse.verdict);
    label.onclick = () => this.onPick?.(node);
    this.#labels.set(node, label);
    return label;
  }
}
