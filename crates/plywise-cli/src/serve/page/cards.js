// The screen for games with hidden information. It is told only what the person may see.

import { ask, newSeed } from "./api.js";
import { dealInAddress, firstDeal, keepDeal, keptDeal, lastDeal } from "./deals.js";
import { button, controls, find, make, notify, offer, once } from "./dom.js";
import { localise } from "./messages.js";
import { Latest } from "./queue.js";
import { showRules, typedRules } from "./rules.js";
import { sideOptions } from "./settings.js";
import { ending, gameName, sentences, sideName, t, word } from "./words.js";

/** @import { Game, Hand } from "./api.js" */
/** @import { Deal } from "./deals.js" */

/** A few letters in square brackets are a card or a die. */
const FACE = /\[([^[\]\n]{1,3})\]/;

const signed = (/** @type {number} */ number) => number.toLocaleString("en", { signDisplay: "exceptZero" });

/**
 * @param {Game} game
 * @param {string} view
 * @param {string} side The person's, whose row is marked.
 */
function drawn(game, view, side) {
  const tile = (/** @type {string} */ face) =>
    make("b", { class: face === "?" ? "unseen" : face.trim() ? "" : "empty" }, face);
  return view
    .trimEnd()
    .split("\n")
    .map((line) => {
      const parts = line.split(FACE);
      const isOwn = parts.length > 1 && parts[0].trim() === side;
      const row = parts.map((part, index) => (index % 2 ? tile(part) : localise(part, game.chinese)));
      return make("div", { class: isOwn ? "own" : "" }, ...row, isOwn ? make("small", {}, t("you")) : "", "\n");
    });
}

/**
 * Among many moves that have numbers, as bids do, the few that are words come first and stand apart.
 * @param {string[]} moves
 */
function grouped(moves) {
  const { words = [], others = [] } = Object.groupBy(moves, (it) => (/\d/.test(it) ? "others" : "words"));
  return words.length <= 2 && words.length < others.length ? [words, others] : [[], moves];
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
      button(
        word(game, move),
        once(() => go(deal, { move })),
        isWaiting ? { disabled: "" } : {},
      );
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
    find(root, ".felt").replaceChildren(...drawn(game, hand.view, hand.sides[deal.side - 1]));
    find(root, ".status").textContent = hand.result
      ? sentences(ending(game, hand), payoff)
      : t("Your turn, as {side}.", { side: sideName(game, hand, deal.side) });
    find(root, ".why").textContent = hand.hint ? advice(game, hand.hint) : "";
    const { count, total } = deal;
    find(root, ".help").textContent =
      count > 0
        ? t(count > 1 ? "After {count} games you have {total}." : "After 1 game you have {total}.", {
            count,
            total: signed(total),
          })
        : "";
    const [apart, others] = grouped(hand.moves).map((moves) => moves.map(choice));
    find(root, ".choices").replaceChildren(
      ...(apart.length > 0 ? [make("div", { class: "apart" }, ...apart)] : []),
      ...others,
    );
  }

  /**
   * A deal becomes the one that is shown once the server has accepted it.
   * @param {Deal} next
   * @param {{move?: string, hint?: boolean, givenUp?: Deal}} wish A hand that is given up is paid for, unless it is over.
   * @param {(message: string) => unknown} report
   */
  function go(next, { givenUp, ...wish } = {}, report = notify) {
    const hadFocus = find(root, ".choices").contains(document.activeElement);
    show(true);
    const work = async (/** @type {AbortSignal} */ signal) => {
      const { forfeit } = givenUp && hand ? await ask("hand", { ...givenUp, give_up: true }, signal) : {};
      hand = await ask("hand", { ...next, ...wish }, signal);
      const payoff = hand.past.length > next.past.length ? hand.result?.payoffs[next.side - 1] : undefined;
      const paid = [forfeit, payoff].filter((it) => it !== undefined);
      deal = {
        ...next,
        past: hand.past,
        count: next.count + paid.length,
        total: paid.reduce((sum, it) => sum + it, next.total),
      };
      keepDeal(deal);
      show(false);
      if (forfeit !== undefined)
        find(root, ".why").textContent = t("The last hand counts as given up: {payoff}.", { payoff: signed(forfeit) });
      if (hadFocus) find(root, ".choices button, [name=new]").focus({ preventScroll: true });
    };
    asking.run(work, (message) => (show(false), report(message)));
  }

  const fresh = (/** @type {Partial<Deal>} */ change) => ({ ...deal, seed: newSeed(), past: [], ...change });
  function applyRules() {
    const givenUp = keptDeal(deal.game, typedRules(rules));
    const { count, total, side } = lastDeal(deal.game, typedRules(rules));
    const next = fresh({ rules: typedRules(rules), count, total, side });
    go(next, { givenUp }, (message) => (find(rules, ".problem").textContent = message));
  }
  control("new").onclick = once(() => go(fresh({}), { givenUp: deal }));
  control("hint").onclick = () => go(deal, { hint: true });
  control("apply").onclick = once(applyRules);
  control("game").onchange = () => go({ ...lastDeal(control("game").value), level: deal.level });
  // Until a move is made, taking another seat costs nothing.
  control("side").onchange = () =>
    go(fresh({ side: Number(control("side").value) }), { givenUp: deal.past.length >= deal.side ? deal : undefined });
  control("level").onchange = () => go({ ...deal, level: Number(control("level").value) });
  rules.onkeydown = (event) => void (event.key === "Enter" && event.target instanceof HTMLInputElement && applyRules());

  /** An address that the server refuses gives way to a new deal of its game. */
  function enter() {
    const wanted = dealInAddress(games);
    go(wanted, {}, (message) => {
      notify(message);
      const { count, total } = lastDeal(wanted.game, []);
      go({ ...firstDeal(wanted.game), count, total });
    });
  }
  return { enter, leave: () => asking.cancel() };
}
