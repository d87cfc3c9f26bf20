// The state of a screen: one game as a tree of moves, and the place in it that is shown.

import { ask, newSeed } from "./api.js";
import { lookOf } from "./settings.js";
import { isChinese } from "./words.js";

/** @import { Annotations, Game, Listed, Played, Scene, View, Whole } from "./api.js" */

/**
 * @typedef {{position: string, score: number}} Snapshot
 * @typedef {Played & Annotations & {parent?: Node, children: Node[], snapshot?: Snapshot}} Node Its first child goes on with its line.
 * @typedef {object} About What the screens know of a game, beyond its record.
 * @property {number} viewer Who sits at the bottom.
 * @property {number} [side] Whom the person played.
 * @property {string} [name] The person's.
 * @property {number} [level] That of the moves to come.
 * @property {string} [engine] The other engine that makes them, if any.
 * @property {string[]} [opponents] Each level or engine that has made a move.
 * @property {number | null} [winner] Once it is over; null for a draw.
 * @property {number} [score] In a game for one.
 * @property {boolean} [isAdvised] Whether it goes on elsewhere, with the program's advice.
 * @property {boolean} [isKept] Whether it holds work of the person's.
 * @property {boolean} [isFixed] Whether its main line is a game as it was played.
 * @property {string} [date]
 * @property {{file: string, index: number}} [source]
 * @property {Snapshot[]} [earlier] Positions before its start, which can still be gone back to.
 * @typedef {Whole & {about: About, cursor: number, notation?: string}} Stored
 */

/** A game for one can run to many thousands of moves, so it is replayed from a snapshot. */
const SNAPSHOT_PLIES = 40;
const MOST_UNDONE = 100;
/** The tags that say how the main line ended. */
const ENDINGS = ["Result", "Score", "Termination"];

export const newId = () => `${newSeed().toString(36)}${newSeed().toString(36)}`;

/**
 * The moves that lead to a node, the last of them itself.
 * @param {Node} node
 */
export function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/**
 * The moves that follow a node in its line.
 * @param {Node} node
 */
export function lineAfter(node) {
  const line = [];
  for (let at = node.children[0]; at; at = at.children[0]) line.push(at);
  return line;
}

export class Tree {
  id = newId();
  /** Changes whenever the moves or their notes do. */
  revision = newId();
  /** @type {{request: string, view: View} | undefined} */
  #seen;
  /** @type {Record<"undo" | "redo", (() => void)[]> & {subject?: unknown}} With the subject of the last change. */
  #history = { undo: [], redo: [] };

  /**
   * @param {Game} game
   * @param {Partial<Stored>} stored
   */
  constructor(
    game,
    { rules = [], position, tags = [], nodes = [{ parent: 0, move: "" }], about, cursor = 0, notation } = {},
  ) {
    this.game = game;
    this.rules = rules;
    this.position = position;
    this.tags = tags;
    /** @type {About} */
    this.about = { viewer: 1, ...about };
    /** The notation that the moves are named in, if they all are. */
    this.notation = notation;
    /** @type {Node[]} */
    const all = [];
    for (const { parent, name, player = null, ...rest } of nodes) {
      const node = { ...rest, name: name ?? rest.move, player, parent: all[parent], children: [] };
      node.parent?.children.push(node);
      all.push(node);
    }
    this.root = all[0];
    this.cursor = all[cursor] ?? all[0];
  }

