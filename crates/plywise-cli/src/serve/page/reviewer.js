// Runs the analysis of a whole game. Each verdict goes into the game as it comes, so a stop loses none.

import { ask, reworded } from "./api.js";
import { controls, find, notify, offer, revealEach } from "./dom.js";
import { Latest } from "./queue.js";
import { unjudged } from "./review.js";
import { choices, judgeOf } from "./settings.js";
import { lineAfter } from "./tree.js";
import { t } from "./words.js";

/** @import { Review } from "./api.js" */
/** @import { Act } from "./queue.js" */
/** @import { Tree } from "./tree.js" */

export class Reviewer {
  /** @type {{tree: Tree, saves: (() => Promise<void>)[]} | undefined} The analysis under way, and the saves that wait for it. */
  #run;
  #work = new Latest();
  /** @type {Tree | undefined} The game that last got a verdict. */
  judged;

  /**
   * @param {HTMLElement} root
   * @param {Act} act
   */
  constructor(root, act) {
    this.control = controls(root);
    this.progress = find(root, "progress");
    this.act = act;
  }

  /**
   * Goes on from the first move that is not judged, or else starts again. The verdicts go to the moves that were sent,
   * whatever has been tried since.
   * @param {Tree} tree
   */
  start(tree) {
    const line = lineAfter(tree.root);
    const from = Math.max(0, line.indexOf(unjudged(tree)[0]));
    const request = { ...tree.request(), ...judgeOf(tree.game), time_ms: choices.effort, from };
    const take = (/** @type {Review} */ { analysis = [], restarts = [], done }) => {
      for (const { ply, note } of analysis) line[ply].note = note;
      Object.assign(tree.about, { isKept: true, isFixed: true });
      if (tree.notation !== request.notation) tree.notation = undefined;
      tree.touch();
      this.judged = tree;
      if (done) this.stop();
      if (restarts.length > 0) notify(reworded(restarts[0]));
    };
    this.#run ??= { tree, saves: [] };
    this.progress.removeAttribute("value");
    this.#work.run(
      (signal) =>
        ask("analyse", request, signal, (it) => {
          if (!it.done) Object.assign(this.progress, { max: it.planned, value: it.searched });
          if (it.analysis) this.act(() => signal.aborted || take(it));
        }),
      (message) => this.act(() => (this.stop(), notify(message))),
    );
  }

  stop() {
    const run = this.#run;
    this.#work.cancel();
    this.#run = undefined;
    if (!run?.saves.length) return;
    const count = unjudged(run.tree).length;
    for (const save of run.saves) this.act(save);
    this.act(() =>
      notify(
        count ? t("The analysis was stopped, and the game is saved. Moves not analysed: {count}.", { count }) : "",
      ),
    );
  }

  /**
   * Saves now, or once the analysis has ended.
   * @param {() => Promise<void>} save
   */
  save(save) {
    if (!this.#run) return save();
    this.#run.saves.push(save);
    notify(t("It will be saved when the analysis is done."), [
      t("Stop and save now"),
      () => this.act(() => this.stop()),
    ]);
  }

  /** @param {Tree} tree */
  show(tree) {
    const [{ control }, { game }] = [this, tree];
    const [moves, left] = [lineAfter(tree.root).filter((it) => it.player).length, unjudged(tree).length];
    /** @type {[string, string][]} */
    const judges = [["own", "plywise"]];
    offer(
      control("judge"),
      game.engine ? [["engine", game.engine], ...judges] : judges,
      judgeOf(game).engine ? "engine" : "own",
    );
    revealEach(control, { review: moves && !this.#run, effort: moves, stop: this.#run, report: moves });
    control("review").textContent = t(left === moves ? "Find mistakes" : left ? "Analyse the rest" : "Analyse again");
    control("effort").value = `${choices.effort}`;
    this.progress.hidden = !this.#run;
  }
}
