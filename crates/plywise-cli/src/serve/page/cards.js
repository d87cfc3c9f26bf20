// The screen for games with hidden information. It is told only what the person may see, and the address holds the deal.

import { ask, newSeed } from "./api.js";
import { button, controls, find, make, notify, offer } from "./dom.js";
import { Latest } from "./queue.js";
import { showRules, typedRules } from "./rules.js";
import { sideOptions } from "./settings.js";
import { ending, gameName, sentences, sideName, t, word } from "./words.js";

/** @import { Game, Hand } from "./api.js" */
/** @typedef {{game: string, rules: string[], side: number, level: number, seed: number, past: number[], count: number, total: number}} Deal */

const signed = (/** @type {number} */ number) => number.toLocaleString("en", { signDisplay: "exceptZero" });

/** @param {Deal} deal */
const addressOf = (deal) =>
  `#cards?${new URLSearchParams(Object.entries(deal).map(([key, value]) => [key, `${value}`]))}`;

/**
 * What the address leaves out is as for a first deal.
 * @param {Game[]} games
 * @returns {Deal}
 */
function dealInAddress(games) {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const list = (/** @type {string} */ key) => query.get(key)?.split(",").filter(Boolean) ?? [];
  const number = (/** @type {string} */ key) => Number(query.get(key)) || 0;
  const game = (games.find((it) => it.name === query.get("game")) ?? games[0]).name;
  return {
    game,
    rules: list("rules"),
    side: number("side") || 1,
    level: number("level") || 3,
    seed: number("seed") || newSeed(),
    past: list("past").map(Number),
    count: number("count"),
    total: number("total"),
  };
}

/**
 * A few letters in square brackets are a card or a die.
 * @param {string} view
 */
function drawn(view) {
  const tile = (/** @type {string} */ face) =>
    make("b", { class: face === "?" ? "unseen" : face.trim() ? "" : "empty" }, face);
  return view.split(/\[([^[\]\n]{1,3})\]/).map((part, index) => (index % 2 ? tile(part) : part));
}

/**
 * @param {Game} game
 * @param {NonNullable<Hand["hint"]>} hint
 */
function advice(game, { move, strategy }) {
  const played = Object.entries(strategy ?? {}).filter(([, odds]) => odds >= 0.005);
  const shares = played.map(([name, odds]) => `${word(game, name)} ${Math.round(100 * odds)}%`).join(", ");
  return sentences(
    t("Try {move}.", { move: word(game, move) }),
    shares && t("The strategy here is {shares}.", { shares }),
  );
}

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 */
export function cardsScreen(root, games) {
  const [control, rules, asking] = [controls(root), find(root, ".rules"), new Latest()];
  let deal = dealInAddress(games);
  /** @type {Hand | undefined} */
  let hand;

  /** @param {boolean} isWaiting */
  function show(isWaiting) {
    const game = games.find((it) => it.name === deal.game) ?? games[0];
    const payoff = hand?.result && t("You get {payoff}.", { payoff: signed(hand.result.payoffs[deal.side - 1]) });
    const choice = (/** @type {string} */ move) =>
      button(word(game, move), () => go(deal, { move }), isWaiting ? { disabled: "" } : {});
    offer(
      control("game"),
      games.map((it) => [it.name, gameName(it)]),
      game.name,
    );
    offer(control("side"), sideOptions(game, (hand ?? game).sides), deal.side);
    showRules(rules, { id: `${[deal.game, deal.rules]}`, game, rules: deal.rules });
    control("level").value = `${deal.level}`;
    control("hint").disabled = isWaiting || !hand?.moves.length;
    root.ariaBusy = `${isWaiting}`;
    if (!hand) return;
    find(root, ".felt").replaceChildren(...drawn(hand.view.trimEnd()));
    find(root, ".status").textContent = hand.result
      ? sentences(ending(game, hand), payoff)
      : t("Your move, as {side}.", { side: sideName(game, hand, deal.side) });
    find(root, ".why").textContent = hand.hint ? advice(game, hand.hint) : "";
    find(root, ".help").textContent =
      deal.count > 1
        ? t("After {count} games you have {total}.", { count: deal.count, total: signed(deal.total) })
        : "";
    find(root, ".choices").replaceChildren(...hand.moves.map(choice));
  }

  /**
   * A deal becomes the one that is shown once the server has accepted it.
   * @param {Deal} next
   * @param {{move?: string, hint?: boolean}} wish
   * @param {(message: string) => unknown} report
   */
  function go(next, wish = {}, report = notify) {
    const hadFocus = find(root, ".choices").contains(document.activeElement);
    show(true);
    const work = async (/** @type {AbortSignal} */ signal) => {
      hand = await ask("hand", { ...next, ...wish }, signal);
      const payoff = hand.past.length > next.past.length ? hand.result?.payoffs[next.side - 1] : undefined;
      deal = {
        ...next,
        past: hand.past,
        count: next.count + Number(payoff !== undefined),
        total: next.total + (payoff ?? 0),
      };
      history.replaceState(null, "", addressOf(deal));
      show(false);
      if (hadFocus) find(root, ".choices button, [name=new]").focus({ preventScroll: true });
    };
    asking.run(work, (message) => (show(false), report(message)));
  }

  const fresh = (/** @type {Partial<Deal>} */ change) => ({ ...deal, seed: newSeed(), past: [], ...change });
  const applyRules = () =>
    go(
      fresh({ rules: typedRules(rules), count: 0, total: 0 }),
      {},
      (message) => (find(rules, ".problem").textContent = message),
    );
  control("new").onclick = () => go(fresh({}));
  control("hint").onclick = () => go(deal, { hint: true });
  control("apply").onclick = applyRules;
  control("game").onchange = () => go(fresh({ game: control("game").value, rules: [], side: 1, count: 0, total: 0 }));
  control("side").onchange = () => go(fresh({ side: Number(control("side").value) }));
  control("level").onchange = () => go({ ...deal, level: Number(control("level").value) });
  rules.onkeydown = (event) => void (event.key === "Enter" && event.target instanceof HTMLInputElement && applyRules());

  /** An address that the server refuses gives way to a first deal of its game. */
  function enter() {
    const wanted = location.hash.includes("?") ? dealInAddress(games) : deal;
    go(wanted, {}, (message) => {
      notify(message);
      go(fresh({ game: wanted.game, rules: [], side: 1, level: 3, count: 0, total: 0 }));
    });
  }
  return { enter, leave: () => asking.cancel() };
}
