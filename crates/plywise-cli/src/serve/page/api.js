// The server's routes, and the shapes of their answers.

/**
 * @typedef {[number, number]} Place
 * @typedef {{name: string, about: string, players: number, chance: boolean, sides: string[], colours: string[], notations: string[],
 *   notation_labels: string[], chance_words: string, records: boolean, flips: boolean, scripts: boolean, setup: boolean, featured: boolean}} Game
 * @typedef {{game: string, position?: string, moves: string[], notation?: string, viewer?: number, latin?: boolean}} Scene
 * @typedef {{move: string, name: string, routes: Place[][]}} Choice
 * @typedef {{move: string, name: string, player: number | null}} Played
 * @typedef {{position: string, turn: number | "chance" | null, score?: number, result: {reason: string} | null, choices: Choice[], sides: string[],
 *   ending: string | null, surface: string, played: Played[], last: Place[][], new: Place[], board: string}} View
 * @typedef {{move: string, names: string[], worth: string}} Line
 * @typedef {{move: string | null, top: Line[], depth: number, nodes: number, chances: number | null, arrows: string, done: boolean}} Search
 * @typedef {{game: string, start: string, moves: string[], tags: Record<string, string>, result: string, record: string, error?: string}} Recorded
 * @typedef {{player: number, chances: number, loss: number, verdict: string | null, mark: string | null, best_name: string}} Judgement
 * @typedef {{name: string, inaccuracies: number, mistakes: number, blunders: number, missed_wins: number}} Summary
 * @typedef {{analysis: Judgement[], summary: Summary[], record: string, report: string, searched: number, planned: number, done: boolean}} Review
 * @typedef {{board: string, kit: {name: string, picture: string}[], turn: number, position: string | null, problem: string | null}} Setup
 * @typedef {{position: View, setup: Setup, search: Search, analyse: Review, read: {games: Recorded[], more: boolean}, write: {record: string, extension: string},
 *   explain: {stepper: string, svg: string}, exercise: {tree: string}}} Answers
 */

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is plywise serve still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @returns {Promise<Game[]>} */
export const listGames = async () => (await request("games", {})).json();

/**
 * Resolves to the answer's last line. Once the signal is aborted, it never resolves or calls back.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object | Blob} body
 * @param {AbortSignal} signal
 * @param {(line: Answers[Route]) => void} watch
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body, signal, watch = () => {}) {
  const response = await request(route, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let last;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      last = JSON.parse(line);
      if (last.error) throw new Error(last.error);
      watch(last);
    }
  }
  signal.throwIfAborted();
  return last;
}

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);
