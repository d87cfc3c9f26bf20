// The games that a browser keeps. Each has a key of its own, and each tab also has a copy of the one that it shows.

import { notify } from "./dom.js";
import { read, write } from "./settings.js";
import { Tree, lineAfter, newId } from "./tree.js";
import { t } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Stored } from "./tree.js" */
/** @typedef {Stored & {format: string, version: number, id: string, revision: string, time: number, seen?: number}} Kept `time` is of its last change. */

const FORMAT = { format: "plywise-page", version: 1 };
/** A game of more moves takes long to write, so it is written at most once in so many milliseconds. */
const [LONG_GAME, PAUSE] = [1000, 2000];

export class Shelf {
  /** @type {WeakMap<Tree, string>} The revision of each tree that this tab last read or wrote. */
  #revisions = new WeakMap();
  /** @type {Kept[] | undefined} */
  #listed;
  /** @type {Tree | undefined} */
  #shown;
  #hasWarned = false;
  #timer = 0;

  /**
   * @param {string} screen
   * @param {Game[]} games Programs with other games may have used the same address, and theirs are left alone.
   */
  constructor(screen, games) {
    this.prefix = `plywise.kept.${screen}.`;
    this.games = games;
    addEventListener("storage", ({ key, newValue }) => {
      this.#listed = undefined;
      const tree = this.#shown;
      if (tree && newValue && key === this.prefix + tree.id && this.#isTaken(tree)) this.keep(tree);
    });
    addEventListener("pagehide", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
  }

  /**
   * @param {Kept | undefined} kept
   * @returns {kept is Kept}
   */
  #isUsable(kept) {
    const isWhole =
      kept?.format === FORMAT.format && kept.version === FORMAT.version && kept.about && kept.nodes?.length > 0;
    return Boolean(isWhole) && this.games.some((it) => it.name === kept?.game);
  }

  /**
   * Whether another tab has gone on with it.
   * @param {Tree} tree
   */
  #isTaken(tree) {
    const kept = read("localStorage", this.prefix + tree.id);
    return Boolean(kept) && kept.revision !== this.#revisions.get(tree);
  }

  /** The one that was shown last, of those that pass a test. */
  latest(/** @type {(kept: Kept) => unknown} */ test = () => true) {
    const seen = (/** @type {Kept} */ it) => it.seen ?? it.time;
    return this.list()
      .filter(test)
      .sort((one, other) => seen(other) - seen(one))[0];
  }

  /** The one that changed last first, so that opening one leaves the order as it is. */
  list() {
    try {
      const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      this.#listed ??= keys()
        .map((key) => read("localStorage", key))
        .filter((it) => this.#isUsable(it));
    } catch {
      this.#listed = [];
    }
    return this.#listed.sort((one, other) => other.time - one.time);
  }

  /** @param {Kept | undefined} kept */
  open(kept) {
    const game = this.games.find((it) => it.name === kept?.game);
    if (!kept || !game) return undefined;
    const tree = Object.assign(new Tree(game, kept), { id: kept.id, revision: kept.revision });
    this.#revisions.set(tree, kept.revision);
    return tree;
  }

  /** What this tab showed, or else what any did last. */
  resume() {
    const own = read("sessionStorage", this.prefix);
    return this.open(this.#isUsable(own) ? own : this.latest());
  }

  /**
   * Makes a tree the one that this tab shows, and returns whether it could be kept.
   * @param {Tree} tree
   */
  keep(tree) {
    if (tree === this.#shown && lineAfter(tree.root).length > LONG_GAME) {
      this.#timer ||= setTimeout(() => this.#catchUp(), PAUSE);
      return true;
    }
    this.#catchUp();
    return this.#write(tree);
  }

  #catchUp() {
    const isDue = this.#timer;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (isDue && this.#shown) this.#write(this.#shown);
  }

  /** @param {Tree} tree */
  #write(tree) {
    const left = this.#shown;
    if (left && left.id !== tree.id && !left.about.isKept && !this.#isTaken(left)) this.forget(left);
    if (this.#isTaken(tree)) {
      tree.id = newId();
      this.#revisions.delete(tree);
    }
    const [before, seen] = [this.list().find((it) => it.id === tree.id), Date.now()];
    const isUnchanged = this.#revisions.get(tree) === tree.revision;
    // Another tab has deleted it, so only a change makes it this tab's work again.
    if (isUnchanged && !before) tree.about.isKept = false;
    const time = isUnchanged && before ? before.time : seen;
    const kept = { ...FORMAT, id: tree.id, revision: tree.revision, time, seen, ...tree.stored() };
    write("sessionStorage", this.prefix, kept);
    this.#shown = tree;
    if (isUnchanged && !before) return false;
    const isWritten = write("localStorage", this.prefix + tree.id, kept);
    this.#listed = [{ ...kept, about: { ...kept.about } }, ...this.list().filter((it) => it.id !== tree.id)];
    if (isWritten) this.#revisions.set(tree, tree.revision);
    else if (!this.#hasWarned)
      notify(t("This browser cannot keep the game. Save it as a file, or delete some kept games."));
    this.#hasWarned = !isWritten;
    return isWritten;
  }

  /** @param {Tree} tree */
  forget(tree) {
    this.#catchUp();
    this.#revisions.delete(tree);
    write("localStorage", this.prefix + tree.id, undefined);
    this.#listed = this.list().filter((it) => it.id !== tree.id);
  }
}
