// Every request of the page, and the shapes of the answers.

import { send } from "./backend.js";
import { notify } from "./dom.js";
import { localise } from "./messages.js";
import { t } from "./words.js";

/**
 * @typedef {[number, number]} Place
 * @typedef {{key: string, default: string, about: string}} Rule
 * @typedef {{name: string, about: string, players: number, chance: boolean, hidden: boolean, sides: string[], colours: string[], notations: string[], notation_labels: string[],
 *   chance_words: string, chinese: Record<string, string>, rules: Rule[], flips: boolean, scripts: boolean, setup: boolean, featured: boolean, engine: string | null}} Game
 * @typedef {{game: string, rules?: string[], position?: string, moves: string[], notation?: string, viewer?: number, latin?: boolean}} Scene
 * @typedef {{move: string, name: string, routes: Place[][], symbol?: string | null, probability?: number}} Choice
 * @typedef {{move: string, name: string, player: number | null}} Played
 * @typedef {{position: string, turn: number | "chance" | null, score?: number, result: {reason: string} | null, winner: number | null, choices: Choice[], sides: string[],
 *   news: string | null, obstacle: string | null, placing: string, surface: string, played: Played[], last: Place[][], new: Place[], board: string}} View
 * @typedef {{move: string, line: string[], names: string[], worth: string, win_in: number | null}} Line
 * @typedef {{move: string | null, top: Line[], depth: number, nodes: number, chances: number | null, arrows: string, done: boolean}} Search
 * @typedef {{number: number, game: string, moves: string[], placings: string[], tags: Record<string, string>, result: string, record: string,
 *   notes?: string[], fits?: string[], error?: string}} Recorded
 * @typedef {{verdict: string, mark: string, from: number, to: number, better: string[], names: string[]}} Lapse
 * @typedef {{evaluation: string, chances: number | null, lapse: Lapse | null, judge?: string}} Note
 * @typedef {{glyphs?: number[], marks?: string, comments?: string[], preface?: string[], note?: Note}} Annotations
 * @typedef {Annotations & {parent: number, move: string, name?: string, player?: number | null}} Listed
 * @typedef {{game: string, rules: string[], position?: string, tags: [string, string][], nodes: Listed[]}} Whole
 * @typedef {{analysis?: {ply: number, note: Note}[], restarts?: string[], searched: number, planned: number, done: boolean}} Review
 * @typedef {{board: string, kit: {name: string, picture: string}[], sides: string[], turn: number, position: string | null, problem: string | null}} Setup
 * @typedef {{player: number, estimate: number, features: {name: string, amount: number, weight: number, share: number}[],
 *   pieces: {name: string, square: string, worth: number | null}[]}} Why
 * @typedef {{view: string, moves: string[], sides: string[], result: {payoffs: number[], reason: string} | null, winner: number | null, past: number[], forfeit?: number,
 *   hint?: {move: string, strategy: Record<string, number> | null}}} Hand
 * @typedef {{hand: Hand, position: View, setup: Setup, search: Search, analyse: Review, judge: {verdict: string | null}, nodes: Whole, write: {record: string, extension: string},
 *   report: {report: string}, explain: {stepper: string, text?: string}, exercise: {tree: string}, sheet: {text: string}, why: Why}} Answers
 */

/** The pauses before each new try, in milliseconds. The last repeats. */
const PAUSES = [200, 1000, 2000, 4000];
const LARGEST_FILE_MB = 16;
export const MOST_GAMES = 50_000;

/** A failure that says nothing against the request. */
class Outage extends Error {}

/** @type {Game[]} */
let listed = [];

/**
 * A cause in the page's words. Advice about the command line is of no use here.
 * @param {string} cause
 * @param {string} [game] Whose words it may have.
 */
export function reworded(cause, game) {
  if (cause.startsWith("bad request"))
    return t("A field holds something that cannot be used. Numbers must be whole and above zero.");
  const clauses = cause.split("; ").filter((clause, index) => index === 0 || !/(^|\s)--[a-z]/.test(clause));
  const english = clauses
    .join("; ")
    .replace(/^branching /, "children ")
    .replace("it has no GameType", "it names no rules");
  return localise(english, (listed.find((it) => it.name === game) ?? listed.find((it) => it.featured))?.chinese);
}

/** @typedef {RequestInit & {game?: string}} Options */

/**
 * @param {string} path
 * @param {Options} options
 * @param {(line: any) => void} watch
 */
async function once(path, options, watch) {
  const lost = () =>
    Promise.reject(new Outage(t("The server does not answer. Is plywise serve still running? Trying again…")));
  const response = await send(path, options).catch(lost);
  if ([408, 502, 503, 504].includes(response.status)) throw new Outage(t("The server is busy. Trying again…"));
  if (response.status === 413) throw new Error(t("That is too large to open here."));
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let [rest, last] = ["", /** @type {any} */ (undefined)];
  for (let isOver = false; !isOver;) {
    const { done, value = "\n" } = await reader.read().catch(lost);
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    [rest, isOver] = [lines.pop() ?? "", done];
    for (const line of lines.filter(Boolean)) {
      options.signal?.throwIfAborted();
      last = await Promise.resolve(line).then(JSON.parse).catch(lost);
      if (last.error) throw new Error(reworded(last.error, options.game));
      watch(last);
    }
  }
  options.signal?.throwIfAborted();
  return !last || last.done === false ? lost() : last;
}

/**
 * No request changes anything, so each is tried until it is answered or no longer wanted.
 * @param {string} path
 * @param {Options} options
 * @param {(line: any) => void} watch
 */
async function request(path, options, watch = () => {}) {
  let withdraw = () => {};
  const hear = (/** @type {any} */ line) => (withdraw(), watch(line));
  for (let tries = 0; ; tries += 1) {
    try {
      return await once(path, options, hear);
    } catch (error) {
      options.signal?.throwIfAborted();
      if (!(error instanceof Outage)) throw error;
      await new Promise((resume) => {
        setTimeout(resume, PAUSES[Math.min(tries, PAUSES.length - 1)]);
        if (tries > 0) withdraw = notify(error.message, [t("Try now"), () => resume(undefined)]);
      });
    } finally {
      withdraw();
    }
  }
}

/** @returns {Promise<Game[]>} */
export const listGames = async () => (listed = await request("games", {}));

/**
 * Resolves to the answer's last line. Once the signal is aborted, it never resolves or calls back.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Record<string, unknown> & {game?: string}} body
 * @param {AbortSignal} [signal]
 * @param {(line: Answers[Route]) => void} [watch]
 * @returns {Promise<Answers[Route]>}
 */
export const ask = (route, body, signal, watch) =>
  request(route, { method: "POST", body: JSON.stringify(body), signal, game: body.game }, watch);

/**
 * @param {Blob} file
 * @param {string | undefined} game The rules to read it under, whatever it says.
 * @param {AbortSignal} signal
 * @returns {Promise<{games: Recorded[], more: boolean}>}
 */
export async function readFile(file, game, signal) {
  if (file.size > LARGEST_FILE_MB << 20)
    throw new Error(
      t("The page opens files of up to {size} MB. Split this one into parts.", { size: LARGEST_FILE_MB }),
    );
  const body = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(t("That is not a file that can be read."))));
  return request(`read?keep=legal&most=${MOST_GAMES}&opening=40${game ? `&game=${game}` : ""}`, {
    method: "POST",
    body,
    signal,
    game,
  });
}

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);
