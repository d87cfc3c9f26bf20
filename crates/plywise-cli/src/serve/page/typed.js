// The box that shows the position as text, and takes a position, some moves or a whole record.

import { ask } from "./api.js";
import { Tree } from "./tree.js";

/** A record has tags, numbered moves or several lines, and a position has none of those. */
export const RECORD = /\[.*"|\[Dhtml|(^|\s)1\s*[.．]|\n/i;

export class TextBox {
  /** What was typed stays until it is loaded, and what was refused until the position changes. */
  #state = /** @type {"shown" | "typed" | "refused"} */ ("shown");
  #position = "";

  /**
   * @param {HTMLInputElement} box
   * @param {() => void} onEnter
   */
  constructor(box, onEnter) {
    this.box = box;
    box.oninput = () => (this.#state = "typed");
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      onEnter();
    };
  }

  /** @param {string} position */
  show(position) {
    if (this.#state === "refused" && position !== this.#position) this.clear();
    if (this.#state === "shown" && this.box.value !== position) this.box.value = position;
    this.#position = position;
  }

  clear() {
    this.#state = "shown";
  }

  /** What the person has typed, if anything. It counts as refused until it is cleared. */
  take() {
    if (this.#state === "shown") return undefined;
    this.#state = "refused";
    return this.box.value.trim();
  }
}

/**
 * Reads text as a position, or else as moves from the start, or else as moves from the position that is shown.
 * @param {string} text
 * @param {Tree} shown
 * @returns {Promise<Tree | string[]>} A new game, or the moves to play in this one.
 */
export async function readTyped(text, shown) {
  const { game, rules, about } = shown;
  const fresh = (/** @type {string | undefined} */ position) =>
    new Tree(game, { rules, position, about: { viewer: about.viewer } });
  const [asPosition, asGame, moves] = [
    fresh(text || undefined),
    fresh(undefined),
    text.split(/[\s,，;；、]+/).filter(Boolean),
  ];
  const refusal = await asPosition.view().then(
    () => undefined,
    (error) => error,
  );
  if (!refusal) return asPosition;
  for (const tree of [asGame, shown]) {
    const scene = tree.scene();
    const begins = await ask("position", { ...scene, moves: [...scene.moves, moves[0]] }).catch(() => undefined);
    if (!begins) continue;
    if (tree === shown) return moves;
    await tree.edit(() => tree.play(moves));
    return tree;
  }
  throw refusal;
}
