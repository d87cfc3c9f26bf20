// Shows the server's picture of a board, and turns clicks, drags, swipes and keys into its moves.
// A move that cannot be picked on the board gets a button.

import { button, find, isForPage, make } from "./dom.js";
import { spendPress } from "./presses.js";
import { pieceName, sentences, sideName, t, word } from "./words.js";

/** @import { Choice, Game, Place, View } from "./api.js" */

/** @type {Record<string, [string, number, number]>} */
const ARROWS = {
  ArrowUp: ["up", 0, -1],
  ArrowDown: ["down", 0, 1],
  ArrowLeft: ["left", -1, 0],
  ArrowRight: ["right", 1, 0],
};
const CELL = 100;
const SWIPE_PIXELS = 24;
const shift = (/** @type {number[]} */ [x, y]) => ({ transform: `translate(${x}px, ${y}px)` });
const duration = (/** @type {number} */ time) => (matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : time);

export class Board {
  /** @type {{move: string, route: string[]}[]} */
  #ways = [];
  /** @type {string[]} The places picked so far, of which a capture may need several. */
  #path = [];
  /** @type {{place?: string, x: number, y: number} | undefined} */
  #grip;
  #surface = "";
  /** @type {{view: View, game: Game, at: unknown, canMove: boolean} | undefined} */
  #shown;
  /** Whether the board is as it was shown, with no move made on it. */
  #isFresh = false;
  #wasDragged = false;
  /** Whether the last move was made by a button, so that the focus belongs there. */
  #wasButton = false;
  /** @type {((place: Place) => void) | undefined} While this is set, it gets the clicks. */
  onEdit;