  /** Each node after its parent, and a line before its variations. */
  #all() {
    const [all, waiting] = [/** @type {Node[]} */ ([]), [this.root]];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      all.push(node);
      for (const child of node.children.toReversed()) waiting.push(child);
    }
    return all;
  }

  /** @returns {Stored} What a browser keeps, and what the routes of records take. */
  stored() {
    const indexes = new Map(this.#all().map((node, index) => [node, index]));
    const listed = (/** @type {Node} */ node) => ({
      ...node,
      parent: indexes.get(node.parent ?? node) ?? 0,
      children: undefined,
      name: node.name === node.move ? undefined : node.name,
    });
    const { game, rules, position, tags, about, notation } = this;
    return {
      game: game.name,
      rules,
      position,
      tags,
      about,
      notation,
      cursor: indexes.get(this.cursor) ?? 0,
      nodes: [...indexes.keys()].map(listed),
    };
  }

  /** The whole record, to be written in the notation of the screen. */
  request() {
    return { ...this.stored(), ...lookOf(this.game), language: isChinese() ? "zh" : "en" };
  }

  touch() {
    this.revision = newId();
  }

  /** Returns a function that brings back the moves, comments and tags of now. An analysis since then stays. */
  #memory() {
    const { tags, cursor } = this;
    const nodes = this.#all().map((node) => {
      const { parent, children, comments, glyphs, marks } = node;
      return { node, was: { parent, children: [...children], comments, glyphs, marks } };
    });
    return () => {
      for (const { node, was } of nodes) Object.assign(node, was);
      [this.tags, this.cursor, this.notation] = [tags, cursor, undefined];
      this.touch();
    };
  }

  /**
   * Runs a change that can be undone. A result holds only for the main line that led to it.
   * @param {() => unknown} change
   * @param {unknown} [subject] Changes of one subject in a row are undone together, as a comment's keys are.
   */
  async edit(change, subject) {
    const [{ undo }, { revision }, end] = [this.#history, this, lineAfter(this.root).at(-1)];
    const restore = subject && this.#history.subject === subject ? undefined : this.#memory();
    await change();
    if (revision === this.revision) return;
    if (end && end !== lineAfter(this.root).at(-1)) this.tags = this.tags.filter(([name]) => !ENDINGS.includes(name));
    this.#history = { undo: restore ? [...undo.slice(1 - MOST_UNDONE), restore] : undo, redo: [], subject };
    this.about.isKept = true;
  }

  /** @param {"undo" | "redo"} way */
  can(way) {
    return this.#history[way].length > 0;
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const restore = this.#history[way].pop();
    if (restore) this.#history[way === "undo" ? "redo" : "undo"].push(this.#memory());
    this.#history.subject = undefined;
    restore?.();
  }

  /**
   * In a game for one, at the cursor.
   * @param {View} view
   */
  score(view) {
    return ((pathTo(this.cursor).findLast((it) => it.snapshot) ?? this.root).snapshot?.score ?? 0) + (view.score ?? 0);
  }

  /**
   * A node as a position and moves. A snapshot saves replaying those before it.
   * @returns {Scene}
   */
  scene(node = this.cursor) {
    const path = pathTo(node);
    const start = path.findLastIndex((it) => it.snapshot);
    const position = path[start]?.snapshot?.position ?? this.position;
    return {
      game: this.game.name,
      rules: this.rules,
      position,
      moves: path.slice(start + 1).map((it) => it.move),
      viewer: this.about.viewer,
      ...lookOf(this.game),
    };
  }

  /** The last move of a player that is on the board, or else the start. */
  latest() {
    return pathTo(this.cursor).findLast((it) => it.player !== null) ?? this.root;
  }

  /** The position at the cursor. It also brings the names of the moves up to date. */
  async view() {
    const [scene, { notation }] = [this.scene(), lookOf(this.game)];
    if (this.notation !== notation && this.root.children.length > 0) {
      const { nodes } = await ask("nodes", { ...this.stored(), notation });
      this.#all().forEach((node, index) =>
        Object.assign(node, { ...nodes[index], parent: node.parent, snapshot: node.snapshot }),
      );
    }
    this.notation = notation;
    const request = JSON.stringify(scene);
    if (this.#seen?.request !== request) this.#seen = { request, view: await ask("position", scene) };
    return this.#seen.view;
  }

  /**
   * Plays moves from the cursor, which follows them. Nothing changes unless the rules allow them all.
   * @param {string[]} moves
   * @param {boolean} rolls Whether chance then acts.
   * @returns {Promise<Node[]>}
   */
  async play(moves, rolls = false) {
    if (this.game.players === 1 && this.cursor.player === null && this.scene().moves.length >= SNAPSHOT_PLIES) {
      const view = await this.view();
      if (view.turn !== "chance") this.cursor.snapshot = { position: view.position, score: this.score(view) };
    }
    const scene = this.scene();
    const view = await ask("position", {
      ...scene,
      moves: [...scene.moves, ...moves],
      seed: rolls ? newSeed() : undefined,
    });
    const nodes = view.played
      .slice(scene.moves.length)
      .map((played) => (this.cursor = this.#child(this.cursor, played)));
    this.#seen = { request: JSON.stringify(this.scene()), view };
    return nodes;
  }

  /**
   * @param {Node} parent
   * @param {Played} played
   * @returns {Node}
   */
  #child(parent, played) {
    const add = (/** @type {Node} */ to, /** @type {Played} */ { move, name, player }) => {
      this.touch();
      return to.children[to.children.push({ move, name, player, parent: to, children: [] }) - 1];
    };
    // What is tried after the end of a game must not lengthen it, so it repeats the last move as a variation.
    if (this.about.isFixed && played.player !== null && parent.parent && parent === lineAfter(this.root).at(-1)) {
      const twin = parent.parent.children.find((it) => it !== parent && it.move === parent.move);
      return this.#child(twin ?? add(parent.parent, parent), played);
    }
    return parent.children.find((it) => it.move === played.move) ?? add(parent, played);
  }

  /**
   * Makes the way to a node the main line.
   * @param {Node} node
   */
  promote(node) {
    for (const step of pathTo(node)) {
      const siblings = step.parent?.children ?? [];
      const [main] = siblings;
      if (main === step) continue;
      siblings.splice(siblings.indexOf(step), 1);
      if (main.move !== step.move || main.children.length > 0) {
        siblings.unshift(step);
        continue;
      }
      // It only repeats the last move of the game, which now goes on.
      [main.children, main.comments] = [step.children, [...(main.comments ?? []), ...(step.comments ?? [])]];
      for (const child of main.children) child.parent = main;
      if (this.cursor === step) this.cursor = main;
    }
    this.touch();
  }

  /**
   * Takes a move away with all that follows it.
   * @param {Node} node
   */
  remove(node) {
    if (!node.parent) return;
    this.cursor = node.parent;
    this.cursor.children = this.cursor.children.filter((it) => it !== node);
    this.touch();
  }
}
