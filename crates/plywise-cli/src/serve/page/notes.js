// What a record says of its game, and the fields that annotate the move on the board.

import { controls, make } from "./dom.js";
import { isKnown, nameTags, playersOf } from "./saving.js";
import { pathTo } from "./tree.js";
import { t } from "./words.js";

/** @import { Node, Tree } from "./tree.js" */

const HEADLINE = ["Title", "Event", "Site", "Date", "Round", "Result"];
/** These say how to read the file, which is done. */
const TECHNICAL = ["FEN", "SetUp", "Format", "Game", "GameType"];
/** PGN's glyphs up to this one judge the move, and a move has one of them at most. */
const LAST_MOVE_MARK = 6;

/** @type {Node | undefined} The move whose comment is in the box. */
let annotated;

/**
 * @param {HTMLElement} root
 * @param {Tree} tree
 */
export function showTags(root, tree) {
  const tags = Object.fromEntries(tree.tags);
  const shown = [...HEADLINE, ...TECHNICAL, ...nameTags(tree.game.sides, tags)];
  const others = tree.tags.filter(([name, value]) => isKnown(value) && !shown.includes(name));
  const facts = HEADLINE.map((name) => tags[name])
    .filter(isKnown)
    .join(" · ");
  const lines = [
    make("b", {}, playersOf(tree.game, tags)),
    make("p", {}, facts),
    make("small", {}, others.map(([name, value]) => `${t(name)}: ${value}`).join(" · ")),
  ];
  root.replaceChildren(...lines.filter((it) => it.textContent));
}

/**
 * @param {HTMLElement} root
 * @param {Tree} tree
 */
export function showNotes(root, tree) {
  const [control, node] = [controls(root), tree.latest()];
  if (node !== annotated || control("comment") !== document.activeElement)
    control("comment").value = node.comments?.join("\n") ?? "";
  annotated = node;
  control("mark").value = `${node.glyphs?.find((it) => it <= LAST_MOVE_MARK) ?? ""}`;
  const isAside = pathTo(tree.cursor).some((it) => it.parent?.children[0] !== it);
  const allowed = {
    promote: isAside,
    return: isAside,
    mark: node.parent,
    delete: node.parent,
    undo: tree.can("undo"),
    redo: tree.can("redo"),
  };
  // They keep their places, so that none comes under the pointer.
  for (const [name, isAllowed] of Object.entries(allowed)) control(name).disabled = !isAllowed;
}

/**
 * @param {HTMLElement} root
 * @param {(change: (tree: Tree) => void, subject?: unknown) => void} onEdit
 */
export function watchNotes(root, onEdit) {
  const control = controls(root);
  control("comment").oninput = () => {
    const [node, text] = [annotated, control("comment").value];
    if (node) onEdit(() => (node.comments = text.trim() ? [text] : []), node);
  };
  control("mark").onchange = () => {
    const [node, chosen] = [annotated, control("mark").value ? [Number(control("mark").value)] : []];
    if (!node) return;
    onEdit((tree) => {
      node.glyphs = [...chosen, ...(node.glyphs ?? []).filter((it) => it > LAST_MOVE_MARK)];
      // The server then prints the marks anew.
      [node.marks, tree.notation] = ["", undefined];
    });
  };
}