  /**
   * @param {HTMLElement} screen
   * @param {object} handlers
   * @param {(move: string, at: unknown) => void} handlers.onMove Also gets what the position was shown as.
   * @param {(move: string) => void} handlers.onSlide It may come before the last is shown, and need not be legal.
   */
  constructor(screen, { onMove, onSlide }) {
    const root = (this.root = find(screen, ".board"));
    this.buttons = find(screen, ".choices");
    this.why = find(screen, ".why");
    this.onMove = onMove;
    this.onSlide = onSlide;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("pointerup", (event) => this.#release(event));
    root.addEventListener("pointercancel", (event) => this.#release(event));
    document.addEventListener("keydown", (event) => root.offsetParent && isForPage(event) && this.#key(event));
  }

  /**
   * Showing the same again leaves a piece that was picked as it is.
   * @param {View} view
   * @param {{game: Game, at: unknown, from?: unknown, canMove: boolean}} options The last move is animated if the board stood at `from`.
   */
  async show(view, { game, at, from, canMove }) {
    const before = this.#shown;
    const isSame =
      before?.view === view &&
      before.at === at &&
      before.canMove === canMove &&
      this.root.lang === document.documentElement.lang;
    if (isSame && this.#isFresh) return;
    const animate = from !== undefined && from !== at && before?.at === from;
    [this.#ways, this.buttons.inert] = [[], true];
    if (animate && !this.#wasDragged && before?.view.turn !== "chance")
      await Promise.allSettled(view.last.map((route) => this.#slide(route.map(String))));
    this.draw(view.board, game);
    // A new tile is placed by a tap, as any other piece is.
    this.#surface = view.turn === "chance" ? "" : view.surface;
    [this.#shown, this.#isFresh] = [{ view, game, at, canMove }, true];
    this.root.classList.toggle("pointing", Boolean(view.news));
    const choices = canMove ? view.choices : [];
    if (choices.some((it) => it.symbol)) this.#offerSymbols(choices);
    else this.#offer(choices);
    for (const place of animate ? [...view.last.filter((route) => route.length === 1).flat(), ...view.new] : []) {
      const from = view.surface === "columns" ? shift([0, -CELL * place[1]]) : { transform: "scale(0.3)" };
      this.#piece(`${place}`)?.animate([from, { transform: "none" }], { duration: duration(150), easing: "ease-in" });
    }
  }

  /**
   * @param {string} picture SVG from the server, which has escaped any text in it.
   * @param {Game} game
   */
  draw(picture, game) {
    const focused = this.root.querySelector(":focus")?.getAttribute("data-place");
    [this.root.innerHTML, this.root.lang, this.why.textContent] = [picture, document.documentElement.lang, ""];
    [this.#ways, this.#path, this.#surface, this.#wasDragged, this.#isFresh] = [[], [], "", false, false];
    const { width, height } = /** @type {SVGSVGElement} */ (find(this.root, "svg")).viewBox.baseVal;
    this.root.style.cssText = `--shape: ${width / height}; --widest: ${Math.min(46, 22 + width / 36)}rem`;
    for (const cell of this.#cells()) {
      cell.setAttribute("role", "button");
      cell.ariaLabel = cell.ariaLabel?.replace(/(?<=, ).*/, (name) => pieceName(game, name)) ?? null;
    }
    const entry = this.#cell(focused ?? "") ?? this.#cells().at(-1);
    entry?.setAttribute("tabindex", "0");
    if (focused) entry?.focus({ preventScroll: true });
  }

  /** @param {string} arrows */
  point(arrows) {
    if (!this.onEdit) find(this.root, ".arrows").innerHTML = arrows;
  }

  /** @param {Choice[]} choices */
  #allow(choices) {
    this.#ways = choices.flatMap(({ move, routes }) => routes.map((route) => ({ move, route: route.map(String) })));
    this.#mark();
  }

  /**
   * Where chance puts down one of several pieces, buttons say which, and the board where.
   * @param {Choice[]} choices
   */
  #offerSymbols(choices) {
    const kinds = Map.groupBy(
      choices.toSorted((one, other) => Number(other.probability) - Number(one.probability)),
      (it) => it.symbol ?? "",
    );
    const buttons = [...kinds].map(([symbol, outcomes]) => {
      const own = make("button", { class: "symbol" }, symbol);
      own.onclick = () => {
        for (const it of buttons) it.ariaPressed = `${it === own}`;
        this.#allow(outcomes);
      };
      return own;
    });
    this.buttons.replaceChildren(...buttons);
    this.buttons.inert = false;
    buttons[0].click();
  }

  /** @param {Choice[]} choices */
  #offer(choices) {
    this.#allow(choices);
    const takers = Map.groupBy(this.#ways, (way) => `${way.route}`);
    const isOwn = (/** @type {Place[]} */ route) => takers.get(`${route}`)?.length === 1;
    const buttons = choices
      .filter(({ routes }) => this.#surface !== "tiles" && !routes.some(isOwn))
      .map(({ move, name }) => button(name, () => this.#send(move)));
    this.buttons.replaceChildren(...buttons);
    this.buttons.inert = false;
    if (this.#wasButton && document.activeElement === document.body) buttons[0]?.focus({ preventScroll: true });
  }

  #cells() {
    return /** @type {SVGRectElement[]} */ ([...this.root.querySelectorAll(".cells rect")]);
  }

  /** @param {string} place */
  #cell(place) {
    return this.#cells().find((cell) => cell.dataset.place === place);
  }

  /** @param {string} place */
  #piece(place) {
    return /** @type {SVGElement | null} */ (this.root.querySelector(`.piece[data-place="${place}"]`));
  }

  /** @param {string} place */
  #centre(place) {
    return ["x", "y"].map((name) => Number(this.#cell(place)?.getAttribute(name)) + CELL / 2);
  }

  /**
   * Brings a piece above the others.
   * @param {string} place
   */
  #lift(place) {
    const piece = this.#piece(place);
    if (piece?.parentNode) find(this.root, ".arrows").before(piece.parentNode);
    return piece;
  }

  /** @param {string[]} route */
  #slide(route) {
    if (route.length < 2) return undefined;
    const [x, y] = this.#centre(route[0]);
    const frames = route.map((place) => this.#centre(place)).map((at) => shift([at[0] - x, at[1] - y]));
    const time = this.#surface === "tiles" ? 80 : 160 * (route.length - 1);
    return this.#lift(route[0])?.animate(frames, { duration: duration(time), fill: "forwards", easing: "ease-out" })
      .finished;
  }

  #open() {
    return this.#ways.filter(({ route }) => this.#path.every((place, index) => route[index] === place));
  }

  /**
   * Shows the piece where its capture has got to, and so many units beside that.
   * @param {number[]} offset
   */
  #carry([across, down] = [0, 0]) {
    if (!this.#isFresh) return;
    this.root.querySelectorAll(".piece[style]").forEach((piece) => piece.removeAttribute("style"));
    const [first, last] = [this.#path[0], this.#path.at(-1) ?? ""];
    const piece = (first !== last || across || down) && this.#lift(first);
    if (!piece) return;
    const [from, to] = [this.#centre(first), this.#centre(last)];
    Object.assign(piece.style, shift([to[0] - from[0] + across, to[1] - from[1] + down]));
  }

  #mark() {
    this.root.querySelectorAll(".target").forEach((target) => target.remove());
    if (this.#surface === "tiles") return;
    this.#carry();
    const targets = new Set(this.#path.length > 0 ? this.#open().map(({ route }) => route[this.#path.length]) : []);
    for (const cell of this.#cells()) {
      const place = cell.dataset.place ?? "";
      cell.classList.toggle("chosen", this.#path.includes(place));
      cell.classList.toggle(
        "movable",
        targets.has(place) || this.#ways.some(({ route }) => route[0] === this.#aim(place)),
      );
      if (!targets.has(place)) continue;
      const [[cx, cy], isTaken] = [this.#centre(place), this.#piece(place)];
      cell.before(make("svg:circle", { cx, cy, r: isTaken ? 45 : 14, class: isTaken ? "target taken" : "target" }));
    }
  }

  /**
   * Anywhere in a column stands for the place where its disc would land.
   * @param {string} place
   */
  #aim(place) {
    const column = `${parseInt(place)},`;
    return (
      (this.#surface === "columns" && this.#ways.find(({ route }) => route[0].startsWith(column))?.route[0]) || place
    );
  }

  /** @param {string} picked */
  #pick(picked) {
    if (this.onEdit) return this.onEdit(/** @type {Place} */ (picked.split(",").map(Number)));
    const [place, open] = [this.#aim(picked), this.#open()];
    const onward = open.filter(({ route }) => route[this.#path.length] === place);
    const ending = open.filter(
      ({ route }) => route.at(-1) === place && (onward.length === 0 || route.length === this.#path.length + 1),
    );
    const moves = new Set(ending.map((way) => way.move));
    const goesOn = onward.some(({ route }) => route.length > this.#path.length + 1);
    const isStart = this.#path.length === 0 || place === this.#path[0];
    if (moves.size === 1 && !goesOn && (onward.length > 0 || !isStart)) return this.#send(ending[0].move);
    const canStart = this.#ways.some(({ route }) => route[0] === place);
    this.#explain(onward.length > 0 || (moves.size > 0 && !isStart) || canStart ? undefined : place);
    if (onward.length > 0) this.#path.push(place);
    else if (moves.size < 2 || isStart) this.#path = canStart ? [place] : [];
    this.#mark();
  }

  /**
   * Says why a pick leads to no move, and marks the pieces that can move.
   * @param {string | undefined} place None if the pick was good.
   */
  #explain(place) {
    const owner = Number(this.#cell(place ?? "")?.dataset.owner);
    this.why.textContent = "";
    if (!place || !this.#shown || this.#ways.length === 0) return;
    const { view, game } = this.#shown;
    const obstacle = view.obstacle && word(game, view.obstacle);
    if (this.#ways.every(({ route }) => route.length === 1))
      this.why.textContent = sentences(t("Nothing can be put there."), obstacle);
    else if (owner === view.turn) this.why.textContent = sentences(t("That piece cannot move."), obstacle);
    else if (this.#path.length > 0) this.why.textContent = sentences(t("That piece cannot go there."), obstacle);
    else if (owner) this.why.textContent = t("It is {side}'s turn.", { side: sideName(game, view, view.turn) });
    if (this.why.textContent && this.#surface !== "columns") this.root.classList.add("pointing");
  }

  /** @param {string} move */
  #send(move) {
    spendPress();
    [this.#ways, this.#path, this.#wasButton] = [[], [], this.buttons.contains(document.activeElement)];
    [this.buttons.inert, this.#isFresh] = [true, false];
    this.#mark();
    this.onMove(move, this.#shown?.at);
  }

  /** @param {PointerEvent} event */
  #placeUnder(event) {
    return (
      document.elementFromPoint(event.clientX, event.clientY)?.closest(".cells rect")?.getAttribute("data-place") ??
      undefined
    );
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    const place = this.#surface === "tiles" ? undefined : this.#placeUnder(event);
    this.root.setPointerCapture(event.pointerId);
    // In the middle of a capture, the piece is taken up again where it stands.
    if (place && !(this.#path.length > 1 && place === this.#path.at(-1))) this.#pick(place);
    this.#grip = { place: place === this.#path.at(-1) ? place : undefined, x: event.clientX, y: event.clientY };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#grip?.place) return;
    const scale = CELL / this.#cells()[0].getBoundingClientRect().width;
    this.#carry([(event.clientX - this.#grip.x) * scale, (event.clientY - this.#grip.y) * scale]);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [grip, place] = [this.#grip, event.type === "pointerup" ? this.#placeUnder(event) : undefined];
    this.#grip = undefined;
    if (!grip) return;
    const [across, down] = [event.clientX - grip.x, event.clientY - grip.y];
    if (this.#surface === "tiles" && event.type === "pointerup" && Math.hypot(across, down) > SWIPE_PIXELS) {
      this.onSlide(Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up");
    } else if (grip.place) {
      if (place && place !== grip.place) this.#pick(place);
      this.#wasDragged = this.#ways.length === 0;
      this.#carry();
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [arrow, from] = [ARROWS[event.key], this.#cells().find((cell) => cell === event.target)];
    if (arrow && this.#surface === "tiles") {
      this.onSlide(arrow[0]);
    } else if (arrow && from) {
      // The nearest cell that way, which on a checkered board lies on a diagonal.
      const [x, y] = this.#centre(from.dataset.place ?? "");
      const distance = (/** @type {SVGRectElement} */ cell) => {
        const [dx, dy] = [cell.x.baseVal.value + CELL / 2 - x, cell.y.baseVal.value + CELL / 2 - y];
        const [along, aside] = [dx * arrow[1] + dy * arrow[2], Math.abs(dx * arrow[2] + dy * arrow[1])];
        return along > 0 ? along + aside * (arrow[1] ? 2 : 0.5) : Infinity;
      };
      const next = this.#cells().reduce((best, cell) => (distance(cell) < distance(best) ? cell : best), from);
      from.removeAttribute("tabindex");
      next.setAttribute("tabindex", "0");
      next.focus();
    } else if (from && ["Enter", " "].includes(event.key) && this.#surface !== "tiles") {
      this.#pick(from.dataset.place ?? "");
    } else {
      return;
    }
    event.preventDefault();
  }
}
