// The screen on which a person plays against the program, or is advised by it.

import { advice, prompt } from "./advice.js";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { controls, find, notify, offer, revealEach } from "./dom.js";
import { editPosition } from "./editor.js";
import { deleteGame, offerKept } from "./kept.js";
import { migrate } from "./migration.js";
import { MoveList } from "./moves.js";
import { begin, chooseOpponent, credit, effortOf, opponentOptions, tagged } from "./players.js";
import { isByKey } from "./presses.js";
import { Latest, bind, queueFor } from "./queue.js";
import { showRules, typedRules } from "./rules.js";
import { saveRecord } from "./saving.js";
import { choices, choose, chooseNotation, firstGame, offerGames, sideOptions } from "./settings.js";
import { Shelf } from "./shelf.js";
import { Tree, pathTo } from "./tree.js";
import { ending, news, sentences, sideName, t, word } from "./words.js";

/** @import { Game, View } from "./api.js" */
/** @import { Node } from "./tree.js" */

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {(tree: Tree) => void} analyse
 */
export function playScreen(root, games, analyse) {
  const control = controls(root);
  const rules = find(root, ".rules");
  const shelf = new Shelf("play", games);
  const list = new MoveList(find(root, ".moves"));
  const [act, thinking, editing] = [queueFor(show), new Latest(find(root, ".failure")), new Latest()];
  const board = new Board(root, {
    onMove: (move, at) => act(() => at === tree.cursor && play(move, true)),
    onSlide: (move) => act(() => slide(move)),
  });
  let tree = shelf.resume() ?? begin(firstGame(games), {});
  /** What holds only until the next move. */
  let moment =
    /** @type {{wantsHint?: boolean, hint?: {name: string, arrows: string}, isChoosing?: boolean, from?: Node}} */ ({});
  let isAutomatic = false;
  /** @type {number | undefined} The side that is chosen for the next game. */
  let nextSide;

  const isSolo = () => tree.game.players === 1;
  const likeThis = () => ({ ...tree.about, side: nextSide ?? tree.about.side });
  const isPersons = (/** @type {View} */ { turn }) =>
    tree.about.isAdvised
      ? turn !== tree.about.side || Boolean(moment.isChoosing)
      : turn === tree.about.side && !isAutomatic;
  /** The last step that the person took. */
  const undoable = () =>
    pathTo(tree.cursor).findLast((it) => (it.player === tree.about.side) !== Boolean(tree.about.isAdvised));

  /** @param {Tree} next */
  function open(next) {
    [tree, moment, isAutomatic, nextSide] = [next, {}, false, undefined];
    notify();
  }

  /**
   * @param {string} move
   * @param {boolean} isByPerson
   */
  async function play(move, isByPerson) {
    const from = tree.cursor;
    await tree.play([move], !tree.about.isAdvised);
    if (!isByPerson) credit(tree);
    // A hint that is asked for out of turn waits for the person's turn.
    moment = { from, wantsHint: moment.wantsHint && !isByPerson };
    tree.about.isKept ||= isByPerson || isAutomatic;
  }

  /** @param {string} move */
  async function slide(move) {
    const view = await tree.view();
    if (isPersons(view) && view.choices.some((it) => it.move === move)) await play(move, true);
  }

  /** @param {View} view */
  function describe(view) {
    const { game, about } = tree;
    const hint = moment.hint && t("Try {move}.", { move: word(game, moment.hint.name) });
    const points = isSolo() && t("Score {score}.", { score: tree.score(view).toLocaleString("en") });
    if (about.isAdvised) return sentences(prompt(tree, view, Boolean(moment.isChoosing)));
    if (isSolo() || view.result) return sentences(ending(game, view), points, hint);
    const side = sideName(game, view, view.turn);
    return sentences(
      t(view.turn === about.side ? "Your move, as {side}." : "{side} is thinking…", { side }),
      news(game, view),
      hint,
    );
  }

  /** @param {View} view */
  function showControls(view) {
    const { game, about } = tree;
    offerGames(control, games, game);
    offerKept(control, shelf, tree);
    offer(control("side"), sideOptions(game, view.sides), nextSide ?? about.side ?? 1);
    showRules(rules, tree);
    offer(control("level"), opponentOptions(game), about.engine ? "engine" : (about.level ?? 3));
    control("pieces").value = choices.latin ? "latin" : "native";
    control("mode").value = about.isAdvised ? "adviser" : "play";
    if (control("name") !== document.activeElement) control("name").value = choices.name;
    revealEach(control, {
      level: !isSolo() && !about.isAdvised,
      auto: isSolo() && !about.isAdvised,
      hint: !about.isAdvised,
      flip: game.flips,
      pieces: game.scripts,
      mode: game.chance,
      other: about.isAdvised,
      edit: about.isAdvised && game.setup,
    });
    control("auto").setAttribute("aria-pressed", `${isAutomatic}`);
    control("undo").disabled = !undoable() && !about.earlier?.length;
    control("hint").disabled = view.turn === null;
    control("other").disabled = tree.cursor.player !== about.side;
  }

  async function show() {
    if (root.hidden || board.onEdit) return;
    // Even a game that cannot be drawn can be left for another.
    offerGames(control, games, tree.game);
    if ((await tree.view()).turn === "chance" && !tree.about.isAdvised) await tree.play([], true);
    const view = await tree.view();
    [tree.about.winner, tree.about.score] = [
      view.result ? view.winner : undefined,
      isSolo() ? tree.score(view) : undefined,
    ];
    shelf.keep(tree);
    await board.show(view, { game: tree.game, at: tree.cursor, from: moment.from, canMove: isPersons(view) });
    board.point(moment.hint?.arrows ?? "");
    find(root, ".advice").textContent = tree.about.isAdvised ? advice(tree, view) : "";
    find(root, ".table .status").textContent = describe(view);
    list.list.hidden = isSolo();
    if (!isSolo()) list.show(tree, view.sides.length);
    showControls(view);
    think(view);
  }

  /** @param {View} view */
  function think(view) {
    const [at, scene, { level, engine, isAdvised }] = [tree.cursor, tree.scene(), tree.about];
    const isMove = !isPersons(view);
    if (root.hidden || view.turn === null || !(isMove || moment.wantsHint)) return thinking.cancel();
    const effort = isMove && !isAdvised ? effortOf(tree) : { time_ms: isSolo() ? 150 : 600 };
    thinking.ensure([at, isMove, level, engine, scene.notation, scene.viewer], async (signal) => {
      const { move, top, arrows } = await ask("search", { ...scene, ...effort }, signal);
      act(async () => {
        if (signal.aborted || at !== tree.cursor || !move || isMove === isPersons(view)) return;
        if (!isMove) moment.hint = { name: top[0].names[0], arrows };
        else await play(move, false);
      });
    });
  }

  function undo() {
    const [last, earlier] = [undoable(), tree.about.earlier?.at(-1)];
    if (last) tree.remove(last);
    else if (earlier) {
      tree.about.earlier?.pop();
      [tree.root.children, tree.root.snapshot, tree.position, tree.cursor] = [[], earlier, earlier.position, tree.root];
      tree.touch();
    }
    [moment, isAutomatic] = [{}, false];
  }

  async function study() {
    const [{ game, about }, stored] = [tree, structuredClone((await tagged(tree)).stored())];
    const own = { viewer: about.viewer, side: about.side, isFixed: tree.root.children.length > 0 };
    analyse(new Tree(game, { ...stored, about: own }));
  }

  /** @param {number} side */
  function chooseSide(side) {
    if (undoable()) {
      nextSide = side;
      notify(t("That is for the next game."), [t("New game"), () => act(buttons.new)]);
    } else {
      [tree.about.side, tree.about.viewer, moment, nextSide] = [side, side, {}, undefined];
    }
  }

  /**
   * Goes back to the latest game of this kind, or begins one.
   * @param {string} name
   * @param {boolean} [isAdvised] By default either will do.
   */
  function turnTo(name, isAdvised) {
    const game = games.find((it) => it.name === name) ?? tree.game;
    const modes = isAdvised === undefined ? [false, true] : [isAdvised];
    const kept = shelf.latest(
      (it) => it.game === name && it.about.isKept && modes.includes(Boolean(it.about.isAdvised)),
    );
    open(
      shelf.open(kept) ??
        begin(game, { level: tree.about.level, isAdvised }, { rules: game === tree.game ? tree.rules : [] }),
    );
  }

  async function applyRules() {
    const chosen = typedRules(rules);
    try {
      const { sides } = await ask("position", { game: tree.game.name, rules: chosen });
      open(begin(tree.game, { ...tree.about, side: Math.min(likeThis().side ?? 1, sides.length) }, { rules: chosen }));
    } catch (error) {
      find(rules, ".problem").textContent = /** @type {Error} */ (error).message;
    }
  }

  /** @param {AbortSignal} signal */
  async function edit(signal) {
    thinking.cancel();
    const position = await editPosition(root, board, tree.game, tree.scene(), signal);
    act(() => position && open(begin(tree.game, likeThis(), { rules: tree.rules, position })));
  }

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    new: () => open(begin(tree.game, likeThis(), { rules: tree.rules })),
    undo,
    hint: () => (moment.wantsHint = true),
    other: () => tree.cursor.player === tree.about.side && (tree.remove(tree.cursor), (moment = { isChoosing: true })),
    flip: () => ((tree.about.viewer = (tree.about.viewer % 2) + 1), (moment.hint = undefined)),
    auto: () => (isAutomatic = !isAutomatic),
    edit: () => void editing.run(edit),
    analyse: study,
    save: async () => saveRecord(await tagged(tree)),
    apply: applyRules,
    forget() {
      const gone = tree;
      return deleteGame(shelf, gone, buttons.new, () => act(() => open(gone)));
    },
  };
  /** @type {Record<string, (value: string) => unknown>} */
  const fields = {
    game: (name) => turnTo(name),
    mode: (mode) => turnTo(tree.game.name, mode === "adviser"),
    kept: (id) => open(shelf.open(shelf.list().find((it) => it.id === id)) ?? tree),
    side: (side) => chooseSide(Number(side)),
    level: (level) => chooseOpponent(tree, level),
    name(name) {
      choose({ name });
      if (tree.about.winner === undefined || !tree.about.name) tree.about.name = name;
    },
    pieces: (script) => choose({ latin: script === "latin" }),
    notation: (notation) => chooseNotation(tree.game, notation),
  };
  bind(root, act, buttons, fields);
  // After a pick by the pointer, the arrow keys belong to the tiles.
  root.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && !isByKey() && target.blur());
  rules.onkeydown = (event) =>
    void (event.key === "Enter" && event.target instanceof HTMLInputElement && act(applyRules));
  act(async () => (tree = (await migrate("play", shelf)) ?? tree));
  return { enter: () => act(), leave: () => [thinking, editing].forEach((work) => work.cancel()) };
}
