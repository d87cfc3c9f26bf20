// The screen on which a person plays against the program, or is advised by it.

import { advice, prompt } from "./advice.js";
import { ask, newSeed } from "./api.js";
import { Board } from "./board.js";
import { controls, find, notify, offer, reveal } from "./dom.js";
import { editPosition } from "./editor.js";
import { migrate } from "./migration.js";
import { MoveList } from "./moves.js";
import { Latest, queueFor } from "./queue.js";
import { showRules, typedRules } from "./rules.js";
import { offerKept, saveRecord, sideTag } from "./saving.js";
import { choices, choose, chooseNotation, firstGame, offerGames, sideOptions } from "./settings.js";
import { Shelf } from "./shelf.js";
import { Tree, pathTo } from "./tree.js";
import { ending, news, sentences, sideName, t, word } from "./words.js";

/** @import { Game, View } from "./api.js" */
/** @import { About, Node } from "./tree.js" */

/** A game for one can run to thousands of moves. It is replayed from a snapshot, and past what a record holds, its start is dropped. */
const [SNAPSHOT_PLIES, LONGEST_SOLO] = [40, 4900];

/**
 * @param {Game} game
 * @param {Partial<About>} like
 * @param {{rules?: string[], position?: string}} start
 */
function begin(game, { side = 1, level = 3, isAdvised = false }, start = {}) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((it) => `${it}`.padStart(2, "0")).join(".");
  return new Tree(game, { ...start, about: { side, viewer: side, level, isAdvised: isAdvised && game.chance, date } });
}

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
  const [act, thinking, editing] = [queueFor(show), new Latest(), new Latest()];
  const board = new Board(root, {
    onMove: (move, at) => act(() => at === tree.cursor && play(move, true)),
    onSlide: (move) => act(() => slide(move)),
  });
  let tree = shelf.resume() ?? begin(firstGame(games), {});
  /** What holds only until the next move. */
  let moment =
    /** @type {{wantsHint?: boolean, hint?: {name: string, arrows: string}, isChoosing?: boolean, from?: Node}} */ ({});
  let isAutomatic = false;

  const isSolo = () => tree.game.players === 1;
  const score = (/** @type {View} */ view) =>
    ((pathTo(tree.cursor).findLast((it) => it.snapshot) ?? tree.root).snapshot?.score ?? 0) + (view.score ?? 0);
  const isPersons = (/** @type {View} */ { turn }) =>
    tree.about.isAdvised
      ? turn !== tree.about.side || Boolean(moment.isChoosing)
      : turn === tree.about.side && !isAutomatic;
  /** The last step that the person took. */
  const undoable = () =>
    pathTo(tree.cursor).findLast((it) => (it.player === tree.about.side) !== Boolean(tree.about.isAdvised));

  /** @param {Tree} next */
  function open(next) {
    [tree, moment, isAutomatic] = [next, {}, false];
    notify();
  }

  /**
   * @param {string} move
   * @param {boolean} isByPerson
   */
  async function play(move, isByPerson) {
    const from = tree.cursor;
    if (isSolo() && tree.scene().moves.length >= SNAPSHOT_PLIES && from.player === null) {
      const [view, path] = [await tree.view(), pathTo(from)];
      if (view.turn !== "chance") from.snapshot = { position: view.position, score: score(view) };
      if (path.length > LONGEST_SOLO) tree.startAt(path.find((it) => it.snapshot) ?? tree.root);
    }
    await tree.play([move], !tree.about.isAdvised);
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
    const points = isSolo() && t("Score {score}.", { score: score(view).toLocaleString("en") });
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
    offer(control("side"), sideOptions(game, view.sides), about.side ?? 1);
    showRules(rules, tree);
    control("level").value = `${about.level}`;
    control("pieces").value = choices.latin ? "latin" : "native";
    control("mode").value = about.isAdvised ? "adviser" : "play";
    if (control("name") !== document.activeElement) control("name").value = choices.name;
    const shown = {
      level: !isSolo() && !about.isAdvised,
      auto: isSolo() && !about.isAdvised,
      hint: !about.isAdvised,
      flip: game.flips,
      pieces: game.scripts,
      mode: game.chance,
      other: about.isAdvised,
      edit: about.isAdvised && game.setup,
    };
    for (const [name, isShown] of Object.entries(shown)) reveal(control(name), Boolean(isShown));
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
    const [at, scene, { level, isAdvised }] = [tree.cursor, tree.scene(), tree.about];
    const isMove = !isPersons(view);
    if (root.hidden || view.turn === null || !(isMove || moment.wantsHint)) return thinking.cancel();
    const opponent = isSolo() ? { depth: 2, time_ms: 200, hash_mb: 1 } : { level, seed: newSeed() };
    const effort = isMove && !isAdvised ? opponent : { time_ms: isSolo() ? 150 : 600 };
    thinking.ensure([at, isMove, level, scene.notation, scene.viewer], async (signal) => {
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

  /** The game with its date, its names and its level. */
  async function tagged() {
    const [{ sides }, { side, level, isAdvised, date }] = [await tree.view(), tree.about];
    const name = (/** @type {number} */ player) =>
      player === side ? choices.name.trim() || t("Player") : isAdvised ? "?" : `plywise level ${level}`;
    tree.tags = [
      ["Event", "plywise"],
      ["Date", date ?? "????.??.??"],
    ];
    sides.forEach((it, index) => tree.tags.push([sideTag(it), name(index + 1)]));
    return tree;
  }

  async function study() {
    const [{ game, about }, stored] = [tree, structuredClone((await tagged()).stored())];
    const whole = isSolo() ? { rules: tree.rules, position: (await tree.view()).position } : stored;
    analyse(
      new Tree(game, {
        ...whole,
        about: { viewer: about.viewer, side: about.side, isFixed: !isSolo() && tree.root.children.length > 0 },
      }),
    );
  }

  /**
   * Goes back to the latest game of this kind, or begins one.
   * @param {string} name
   * @param {boolean} isAdvised
   */
  function turnTo(name, isAdvised) {
    const game = games.find((it) => it.name === name) ?? tree.game;
    const kept = shelf
      .list()
      .find((it) => it.game === name && it.about.isKept && Boolean(it.about.isAdvised) === isAdvised);
    open(
      shelf.open(kept) ??
        begin(game, { level: tree.about.level, isAdvised }, { rules: game === tree.game ? tree.rules : [] }),
    );
  }

  async function applyRules() {
    const chosen = typedRules(rules);
    try {
      const { sides } = await ask("position", { game: tree.game.name, rules: chosen });
      open(begin(tree.game, { ...tree.about, side: Math.min(tree.about.side ?? 1, sides.length) }, { rules: chosen }));
    } catch (error) {
      find(rules, ".problem").textContent = /** @type {Error} */ (error).message;
    }
  }

  /** @param {AbortSignal} signal */
  async function edit(signal) {
    thinking.cancel();
    const position = await editPosition(root, board, tree.game, tree.scene(), signal);
    act(() => position && open(begin(tree.game, tree.about, { rules: tree.rules, position })));
  }

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    new: () => open(begin(tree.game, tree.about, { rules: tree.rules })),
    undo,
    hint: () => (moment.wantsHint = true),
    other: () => tree.cursor.player === tree.about.side && (tree.remove(tree.cursor), (moment = { isChoosing: true })),
    flip: () => ((tree.about.viewer = (tree.about.viewer % 2) + 1), (moment.hint = undefined)),
    auto: () => (isAutomatic = !isAutomatic),
    edit: () => void editing.run(edit),
    analyse: study,
    save: async () => saveRecord(await tagged()),
    apply: applyRules,
    forget() {
      const gone = tree;
      shelf.forget(gone);
      buttons.new();
      notify(t("The game is deleted."), [t("Undo"), () => act(() => open(gone))]);
    },
  };
  /** @type {Record<string, (value: string) => unknown>} */
  const fields = {
    game: (name) => turnTo(name, false),
    mode: (mode) => turnTo(tree.game.name, mode === "adviser"),
    kept: (id) => open(shelf.open(shelf.list().find((it) => it.id === id)) ?? tree),
    side: (side) => ((tree.about.side = tree.about.viewer = Number(side)), (moment = {})),
    level: (level) => (tree.about.level = Number(level)),
    name: (name) => choose({ name }),
    pieces: (script) => choose({ latin: script === "latin" }),
    notation: (notation) => chooseNotation(tree.game, notation),
  };
  for (const [name, action] of Object.entries(buttons)) control(name).onclick = () => act(action);
  for (const [name, action] of Object.entries(fields)) {
    control(name).onchange = () => {
      const { value } = control(name);
      // The arrow keys now belong to the tiles.
      act(() => (action(value), isSolo() && control(name).blur()));
    };
  }
  rules.onkeydown = (event) =>
    void (event.key === "Enter" && event.target instanceof HTMLInputElement && act(applyRules));
  act(async () => (tree = (await migrate("play", shelf)) ?? tree));
  return { enter: () => act(), leave: () => [thinking, editing].forEach((work) => work.cancel()) };
}
