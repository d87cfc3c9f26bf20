// The screen on which a position or a recorded game is studied.

import { ask, reworded } from "./api.js";
import { Board } from "./board.js";
import { controls, find, isForPage, notify, revealEach } from "./dom.js";
import { editPosition } from "./editor.js";
import { deleteGame, offerKept } from "./kept.js";
import { Library, warnings } from "./library.js";
import { BestLines } from "./lines.js";
import { migrate } from "./migration.js";
import { MoveList } from "./moves.js";
import { showNotes, showTags, watchNotes } from "./notes.js";
import { Puzzles } from "./puzzles.js";
import { Latest, bind, queueFor } from "./queue.js";
import { showReview } from "./review.js";
import { Reviewer } from "./reviewer.js";
import { saveRecord, saveReport } from "./saving.js";
import { choose, chooseNotation, firstGame, offerGames } from "./settings.js";
import { Shelf } from "./shelf.js";
import { Tree, lineAfter, pathTo } from "./tree.js";
import { RECORD, TextBox, readTyped } from "./typed.js";
import { whyBox } from "./why.js";
import { ending, news, sentences, sideName, t } from "./words.js";

/** @import { Game, View } from "./api.js" */
/** @import { Collection } from "./library.js" */
/** @import { Node } from "./tree.js" */

/** @type {Record<string, string>} The button that each key stands for. */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

/**
 * @param {Tree} tree
 * @param {View} view
 */
