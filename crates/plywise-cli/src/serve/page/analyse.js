// The screen on which a position or a recorded game is studied.

import { ask, newSeed } from "./api.js";
import { Board } from "./board.js";
import { Latest, controls, download, find, isForPage, notify, offer, reveal } from "./dom.js";
import { editPosition } from "./editor.js";
import { listLines, listMoves } from "./lines.js";
import { showReview } from "./review.js";
import { keptState, lookOf, offerGames, setLook } from "./settings.js";

/** @import { Game, Played, Recorded, Review, Scene } from "./api.js" */

const blank = () => ({
  position: /** @type {string | undefined} */ (undefined),
  moves: /** @type {string[]} */ ([]),
  /** How many of the moves are on the board, and what has been tried from there. */
  ply: 0,
  tried: /** @type {string[]} */ ([]),
  record: /** @type {string | undefined} */ (undefined),
  review: /** @type {Review | undefined} */ (undefined),
});

/**
 * @param {Recorded} it
 * @param {Game[]} games
 */
function title({ game, tags, result, error }, games) {
  const sides = games.find((it) => it.name === game)?.sides ?? [];
  const standard = ["White", "Black"].map((tag) => (sides.includes(tag) ? undefined : tags?.[tag]));
  const names = sides.map((side, index) => tags[side] ?? standard[index] ?? tags[`P${index + 1}`]).filter(Boolean).join(" – ");
  return error ? "cannot be read" : `${names || tags.Event || tags.Title || "untitled"} ${result === "*" ? "" : result}`;
}

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 */
export function analyseScreen(root, games) {
  const [control, lines, bar] = [controls(root), find(root, ".lines"), find(root, ".bar")];
  const [showing, reviewing, files] = [new Latest(), new Latest(), new Latest()];
  const board = new Board(find(root, ".board"), find(root, ".choices"), play);
  const { state, keep } = keptState("analyse", games, { viewer: 1, ...blank() });
  /** @type {Recorded[]} */
  let recorded = [];
  /** @type {Played[]} The moves on the board. */
  let shown = [];

  const game = () => games.find((it) => it.name === state.game) ?? games[0];
  const whole = () => ({ game: game().name, position: state.position, moves: state.moves, viewer: state.viewer, ...lookOf(game()) });
  const scene = () => ({ ...whole(), moves: [...state.moves.slice(0, state.ply), ...state.tried] });
  const goTo = (/** @type {number} */ ply) => show({ ply: Math.max(0, Math.min(state.moves.length, ply)), tried: [] });

  /** @param {string} move */
  function play(move) {
    const isOnLine = state.tried.length === 0;
    if (isOnLine && state.moves[state.ply] === move) show({ ply: state.ply + 1 }, true);
    else if (state.record || state.review) show({ tried: [...state.tried, move] }, true);
    else show({ moves: [...scene().moves, move], ply: scene().moves.length + 1, tried: [] }, true);
  }

  /** @param {Played[]} played */
  function showGame(played) {
    const current = state.tried.length > 0 ? 0 : state.ply;
    listMoves(find(root, ".moves"), game().players > 1 ? played : [], game().players, { current, judged: state.review?.analysis, onPick: goTo });
    showReview(find(root, ".review"), state.review, current, goTo);
    offerGames(control, games, game());
    reveal(control("return"), state.tried.length > 0);
    reveal(control("review"), game().records && state.moves.length > 0 && !state.review);
    reveal(control("report"), Boolean(state.review));
    reveal(control("edit"), game().setup);
    reveal(control("flip"), game().flips);
    reveal(control("export"), game().records);
    bar.hidden = game().players !== 2;
    bar.style.cssText = `--first: ${game().colours[0]}; --second: ${game().colours[1]}`;
    bar.classList.toggle("turned", state.viewer === 2);
  }

  /** @param {Partial<typeof state>} change */
  function show(change, animate = false) {
    Object.assign(state, change);
    showing.run(async (signal) => {
      const view = await ask("position", { ...scene(), seed: newSeed() }, signal);
      const rolled = view.played.slice(scene().moves.length).map((it) => it.move);
      if (rolled.length > 0 && state.tried.length > 0) return show({ tried: [...state.tried, ...rolled] }, animate);
      if (rolled.length > 0) {
        // Chance acts as it did in the game, or else anew at its end.
        const moves = state.ply < state.moves.length ? state.moves : [...state.moves, ...rolled];
        return show({ moves, ply: state.ply + 1 }, animate);
      }
      showGame((await ask("position", whole(), signal)).played);
      shown = view.played;
      keep();
      await board.show(view, { canMove: true, animate, signal });
      const roll = game().players > 1 && view.played.at(-1)?.player === null ? `. ${game().chance_words} ${view.played.at(-1)?.name}.` : "";
      const toMove = game().players > 1 ? `${view.sides[Number(view.turn) - 1]} to move${roll}` : "The score still to come, by move";
      [find(root, ".study .status").textContent, control("text").value] = [view.ending ?? toMove, view.position];
      lines.replaceChildren();
      const effort = game().players > 1 ? { top: 3, time_ms: 8000 } : { top: 4, time_ms: 1000 };
      await ask("search", { ...scene(), ...effort }, signal, (search) => {
        board.point(search.arrows);
        if (search.top.length > 0) listLines(lines, search, play);
        bar.setAttribute("aria-valuenow", `${Math.round(100 * (search.chances ?? 0))}`);
        find(bar, "div").style.flexBasis = `${100 * (search.chances ?? 0)}%`;
      });
    });
  }

  /** @param {Partial<typeof state>} start */
  function open(start) {
    notify();
    reviewing.cancel();
    Object.assign(state, blank(), start);
    if (!state.record) offer(control("record"), [], 0);
    if (root.hidden) location.hash = "analyse";
    else show({});
  }

  /** @param {Recorded} it */
  function openRecorded({ error, game, start, moves, record }) {
    if (error) return notify(error);
    open({ game, position: start, moves, record, viewer: 1 });
    if (moves.length > 0) review();
  }

  /**
   * @param {Blob} file
   * @param {AbortSignal} signal
   */
  async function read(file, signal) {
    const { games: found, more } = await ask("read", file, signal);
    const [first, faults] = [Math.max(0, found.findIndex((it) => !it.error)), found.filter((it) => it.error)];
    recorded = found;
    offer(control("record"), found.map((it, index) => [index, `${index + 1}. ${title(it, games)}`]), first);
    openRecorded(found[first]);
    if (faults.length > 0) notify(`${faults.length} of ${found.length} games cannot be read. The first is ${faults[0].error}`);
    else if (more) notify(`Only the first ${found.length} games are listed. plywise convert and analyse read any number.`);
  }

  function review() {
    const progress = /** @type {HTMLProgressElement} */ (find(root, "progress"));
    reviewing.run(async (signal) => {
      const watch = (/** @type {Review} */ it) => Object.assign(progress, { hidden: it.done }, it.done ? {} : { max: it.planned, value: it.searched });
      signal.onabort = () => (progress.hidden = true);
      state.review = await ask("analyse", { ...whole(), record: state.record }, signal, watch);
      if (!root.hidden && !board.onEdit) show({});
    });
  }

  /** @param {AbortSignal} signal */
  async function load(signal) {
    const text = control("text").value.trim();
    // A record has tags, numbered moves or several lines, and a position has none of those.
    if (/\[.*"|\[Dhtml|(^|\s)1\s*[.．]|\n/i.test(text)) return read(new Blob([text]), signal);
    await ask("position", { game: game().name, position: text || undefined }, signal);
    open({ position: text || undefined });
  }

  /** @param {AbortSignal} signal */
  async function edit(signal) {
    find(root, ".study").hidden = true;
    const position = await editPosition(find(root, ".editor"), board, game(), scene(), signal);
    find(root, ".study").hidden = false;
    if (position) open({ position });
    else if (!signal.aborted) show({});
  }

  /** @param {AbortSignal} signal */
  async function save(signal) {
    const { record, extension } = await ask("write", { ...whole(), record: state.review?.record ?? state.record }, signal);
    download(`game.${extension}`, record);
  }

  function back() {
    // What chance did after a move is taken back with it.
    const ply = shown.slice(0, scene().moves.length).findLastIndex((it) => it.player !== null);
    if (state.tried.length > 0) show({ tried: state.tried.slice(0, Math.max(0, ply - state.ply)) });
    else goTo(game().chance ? ply : state.ply - 1);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => goTo(0),
    back,
    next: () => state.tried.length === 0 && state.ply < state.moves.length && play(state.moves[state.ply]),
    last: () => goTo(Infinity),
    return: () => goTo(state.ply),
    flip: () => show({ viewer: 3 - state.viewer }),
    review,
    load: () => files.run(load),
    open: () => control("file").click(),
    edit: () => showing.run(edit),
    export: () => files.run(save),
    report: () => download("report.html", state.review?.report ?? ""),
    tree: () => (location.hash = `learn?${new URLSearchParams({ game: game().name, position: state.position ?? "start", moves: scene().moves.join(" "), depth: "2" })}`),
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  for (const [name, action] of Object.entries(actions)) control(name).onclick = action;
  document.addEventListener("keydown", (event) => !root.hidden && !board.onEdit && isForPage(event) && actions[keys[event.key]]?.());
  control("text").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    actions.load();
  };
  control("game").onchange = () => open({ game: control("game").value, viewer: 1 });
  control("record").onchange = () => openRecorded(recorded[Number(control("record").value)]);
  control("notation").onchange = () => {
    setLook(game(), { notation: control("notation").value });
    show({});
  };
  const openFile = (/** @type {File | undefined} */ file) => file && files.run((signal) => read(file, signal));
  control("file").onchange = () => {
    openFile(control("file").files?.[0]);
    control("file").value = "";
  };
  offer(control("record"), [], 0);
  return {
    enter: () => show({}),
    leave: () => showing.cancel(),
    openFile,
    open: (/** @type {Scene} */ { game, position, moves, viewer = 1 }) => open({ game, position, moves, viewer, ply: moves.length }),
  };
}
