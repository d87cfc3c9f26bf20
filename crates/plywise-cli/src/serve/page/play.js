// The screen on which a person plays against the program.

import { ask, newSeed } from "./api.js";
import { Board } from "./board.js";
import { Latest, controls, find, notify, offer, reveal } from "./dom.js";
import { listMoves } from "./lines.js";
import { keptState, lookOf, offerGames, setLook } from "./settings.js";

/** @import { Game, Scene, View } from "./api.js" */

/** A game for one can run to thousands of moves, so only its latest positions are kept. */
const MOST_UNDONE = 50;

const fresh = () => ({
  moves: /** @type {string[]} */ ([]),
  earlier: /** @type {{position: string, score: number}[]} */ ([]),
});

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {(scene: Scene) => void} analyse
 */
export function playScreen(root, games, analyse) {
  const [control, status] = [controls(root), find(root, ".status")];
  const [turns, hints] = [new Latest(), new Latest()];
  const board = new Board(find(root, ".board"), find(root, ".choices"), (move) => advance({ move }));
  const { state, keep } = keptState("play", games, { side: 1, level: 3, flipped: false, ...fresh() });
  /** @type {View | undefined} */
  let view;
  let isAutomatic = false;

  const game = () => games.find((it) => it.name === state.game) ?? games[0];
  const isSolo = () => game().players === 1;
  const score = () => (state.earlier.at(-1)?.score ?? 0) + (view?.score ?? 0);

  /** @returns {Scene} */
  function scene() {
    const viewer = state.flipped ? (state.side % 2) + 1 : state.side;
    return { game: game().name, position: state.earlier.at(-1)?.position, moves: state.moves, viewer, ...lookOf(game()) };
  }

  /** @param {View} now */
  function describe(now) {
    if (isSolo()) return `${now.result ? `Game over: ${now.result.reason}. ` : ""}Score ${score().toLocaleString("en")}`;
    const roll = now.played.at(-1)?.player === null ? ` ${game().chance_words} ${now.played.at(-1)?.name}.` : "";
    const side = now.sides[Number(now.turn) - 1];
    return now.ending ?? (now.turn === state.side ? `Your move, as ${side}.${roll}` : `${side} is thinking…${roll}`);
  }

  /**
   * @param {AbortSignal} signal
   * @param {string} [move]
   */
  async function show(signal, move) {
    if (move && isSolo() && view && state.moves.length > 0) {
      state.earlier = [...state.earlier.slice(-MOST_UNDONE), { position: view.position, score: score() }];
      [state.moves, view] = [[], undefined];
    }
    const moves = move ? [...state.moves, move] : state.moves;
    const now = (view = await ask("position", { ...scene(), moves, seed: newSeed() }, signal));
    state.moves = now.played.map((it) => it.move);
    keep();
    await board.show(now, { canMove: now.turn === state.side && !isAutomatic, animate: Boolean(move), signal });
    status.textContent = describe(now);
    listMoves(find(root, ".moves"), isSolo() ? [] : now.played, game().players);
    control("undo").disabled = state.earlier.length < (game().chance ? 2 : 1) && !now.played.some((it) => it.player === state.side);
    control("hint").disabled = now.turn !== state.side;
    return now;
  }

  /** Plays a move, if there is one, and then the program's until it is the person's turn. */
  function advance({ move = "", automatic = false } = {}) {
    isAutomatic = automatic;
    hints.cancel();
    notify();
    control("auto").setAttribute("aria-pressed", `${automatic}`);
    return turns.run(async (signal) => {
      let now = await show(signal, move);
      while (now.turn !== null && (automatic || now.turn !== state.side)) {
        const effort = isSolo() ? { depth: 2, time_ms: 200, hash_mb: 1 } : { level: state.level, seed: newSeed() };
        now = await show(signal, (await ask("search", { ...scene(), ...effort }, signal)).move ?? "");
      }
    });
  }

  function enter() {
    offerGames(control, games, game());
    offer(control("side"), game().sides.map((name, index) => [index + 1, name]), state.side);
    [control("level").value, control("pieces").value] = [`${state.level}`, lookOf(game()).latin ? "latin" : "native"];
    reveal(control("level"), !isSolo());
    reveal(control("auto"), isSolo());
    reveal(control("flip"), game().flips);
    reveal(control("pieces"), game().scripts);
    advance();
  }

  /** @param {Partial<typeof state>} change */
  function change(change) {
    Object.assign(state, change);
    enter();
  }

  function undo() {
    // A solo game's last snapshot is the position before its last move.
    if (isSolo()) return change({ moves: [], earlier: state.moves.length > 0 ? state.earlier : state.earlier.slice(0, -1) });
    const last = view?.played.findLastIndex((it) => it.player === state.side) ?? -1;
    if (last >= 0) change({ moves: state.moves.slice(0, last) });
  }

  function hint() {
    hints.run(async (signal) => {
      const { top, arrows } = await ask("search", { ...scene(), time_ms: isSolo() ? 150 : 600 }, signal);
      board.point(arrows);
      if (view && top.length > 0) status.textContent = `${describe(view)}${isSolo() ? "." : ""} Try ${top[0].names[0]}.`;
    });
  }

  control("new").onclick = () => change(fresh());
  control("undo").onclick = undo;
  control("hint").onclick = hint;
  control("flip").onclick = () => change({ flipped: !state.flipped });
  control("auto").onclick = () => advance({ automatic: !isAutomatic });
  control("analyse").onclick = () => analyse(isSolo() ? { game: game().name, position: view?.position, moves: [] } : scene());
  control("side").onchange = () => change({ side: Number(control("side").value), flipped: false });
  control("level").onchange = () => change({ level: Number(control("level").value) });
  control("game").onchange = () => {
    change({ game: control("game").value, side: 1, flipped: false, ...fresh() });
    // The arrow keys now belong to the tiles.
    if (isSolo()) control("game").blur();
  };
  control("notation").onchange = control("pieces").onchange = () => {
    setLook(game(), { notation: control("notation").value, latin: control("pieces").value === "latin" });
    enter();
  };
  return { enter, leave: () => [turns, hints].forEach((work) => work.cancel()) };
}
