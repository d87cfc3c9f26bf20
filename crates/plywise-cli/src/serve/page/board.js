// Shows the server's picture of a board, and turns clicks, drags, swipes and keys into its moves.
// A move that cannot be picked on the board gets a button.

import { find, isForPage, make } from "./dom.js";

/** @import { Choice, Place, View } from "./api.js" */

/** @type {Record<string, [string, number, number]>} */
const ARROWS = { ArrowUp: ["up", 0, -1], ArrowDown: ["down", 0, 1], ArrowLeft: ["left", -1, 0], ArrowRight: ["right", 1, 0] };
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
  #wasDragged = false;
  /** Whether the last move was made by a button, so that the focus belongs there. */
  #wasButton = false;
  /** @type {((place: Place) => void) | undefined} While this is set, it gets the clicks. */
  onEdit;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} buttons
   * @param {(move: string) => void} onMove
   */
  constructor(root, buttons, onMove) {
    this.root = root;
    this.buttons = buttons;
    this.onMove = onMove;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("pointerup", (event) => this.#release(event));
    root.addEventListener("pointercancel", (event) => this.#release(event));
    document.addEventListener("keydown", (event) => root.offsetParent && isForPage(event) && this.#key(event));
  }

  /**
   * @param {View} view
   * @param {{canMove: boolean, animate: boolean, signal: AbortSignal}} options
   */
  async show(view, { canMove, animate, signal }) {
    this.#ways = [];
    this.buttons.inert = true;
    if (animate && !this.#wasDragged) await Promise.allSettled(view.last.map((route) => this.#slide(route.map(String))));
    signal.throwIfAborted();
    this.draw(view.board);
    this.#surface = view.surface;
    const choices = canMove && view.turn !== "chance" ? view.choices : [];
    this.#ways = choices.flatMap(({ move, routes }) => routes.map((route) => ({ move, route: route.map(String) })));
    this.#mark();
    this.#offer(view.surface === "tiles" ? [] : choices);
    for (const place of animate ? [...view.last.filter((route) => route.length === 1).flat(), ...view.new] : []) {
      const from = view.surface === "columns" ? shift([0, -CELL * place[1]]) : { transform: "scale(0.3)" };
      this.#piece(`${place}`)?.animate([from, { transform: "none" }], { duration: duration(150), easing: "ease-in" });
    }
  }

  /** @param {string} picture SVG from the server, which has escaped any text in it. */
  draw(picture) {
    const focused = this.root.querySelector(":focus")?.getAttribute("data-place");
    this.root.innerHTML = picture;
    [this.#ways, this.#path, this.#surface, this.#wasDragged] = [[], [], "", false];
    const { width, height } = /** @type {SVGSVGElement} */ (find(this.root, "svg")).viewBox.baseVal;
    this.root.style.cssText = `--shape: ${width / height}; --widest: ${Math.min(46, 22 + width / 36)}rem`;
    this.#cells().forEach((cell) => cell.setAttribute("role", "button"));
    const entry = this.#cell(focused ?? "") ?? this.#cells().at(-1);
    entry?.setAttribute("tabindex", "0");
    if (focused) entry?.focus({ preventScroll: true });
  }

  /** @param {string} arrows */
  point(arrows) {
    find(this.root, ".arrows").innerHTML = arrows;
  }

  /** @param {Choice[]} choices */
  #offer(choices) {
    const takers = Map.groupBy(this.#ways, (way) => `${way.route}`);
    const isOwn = (/** @type {Place[]} */ route) => takers.get(`${route}`)?.length === 1;
    const buttons = choices.filter(({ routes }) => !routes.some(isOwn)).map(({ move, name }) => Object.assign(make("button", {}, name), { onclick: () => this.#send(move) }));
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
    return this.#lift(route[0])?.animate(frames, { duration: duration(time), fill: "forwards", easing: "ease-out" }).finished;
  }

  #open() {
    return this.#ways.filter(({ route }) => this.#path.every((place, index) => route[index] === place));
  }

  #mark() {
    this.root.querySelectorAll(".target").forEach((target) => target.remove());
    if (this.#surface === "tiles") return;
    const targets = new Set(this.#path.length > 0 ? this.#open().map(({ route }) => route[this.#path.length]) : []);
    for (const cell of this.#cells()) {
      const place = cell.dataset.place ?? "";
      cell.classList.toggle("chosen", this.#path.includes(place));
      cell.classList.toggle("movable", targets.has(place) || this.#ways.some(({ route }) => route[0] === this.#aim(place)));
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
    return (this.#surface === "columns" && this.#ways.find(({ route }) => route[0].startsWith(column))?.route[0]) || place;
  }

  /** @param {string} picked */
  #pick(picked) {
    if (this.onEdit) return this.onEdit(/** @type {Place} */ (picked.split(",").map(Number)));
    const [place, open] = [this.#aim(picked), this.#open()];
    const onward = open.filter(({ route }) => route[this.#path.length] === place);
    const ending = open.filter(({ route }) => route.at(-1) === place && (onward.length === 0 || route.length === this.#path.length + 1));
    const moves = new Set(ending.map((way) => way.move));
    const goesOn = onward.some(({ route }) => route.length > this.#path.length + 1);
    const isStart = this.#path.length === 0 || place === this.#path[0];
    if (moves.size === 1 && !goesOn && (onward.length > 0 || !isStart)) return this.#play(ending[0].move);
    if (onward.length > 0) this.#path.push(place);
    else if (moves.size < 2 || isStart) this.#path = this.#ways.some(({ route }) => route[0] === place) ? [place] : [];
    this.#mark();
  }

  /** @param {string} move */
  #play(move) {
    if (this.#ways.some((way) => way.move === move)) this.#send(move);
  }

  /** @param {string} move */
  #send(move) {
    [this.#ways, this.#path, this.#wasButton] = [[], [], this.buttons.contains(document.activeElement)];
    this.buttons.inert = true;
    this.#mark();
    this.onMove(move);
  }

  /** @param {PointerEvent} event */
  #placeUnder(event) {
    return document.elementFromPoint(event.clientX, event.clientY)?.closest(".cells rect")?.getAttribute("data-place") ?? undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    const place = this.#surface === "tiles" ? undefined : this.#placeUnder(event);
    this.root.setPointerCapture(event.pointerId);
    if (place) this.#pick(place);
    this.#grip = { place: place === this.#path[0] ? place : undefined, x: event.clientX, y: event.clientY };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const piece = this.#grip?.place && this.#lift(this.#grip.place);
    if (!this.#grip || !piece) return;
    const scale = CELL / this.#cells()[0].getBoundingClientRect().width;
    Object.assign(piece.style, shift([(event.clientX - this.#grip.x) * scale, (event.clientY - this.#grip.y) * scale]));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [grip, place] = [this.#grip, event.type === "pointerup" ? this.#placeUnder(event) : undefined];
    this.#grip = undefined;
    if (!grip) return;
    const [across, down] = [event.clientX - grip.x, event.clientY - grip.y];
    if (this.#surface === "tiles" && event.type === "pointerup" && Math.hypot(across, down) > SWIPE_PIXELS) {
      this.#play(Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up");
    } else if (grip.place) {
      if (place && place !== grip.place) this.#pick(place);
      this.#wasDragged = this.#ways.length === 0;
      if (!this.#wasDragged) this.#piece(grip.place)?.style.removeProperty("transform");
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [arrow, from] = [ARROWS[event.key], this.#cells().find((cell) => cell === event.target)];
    if (arrow && this.#surface === "tiles") {
      this.#play(arrow[0]);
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
