// Sets a position up piece by piece. The server draws it, and says whether it could arise.

import { ask, reworded } from "./api.js";
import { controls, find, make, offer } from "./dom.js";
import { Latest } from "./queue.js";
import { sideOptions } from "./settings.js";
import { pieceName, t } from "./words.js";

/** @import { Game, Place, Scene } from "./api.js" */
/** @import { Board } from "./board.js" */

/**
 * Resolves to the position, or to nothing if the person cancels.
 * @param {HTMLElement} screen The editor takes the place of its panels.
 * @param {Board} board
 * @param {Game} game
 * @param {Scene} scene Where to start from.
 * @param {AbortSignal} signal Cancels it too.
 * @returns {Promise<string | undefined>}
 */
export function editPosition(screen, board, game, scene, signal) {
  const root = find(document, ".editor");
  const [control, kit, work] = [controls(root), find(root, ".kit"), new Latest()];
  const draft = {
    empty: false,
    edits: /** @type {[Place, number | null][]} */ ([]),
    turn: /** @type {number | undefined} */ (undefined),
  };
  /** @type {number | null} */
  let tool = 0;
  let position = "";

  /**
   * @param {string} name
   * @param {string} picture
   * @param {number | null} index
   */
  function button(name, picture, index) {
    const element = make("button", { "aria-label": name, title: name, "aria-pressed": `${index === tool}` });
    element.innerHTML = picture;
    element.onclick = () => {
      tool = index;
      [...kit.children].forEach((it) => it.setAttribute("aria-pressed", `${it === element}`));
    };
    return element;
  }

  /** @param {Partial<typeof draft>} change */
  function update(change) {
    Object.assign(draft, change);
    control("done").disabled = true;
    work.run(async (signal) => {
      const setup = await ask("setup", { ...scene, ...draft }, signal);
      board.draw(setup.board, game);
      kit.replaceChildren(
        ...setup.kit.map((it, index) => button(pieceName(game, it.name), it.picture, index)),
        button(t("Take away"), "✕", null),
      );
      offer(control("turn"), sideOptions(game, setup.sides), setup.turn);
      find(root, ".problem").textContent = setup.problem && reworded(setup.problem, game.name);
      [position, control("done").disabled] = [setup.position ?? "", !setup.position];
    });
  }

  board.onEdit = (place) => update({ edits: [...draft.edits.filter(([at]) => `${at}` !== `${place}`), [place, tool]] });
  control("empty").onclick = () => update({ empty: true, edits: [] });
  control("turn").onchange = () => update({ turn: Number(control("turn").value) });
  const redraw = () => update({});
  addEventListener("translated", redraw);
  screen.append(root);
  screen.classList.add("editing");
  update({});
  return new Promise((resolve) => {
    const finish = (/** @type {string | undefined} */ result) => {
      work.cancel();
      removeEventListener("translated", redraw);
      screen.classList.remove("editing");
      [board.onEdit, signal.onabort] = [undefined, null];
      resolve(result);
    };
    control("done").onclick = () => finish(position);
    control("cancel").onclick = signal.onabort = () => finish(undefined);
  });
}
