// Whatever changes the page's state is an action, and actions run one at a time, in order.
// Slow work runs beside the queue, and hands in its result as another action.

import { button, controls, notify } from "./dom.js";
import { t } from "./words.js";

/** @typedef {(action?: () => unknown) => Promise<void>} Act */

let tail = Promise.resolve();

const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : `${error}`);

/**
 * A screen's way into the queue.
 * @param {() => Promise<void>} show Draws the state, once the screen has no more actions waiting.
 * @returns {Act}
 */
export function queueFor(show) {
  let waiting = 0;
  return function act(action = () => {}) {
    waiting += 1;
    return (tail = tail.then(async () => {
      await Promise.resolve()
        .then(action)
        .catch((error) => notify(messageOf(error)));
      waiting -= 1;
      if (waiting === 0) await show().catch((error) => notify(messageOf(error), [t("Try again"), () => act()]));
    }));
  };
}

/**
 * Makes an action of each button's click and each field's change. A list keeps what was picked until its action has run.
 * @param {HTMLElement} root
 * @param {Act} act
 * @param {Record<string, () => unknown>} buttons
 * @param {Record<string, (value: string) => unknown>} fields
 */
export function bind(root, act, buttons, fields = {}) {
  const control = controls(root);
  for (const [name, action] of Object.entries(buttons)) control(name).onclick = () => act(action);
  for (const [name, action] of Object.entries(fields)) {
    // Text counts as it is typed, so none is lost to a reload.
    control(name)[control(name).matches("select") ? "onchange" : "oninput"] = () => {
      const { value, dataset } = control(name);
      const wait = (/** @type {number} */ change) => (dataset.waiting = `${Number(dataset.waiting ?? 0) + change}`);
      wait(1);
      act(() => (wait(-1), action(value)));
    };
  }
}

/** One piece of slow work at a time: starting the next cancels the last. */
export class Latest {
  #controller = new AbortController();
  /** @type {unknown[]} */
  #subject = [];
  #place;

  /** @param {Element} [place] Where a failure of `ensure` stands until it is put right. It is otherwise a notice. */
  constructor(place) {
    this.#place = place;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {(message: string) => unknown} report
   */
  async run(work, report = notify) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) report(messageOf(error));
    }
  }

  /**
   * Starts the work, unless it is under way or done for the same subject. If it fails, it can be tried again.
   * @param {unknown[]} subject
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  ensure(subject, work) {
    if (subject.every((it, index) => it === this.#subject[index])) return;
    const start = () => {
      this.run(work, (message) => {
        /** @type {[string, () => unknown]} */
        const remedy = [t("Try again"), () => this.#subject === subject && start()];
        if (this.#place) this.#place.replaceChildren(message, " ", button(...remedy));
        else notify(message, remedy);
      });
      this.#subject = subject;
    };
    start();
  }

  cancel() {
    this.#subject = [];
    this.#place?.replaceChildren();
    this.#controller.abort();
  }
}