function status(tree, view) {
  const { game } = tree;
  if (view.sides.length > 1)
    return (
      ending(game, view) ??
      sentences(t("{side} to move.", { side: sideName(game, view, view.turn ?? 1) }), news(game, view))
    );
  const score = t("Score {score}.", { score: tree.score(view).toLocaleString("en") });
  return sentences(score, ending(game, view) ?? t("The score still to come, by move"));
}

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 */
export function analyseScreen(root, games) {
  const [control, act] = [controls(root), queueFor(show)];
  const [reading, editing] = [new Latest(), new Latest()];
  const board = new Board(root, {
    onMove: (move, at) =>
      act(() => (puzzles.isActive ? puzzles.attempt(move) : at === tree.cursor && follow(tree.cursor, [move], 0))),
    onSlide: (move) => act(() => slide(move)),
  });
  const [shelf, library] = [new Shelf("analyse", games), new Library(root, games)];
  const [reviewer, puzzles] = [new Reviewer(root, act), new Puzzles(find(root, ".puzzles"), board, act)];
  const lines = new BestLines(root, board, (start, ...line) =>
    act(() => start === tree.cursor && follow(start, ...line)),
  );
  const [list, showWhy] = [new MoveList(find(root, ".moves"), pick), whyBox(find(root, ".estimate"))];
  const box = new TextBox(control("text"), () => act(load));
  let tree = shelf.resume() ?? new Tree(firstGame(games));
  /** @type {Node | undefined} Where the last step began, if it was one move forward. */
  let from;

  /** @param {Tree} next */
  function open(next) {
    notify();
    reviewer.stop();
    puzzles.stop();
    editing.cancel();
    box.clear();
    tree = next;
  }

  /** @param {Node} node */
  function pick(node) {
    act(() => (pathTo(node)[0]?.parent ?? node) === tree.root && (tree.cursor = node));
  }

  /**
   * Adds a line to the tree, and goes to one of its moves.
   * @param {Node} start
   * @param {string[]} moves
   * @param {number} index
   */
  function follow(start, moves, index) {
    return tree.edit(async () => {
      [tree.cursor, from] = [start, index === 0 ? start : undefined];
      tree.cursor = (await tree.play(moves))[index];
    });
  }

  /** @param {string} move */
  async function slide(move) {
    if (puzzles.isActive) puzzles.attempt(move);
    else if ((await settle()).choices.some((it) => it.move === move)) await follow(tree.cursor, [move], 0);
  }

  /** Chance acts as it did in the game, or else anew. */
  async function settle() {
    while (tree.cursor.children[0]?.player === null) tree.cursor = tree.cursor.children[0];
    if ((await tree.view()).turn === "chance") await tree.play([], true);
    return tree.view();
  }

  /** @returns {Promise<void>} */
  async function show() {
    // An analysis goes on behind another screen, and is kept as it goes.
    if (root.hidden && reviewer.judged === tree) shelf.keep(tree);
    if (root.hidden || board.onEdit) return;
    root.classList.toggle("puzzling", puzzles.isActive);
    if (puzzles.isActive) {
      lines.work.cancel();
      return puzzles.show();
    }
    offerGames(control, games, tree.game);
    const view = await settle();
    const { game, cursor } = tree;
    shelf.keep(tree);
    await library.show(tree);
    await board.show(view, { game, at: cursor, from, canMove: true });
    find(root, ".table .status").textContent = status(tree, view);
    showReview(root, tree, view.sides, {
      onPick: pick,
      onLine: (start, moves, index) => act(() => cursor === tree.cursor && follow(start, moves, index)),
      onPractise: (player) => act(() => puzzles.start(tree, player)),
    });
    list.show(tree, view.sides.length);
    showTags(find(root, ".tags"), tree);
    showNotes(root, tree);
    library.showOpenings(tree, view, (move) => act(() => cursor === tree.cursor && follow(cursor, [move], 0)));
    revealEach(control, { edit: game.setup, flip: game.flips, tree: tree.rules.length === 0 });
    offerKept(control, shelf, tree);
    reviewer.show(tree);
    box.show(view.position);
    showWhy(game, tree.scene(), view);
    if (!root.hidden) lines.show(tree, view);
  }

  /**
   * @param {Collection} file
   * @param {number} index
   */
  async function openRecorded(file, index) {
    const { error, game: name, record, notes = [] } = file.games[index];
    const game = games.find((it) => it.name === name);
    if (error || !game)
      throw new Error(error ? reworded(error) : t("A game with hidden information cannot be analysed."));
    const kept = shelf.open(
      shelf.latest(({ about: { source } }) => source?.file === file.id && source.index === index),
    );
    const whole = kept ? undefined : await ask("nodes", { game: name, record });
    const about = { viewer: 1, source: { file: file.id, index }, isFixed: Number(whole?.nodes.length) > 1 };
    open(kept ?? new Tree(game, { ...whole, about }));
    library.file = file;
    notify(notes.map((it) => reworded(it, name)).join("\n"));
  }

  /**
   * @param {Blob} blob
   * @param {string} [chosen]
   */
  function read(blob, chosen) {
    const withdraw = notify(t("Reading…"));
    reading.run(async (signal) => {
      const file = await library.read(blob, chosen, signal).finally(withdraw);
      if (!file) return;
      location.hash = "analyse";
      act(async () => {
        await openRecorded(
          file,
          Math.max(
            0,
            file.games.findIndex((it) => !it.error),
          ),
        );
        [tree.about.isKept, control("filter").value] = [true, ""];
        const line = lineAfter(tree.root);
        if (warnings(file)) notify(warnings(file));
        if (file.games.length === 1 && line.some((it) => it.player) && !line.some((it) => it.note))
          reviewer.start(tree);
      });
    });
  }

  async function load() {
    const text = box.take();
    if (text === undefined) return;
    if (RECORD.test(text)) return read(new Blob([text]), tree.game.name);
    const typed = await readTyped(text, tree);
    if (typed instanceof Tree) return open(typed);
    await follow(tree.cursor, typed, typed.length - 1);
    box.clear();
  }

  /** @param {AbortSignal} signal */
  async function edit(signal) {
    lines.work.cancel();
    const position = await editPosition(root, board, tree.game, tree.scene(), signal);
    const about = { viewer: tree.about.viewer, isKept: true };
    act(() => position && open(new Tree(tree.game, { rules: tree.rules, position, about })));
  }

  /** A game of a file gives way to the next in it. */
  function forget() {
    const gone = tree;
    const replace = async () => {
      const next = await library.strike(gone, true);
      return library.file && next !== undefined ? openRecorded(library.file, next) : buttons.new();
    };
    return deleteGame(shelf, gone, replace, () => act(async () => (await library.strike(gone, false), open(gone))));
  }

  /** @param {(tree: Tree) => Promise<void>} saver */
  const saving = (saver) => () => reviewer.save(saver.bind(undefined, tree));

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    first: () => (tree.cursor = tree.root),
    back: () => (tree.cursor = tree.latest().parent ?? tree.root),
    next: () => ([from, tree.cursor] = [tree.cursor, lineAfter(tree.cursor).find((it) => it.player) ?? tree.cursor]),
    last: () => (tree.cursor = lineAfter(tree.cursor).at(-1) ?? tree.cursor),
    return: () =>
      (tree.cursor = pathTo(tree.cursor).find((it) => it.parent?.children[0] !== it)?.parent ?? tree.cursor),
    flip: () => (tree.about.viewer = 3 - tree.about.viewer),
    promote: () => tree.edit(() => tree.promote(tree.cursor)),
    delete: () => tree.edit(() => tree.remove(tree.latest())),
    undo: () => tree.travel("undo"),
    redo: () => tree.travel("redo"),
    forget,
    new: () => open(new Tree(tree.game, { rules: tree.rules })),
    review: () => reviewer.start(tree),
    stop: () => reviewer.stop(),
    load,
    edit: () => void editing.run(edit),
    export: saving(saveRecord),
    report: saving(saveReport),
    tree() {
      const { game, position = "start", moves, notation, latin } = tree.scene();
      location.hash = `learn?${new URLSearchParams({ game, position, moves: moves.join(" "), depth: "2", ...(notation && { notation }), ...(latin && { latin: "1" }) })}`;
    },
  };
  bind(root, act, buttons, {
    game: (name) => open(new Tree(games.find((it) => it.name === name) ?? tree.game)),
    kept: (id) => open(shelf.open(shelf.list().find((it) => it.id === id)) ?? tree),
    record: (index) => library.file && openRecorded(library.file, Number(index)),
    notation: (notation) => chooseNotation(tree.game, notation),
    effort: (effort) => choose({ effort: Number(effort) }),
    judge: (judge) => choose({ isOwnJudge: judge === "own" }),
  });
  watchNotes(root, (change, subject) => act(() => tree.edit(() => (change(tree), tree.touch()), subject)));
  document.addEventListener("keydown", (event) => {
    const isUndo = event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && isForPage(event, true);
    const name = isUndo ? (event.shiftKey ? "redo" : "undo") : isForPage(event) && KEYS[event.key];
    if (root.hidden || board.onEdit || puzzles.isActive || !name) return;
    event.preventDefault();
    act(buttons[name]);
  });
  control("filter").oninput = find(root, ".estimate").ontoggle = () => act();
  control("open").onclick = () => control("file").click();
  control("file").onchange = () => {
    for (const file of control("file").files ?? []) read(file);
    control("file").value = "";
  };
  act(async () => (tree = (await migrate("analyse", shelf)) ?? tree));
  return {
    enter: () => act(),
    leave: () => [lines.work, editing].forEach((work) => work.cancel()),
    openFile: (/** @type {File} */ file) => read(file),
    open: (/** @type {Tree} */ next) => void act(() => (open(next), (location.hash = "analyse"))),
  };
}
