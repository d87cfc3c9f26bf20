// The screen on which a position or a recorded game is studied.

import { ask, reworded } from "./api.js";
import { Board } from "./board.js";
import { controls, find, isForPage, notify, reveal } from "./dom.js";
import { editPosition } from "./editor.js";
import { Library, warnings } from "./library.js";
import { listLines } from "./lines.js";
import { migrate } from "./migration.js";
import { MoveList } from "./moves.js";
import { showNotes, showTags, watchNotes } from "./notes.js";
import { Puzzles } from "./puzzles.js";
import { Latest, queueFor } from "./queue.js";
import { showReview } from "./review.js";
import { offerKept, saveRecord, saveReport } from "./saving.js";
import { choices, choose, chooseNotation, firstGame, offerGames } from "./settings.js";
import { Shelf } from "./shelf.js";
import { Tree, lineAfter, pathTo } from "./tree.js";
import { whyBox } from "./why.js";
import { ending, isChinese, news, sentences, sideName, t } from "./words.js";

/** @import { Game, View } from "./api.js" */
/** @import { Collection } from "./library.js" */
/** @import { Node } from "./tree.js" */

/** A record has tags, numbered moves or several lines, and a position has none of those. */
const RECORD = /\[.*"|\[Dhtml|(^|\s)1\s*[.．]|\n/i;

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 */
export function analyseScreen(root, games) {
  const control = controls(root);
  const lines = find(root, ".lines");
  const bar = find(root, ".bar");
  const progress = find(root, "progress");
  const act = queueFor(show);
  const searching = new Latest();
  const reviewing = new Latest();
  const reading = new Latest();
  const editing = new Latest();
  const board = new Board(root, {
    onMove: (move, at) =>
      act(() => (puzzles.isActive ? puzzles.attempt(move) : at === tree.cursor && follow(tree.cursor, [move], 0))),
    onSlide: (move) => act(() => slide(move)),
  });
  const shelf = new Shelf("analyse", games);
  const library = new Library(root, games);
  const puzzles = new Puzzles(find(root, ".puzzles"), board, act);
  const [list, showWhy] = [new MoveList(find(root, ".moves"), pick), whyBox(find(root, ".estimate"))];
  let tree = shelf.resume() ?? new Tree(firstGame(games));
  /** @type {Node | undefined} Where the last step began, if it was one move forward. */
  let from;
  /** @type {(() => Promise<void>)[] | undefined} While the game is being analysed, the saves that wait for it. */
  let waiting;
  let [isTyped, arrows] = [false, ""];

  /** @param {Tree} next */
  function open(next) {
    stopReview();
    puzzles.stop();
    editing.cancel();
    notify();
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
  async function follow(start, moves, index) {
    const { revision } = tree;
    [tree.cursor, from] = [start, index === 0 ? start : undefined];
    tree.cursor = (await tree.play(moves))[index];
    tree.about.isKept ||= tree.revision !== revision;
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
    if (root.hidden || board.onEdit) return;
    root.classList.toggle("puzzling", puzzles.isActive);
    if (puzzles.isActive) {
      searching.cancel();
      return puzzles.show();
    }
    offerGames(control, games, tree.game);
    const view = await settle();
    const { game, cursor } = tree;
    shelf.keep(tree);
    await library.show(tree);
    await board.show(view, { game, at: cursor, from, canMove: true });
    const toMove =
      view.sides.length > 1
        ? t("{side} to move.", { side: sideName(game, view, view.turn ?? 1) })
        : t("The score still to come, by move");
    find(root, ".table .status").textContent = ending(game, view) ?? sentences(toMove, news(game, view));
    const isAnalysed = showReview(root, tree, view.sides, {
      onPick: pick,
      onLine: (start, moves, index) => act(() => cursor === tree.cursor && follow(start, moves, index)),
      onPractise: (player) => act(() => puzzles.start(tree, player)),
    });
    list.show(tree, view.sides.length);
    showTags(find(root, ".tags"), tree);
    showNotes(root, tree);
    library.showOpenings(tree, view, (move) => act(() => cursor === tree.cursor && follow(cursor, [move], 0)));
    showControls(view, isAnalysed);
    showWhy(game, tree.scene(), view);
    search(view);
  }

  /**
   * @param {View} view
   * @param {boolean} isAnalysed
   */
  function showControls(view, isAnalysed) {
    const { game, about } = tree;
    const canReview = lineAfter(tree.root).some((it) => it.player);
    const shown = {
      review: canReview && !waiting,
      effort: canReview,
      stop: waiting,
      report: canReview,
      edit: game.setup,
      flip: game.flips,
      tree: tree.rules.length === 0,
    };
    for (const [name, isShown] of Object.entries(shown)) reveal(control(name), Boolean(isShown));
    offerKept(control, shelf, tree);
    control("review").textContent = t(isAnalysed ? "Analyse again" : "Find mistakes");
    control("effort").value = `${choices.effort}`;
    progress.hidden = !waiting;
    if (!isTyped && control("text").value !== view.position) control("text").value = view.position;
    bar.hidden = view.sides.length !== 2;
    bar.style.cssText = `--first: ${game.colours[0]}; --second: ${game.colours[1]}`;
    bar.classList.toggle("turned", about.viewer === 2);
  }

  /** @param {View} view */
  function search(view) {
    const [{ game, cursor }, scene] = [tree, tree.scene()];
    const effort = view.sides.length > 1 ? { top: 3, time_ms: 8000 } : { top: 4, time_ms: 1000 };
    if (root.hidden) return;
    searching.ensure([cursor, scene.notation, scene.viewer, isChinese()], async (signal) => {
      arrows = "";
      lines.replaceChildren();
      await ask("search", { ...scene, ...effort }, signal, (found) => {
        if (cursor !== tree.cursor) return;
        board.point((arrows = found.arrows));
        if (found.top.length > 0)
          listLines(lines, game, found, (moves, index) =>
            act(() => cursor === tree.cursor && follow(cursor, moves, index)),
          );
        bar.setAttribute("aria-valuenow", `${Math.round(100 * (found.chances ?? 0))}`);
        find(bar, "div").style.flexBasis = `${100 * (found.chances ?? 0)}%`;
      });
    });
    board.point(arrows);
  }

  /** The verdicts go to the moves that were sent, whatever has been tried since. */
  function review() {
    const [line, request] = [lineAfter(tree.root), { ...tree.request(), time_ms: choices.effort }];
    waiting ??= [];
    progress.removeAttribute("value");
    reviewing.run(
      async (signal) => {
        const { analysis } = await ask(
          "analyse",
          request,
          signal,
          (it) => it.done || Object.assign(progress, { max: it.planned, value: it.searched }),
        );
        act(() => {
          if (signal.aborted) return;
          for (const { ply, note } of analysis) line[ply].note = note;
          Object.assign(tree.about, { isKept: true, isFixed: true });
          if (tree.notation !== request.notation) tree.notation = undefined;
          tree.touch();
          stopReview();
        });
      },
      (message) => act(() => (stopReview(), notify(message))),
    );
  }

  function stopReview() {
    reviewing.cancel();
    if (waiting?.length) notify();
    for (const save of waiting ?? []) act(save);
    waiting = undefined;
  }

  /** @param {(tree: Tree) => Promise<void>} saver */
  function save(saver) {
    const subject = tree;
    if (!waiting) return saver(subject);
    waiting.push(() => saver(subject));
    notify(t("It will be saved when the analysis is done."), [t("Stop and save now"), () => act(stopReview)]);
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
      shelf.list().find(({ about: { source } }) => source?.file === file.id && source.index === index),
    );
    const whole = kept ? undefined : await ask("nodes", { game: name, record });
    open(
      kept ??
        new Tree(game, {
          ...whole,
          about: { viewer: 1, source: { file: file.id, index }, isFixed: Number(whole?.nodes.length) > 1 },
        }),
    );
    library.file = file;
    notify(notes.map(reworded).join("\n"));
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
        const firstGood = file.games.findIndex((it) => !it.error);
        await openRecorded(file, Math.max(0, firstGood));
        [tree.about.isKept, control("filter").value, isTyped] = [true, "", isTyped && !chosen];
        const line = lineAfter(tree.root);
        if (warnings(file)) notify(warnings(file));
        if (file.games.length === 1 && line.some((it) => it.player) && !line.some((it) => it.note)) review();
      });
    });
  }

  async function load() {
    const [text, { game, rules }] = [control("text").value.trim(), tree];
    if (!isTyped) return;
    if (RECORD.test(text)) return read(new Blob([text]), game.name);
    const next = new Tree(game, { rules, position: text || undefined, about: { viewer: tree.about.viewer } });
    await next.view();
    open(next);
    isTyped = false;
  }

  /** @param {AbortSignal} signal */
  async function edit(signal) {
    searching.cancel();
    const position = await editPosition(root, board, tree.game, tree.scene(), signal);
    act(
      () =>
        position &&
        open(new Tree(tree.game, { rules: tree.rules, position, about: { viewer: tree.about.viewer, isKept: true } })),
    );
  }

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    first: () => (tree.cursor = tree.root),
    back: () => (tree.cursor = tree.latest().parent ?? tree.root),
    next: () => ([from, tree.cursor] = [tree.cursor, lineAfter(tree.cursor).find((it) => it.player) ?? tree.cursor]),
    last: () => (tree.cursor = lineAfter(tree.cursor).at(-1) ?? tree.cursor),
    return: () =>
      (tree.cursor = pathTo(tree.cursor).find((it) => it.parent?.children[0] !== it)?.parent ?? tree.cursor),
    flip: () => (tree.about.viewer = 3 - tree.about.viewer),
    promote: () => (tree.promote(tree.cursor), (tree.about.isKept = true)),
    delete() {
      const [subject, restore] = [tree, tree.remove(tree.latest())];
      const { revision } = tree;
      tree.about.isKept = true;
      notify(t("The moves are deleted."), [
        t("Undo"),
        () => act(() => subject === tree && revision === tree.revision && restore()),
      ]);
    },
    forget() {
      const gone = tree;
      shelf.forget(gone);
      buttons.new();
      notify(t("The game is deleted."), [t("Undo"), () => act(() => open(gone))]);
    },
    new: () => open(new Tree(tree.game, { rules: tree.rules })),
    review,
    stop: stopReview,
    load,
    edit: () => void editing.run(edit),
    export: () => save(saveRecord),
    report: () => save(saveReport),
    tree() {
      const { game, position = "start", moves, notation, latin } = tree.scene();
      location.hash = `learn?${new URLSearchParams({ game, position, moves: moves.join(" "), depth: "2", ...(notation && { notation }), ...(latin && { latin: "1" }) })}`;
    },
  };
  /** @type {Record<string, (value: string) => unknown>} */
  const fields = {
    game: (name) => open(new Tree(games.find((it) => it.name === name) ?? tree.game)),
    kept: (id) => open(shelf.open(shelf.list().find((it) => it.id === id)) ?? tree),
    record: (index) => library.file && openRecorded(library.file, Number(index)),
    notation: (notation) => chooseNotation(tree.game, notation),
    effort: (effort) => choose({ effort: Number(effort) }),
  };
  for (const [name, action] of Object.entries(buttons)) control(name).onclick = () => act(action);
  for (const [name, action] of Object.entries(fields)) {
    control(name).onchange = () => {
      const { value } = control(name);
      act(() => action(value));
    };
  }
  watchNotes(root, (node, change, renames) =>
    act(() => {
      change(node);
      [tree.about.isKept, tree.notation] = [true, renames ? undefined : tree.notation];
      tree.touch();
    }),
  );
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  document.addEventListener("keydown", (event) => {
    if (root.hidden || board.onEdit || puzzles.isActive || !isForPage(event) || !keys[event.key]) return;
    event.preventDefault();
    act(buttons[keys[event.key]]);
  });
  control("filter").oninput = find(root, ".estimate").ontoggle = () => act();
  control("text").oninput = () => (isTyped = true);
  control("text").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    act(load);
  };
  control("open").onclick = () => control("file").click();
  control("file").onchange = () => {
    for (const file of control("file").files ?? []) read(file);
    control("file").value = "";
  };
  act(async () => (tree = (await migrate("analyse", shelf)) ?? tree));
  return {
    enter: () => act(),
    leave: () => [searching, editing].forEach((work) => work.cancel()),
    openFile: (/** @type {File} */ file) => read(file),
    open: (/** @type {Tree} */ next) => void act(() => (open(next), (location.hash = "analyse"))),
  };
}
