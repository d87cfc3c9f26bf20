// An open file of games: its list, and what was played in it. A reload keeps it.

import { MOST_GAMES, readFile, reworded } from "./api.js";
import { button, controls, find, offer, once, reveal, tableRows } from "./dom.js";
import { isKnown, playersOf } from "./saving.js";
import { newId } from "./tree.js";
import { gameName, isChinese, sentences, t, word } from "./words.js";

/** @import { Game, Recorded, View } from "./api.js" */
/** @import { Tree } from "./tree.js" */

/** @typedef {{id: string, games: Recorded[], more: boolean, deleted?: number[]}} Collection */

const [FILES_KEPT, ROWS_LISTED] = [5, 500];
const RESULTS = ["1-0", "1/2-1/2", "0-1"];

/**
 * Files are too large for the storage that games are kept in. Without this one, the page goes on.
 * @param {(files: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
function inDatabase(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("plywise", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "id" });
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = work(transaction.objectStore("files"));
      [transaction.oncomplete, transaction.onabort] = [() => resolve(request.result), reject];
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * @param {Game[]} candidates
 * @param {AbortSignal} signal
 * @returns {Promise<string>} Empty if the person cancels.
 */
function askWhich(candidates, signal) {
  const dialog = /** @type {HTMLDialogElement} */ (find(document, "#which"));
  const buttons = candidates.map((game) => button(gameName(game), () => dialog.close(game.name)));
  const cancel = button(t("Cancel"), () => dialog.close(""));
  find(dialog, ".buttons").replaceChildren(...buttons, cancel);
  [dialog.returnValue, signal.onabort] = ["", () => dialog.close("")];
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/**
 * What a person should be told on opening a file.
 * @param {Collection} file
 */
export function warnings({ games, more }) {
  const faults = games.filter((it) => it.error);
  return sentences(
    faults.length > 0 &&
      t("{count} of {all} games cannot be read. The first is {fault}", {
        count: faults.length,
        all: games.length,
        fault: reworded(faults[0].error ?? ""),
      }),
    more && t("Only the first {count} games are listed.", { count: MOST_GAMES }),
  );
}

export class Library {
  /** @type {Collection | undefined} */
  file;
  #listed = "";

  /**
   * @param {HTMLElement} root
   * @param {Game[]} games
   */
  constructor(root, games) {
    this.root = root;
    this.games = games;
    this.control = controls(root);
  }

  /**
   * Resolves to nothing if the person cancels.
   * @param {Blob} blob
   * @param {string | undefined} chosen The game that typed text is meant for, unless it says otherwise.
   * @param {AbortSignal} signal
   * @returns {Promise<Collection | undefined>}
   */
  async read(blob, chosen, signal) {
    let { games, more } = await readFile(blob, undefined, signal);
    const fits = games.find((it) => it.fits)?.fits ?? [];
    if (fits.length > 0) {
      const candidates = this.games.filter((it) => fits.includes(it.name));
      const name = fits.find((it) => it === chosen) ?? (await askWhich(candidates, signal));
      if (!name) return undefined;
      const again = (await readFile(blob, name, signal)).games;
      // A later game may have settled the guess otherwise, but one that names other rules keeps them.
      games = games.map((it, index) =>
        again[index] &&
        (it.fits || (!again[index].error && fits.includes(it.game) && again[index].record === it.record))
          ? again[index]
          : it,
      );
    } else if (chosen && games.every((it) => it.error)) {
      ({ games, more } = await readFile(blob, chosen, signal).catch(() => ({ games, more })));
    }
    const file = { id: `${Date.now()}.${newId()}`, games, more };
    if (games.length > 1) {
      const earlier = (await inDatabase((files) => files.getAllKeys())) ?? [];
      for (const id of earlier.slice(0, 1 - FILES_KEPT)) await inDatabase((files) => files.delete(id));
      await inDatabase((files) => files.put(file));
    }
    signal.throwIfAborted();
    return file;
  }

  /**
   * Takes a game off its file's list, or puts it back. Resolves to the game that is then to be shown, if any is left.
   * @param {Tree} tree
   * @param {boolean} isDeleted
   */
  async strike({ about: { source } }, isDeleted) {
    const { file } = this;
    if (!source || source.file !== file?.id || file.games.length < 2) return undefined;
    file.deleted = [...(file.deleted ?? []).filter((it) => it !== source.index), ...(isDeleted ? [source.index] : [])];
    await inDatabase((files) => files.put(file));
    const left = this.#rows(source)
      .filter((it) => !it.game.error)
      .map((it) => it.index);
    return left.find((it) => it > source.index) ?? left.at(-1);
  }

  /**
   * The games of the open file, if a tree came from it and it has several.
   * @param {Tree["about"]["source"]} source
   */
  #rows(source) {
    const { games = [], deleted = [] } = (source && this.file) || {};
    return games.length > 1
      ? games.map((game, index) => ({ game, index })).filter((it) => !deleted.includes(it.index))
      : [];
  }

  /** @param {Recorded} it */
  #title({ number, game, tags, result, error }) {
    const rules = this.games.find((it) => it.name === game);
    if (error || !rules) return `${number}. ${t("cannot be read")}`;
    const parts = [playersOf(rules, tags), tags.Title, tags.Event, tags.Round, tags.Date, result].filter(isKnown);
    return `${number}. ${parts.join(" · ") || t("untitled")}`;
  }

  /**
   * Lists the file that a tree came from, if any.
   * @param {Tree} tree
   */
  async show({ about: { source } }) {
    if (source && source.file !== this.file?.id) this.file = await inDatabase((files) => files.get(source.file));
    const games = this.#rows(source);
    const [filter, select] = [this.control("filter"), this.control("record")];
    const subject = `${[source?.file, source?.index, filter.value, isChinese()]}`;
    if (subject !== this.#listed) {
      const wanted = filter.value.toLowerCase().split(/\s+/);
      const rows = games.map(({ game: it, index }) => ({
        index,
        title: this.#title(it),
        tags: Object.values(it.tags ?? {}).filter((tag) => !tag.includes(":")),
      }));
      const found = rows.filter(({ title, tags }) =>
        wanted.every((it) => `${title} ${tags}`.toLowerCase().includes(it)),
      );
      const listed = new Set([...found.slice(0, ROWS_LISTED), ...rows.filter((it) => it.index === source?.index)]);
      offer(
        select,
        [...listed].map((it) => [it.index, it.title]),
        source?.index ?? 0,
      );
      const count = {
        count: found.length.toLocaleString("en"),
        all: games.length.toLocaleString("en"),
        listed: ROWS_LISTED,
      };
      find(this.root, ".found").textContent = t(
        found.length > ROWS_LISTED ? "{count} of {all} games; the first {listed} are listed" : "{count} of {all} games",
        count,
      );
    }
    this.#listed = subject;
    [filter, select].forEach((it) => reveal(it, games.length > 0));
  }

  /**
   * The moves that were played here in the file's games, with how those ended.
   * @param {Tree} tree
   * @param {View} view
   * @param {(move: string) => void} onPick
   */
  showOpenings({ game, about }, view, onPick) {
    const counts = new Map(view.choices.map((it) => [it.move, { ...it, games: 0, results: [0, 0, 0] }]));
    const games = this.#rows(about.source).map((it) => it.game);
    for (const it of games.filter((it) => it.game === game.name)) {
      const row = counts.get(it.moves[it.placings.indexOf(view.placing)]);
      if (row) row.games += 1;
      if (row && RESULTS.includes(it.result)) row.results[RESULTS.indexOf(it.result)] += 1;
    }
    const rows = [...counts.values()].filter((it) => it.games > 0).sort((one, other) => other.games - one.games);
    const [first, second] = view.sides.map((side) => t("{side} won", { side: word(game, side) }));
    const hasResults = view.sides.length === 2 && rows.some((it) => it.results.some(Boolean));
    const headings = [t("Move"), t("Games"), ...(hasResults ? [first, t("Drawn"), second] : [])];
    const cells = rows.map(({ move, name, games: played, results }) => [
      button(
        word(game, name),
        once(() => onPick(move)),
      ),
      ...[played, ...(hasResults ? results : [])].map(String),
    ]);
    const table = find(this.root, ".openings");
    table.hidden = rows.length === 0;
    table.replaceChildren(...tableRows(headings, cells));
  }
}
