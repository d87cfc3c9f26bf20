/** How far the pointer may slip, in pixels, before a click becomes a drag. */
const SLIP = 4;

/**
 * Returns a function that says a text in the language of a stepper, whose `data-words` may hold the translations.
 * @param {Element} root
 */
export function speaker(root) {
  const words = JSON.parse(root.getAttribute("data-words") ?? "{}");
  return (/** @type {string} */ english, /** @type {Record<string, unknown>} */ values = {}) =>
    `${words[english] ?? english}`.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

/**
 * Lets a picture be dragged about, and zoomed by buttons or by the wheel with Ctrl.
 * @param {Element} root
 */
export function attachZoom(root) {
  const box = /** @type {HTMLElement} */ (root.querySelector(".picture"));
  const picture = /** @type {SVGSVGElement} */ (box.querySelector("svg"));
  const [natural, height] = ["width", "height"].map((name) => Number(picture.getAttribute(name)));
  const fitting = () =>
    Math.min(1.5, (box.offsetWidth - 4) / natural, (parseFloat(getComputedStyle(box).maxHeight) - 4) / height);
  // A picture fills its box, but is not shrunk unasked so far that its text is lost.
  let [scale, dragged] = [Math.max(0.7, fitting()), 0];

  /** @param {number} factor */
  function zoom(factor) {
    const [x, y] = [box.scrollLeft + box.clientWidth / 2, box.scrollTop + box.clientHeight / 2];
    const [across, down] = [x / box.scrollWidth, y / box.scrollHeight];
    scale = Math.max(Math.min(0.1, fitting()), Math.min(4, scale * factor));
    picture.style.width = `${natural * scale}px`;
    box.scrollTo(across * box.scrollWidth - box.clientWidth / 2, down * box.scrollHeight - box.clientHeight / 2);
  }

  for (const button of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-zoom]"))) {
    button.addEventListener("click", () => zoom(Number(button.dataset.zoom) || fitting() / scale));
  }
  box.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 300));
  });
  box.addEventListener("pointerdown", () => (dragged = 0));
  box.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1 || event.pointerType !== "mouse" || event.target instanceof HTMLInputElement) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    box.scrollBy(-event.movementX, -event.movementY);
  });
  // The picture moves with the pointer, so a drag ends on the node where it began.
  box.addEventListener("click", (event) => dragged > SLIP && event.detail > 0 && event.stopPropagation(), {
    capture: true,
  });
  zoom(1);
  const top = /** @type {Element} */ (picture.querySelector(".shape")).getBoundingClientRect();
  box.scrollTo(box.scrollLeft + top.left - box.getBoundingClientRect().left - box.clientWidth / 2, 0);
}

/**
 * Shows the history table as it stands after some steps, with the last one's changes marked.
 * @param {HTMLTableSectionElement} body
 * @param {HTMLElement[]} steps
 */
function showHistory(body, steps) {
  const changes = steps.flatMap(
    (step) => step.dataset.history?.split("\n").map((line) => ({ step, cells: line.split("\t") })) ?? [],
  );
  const rows = [...new Map(changes.map((it) => [it.cells[0], it])).values()];
  body.replaceChildren();
  for (const { step, cells } of rows.sort(
    (a, b) => a.cells[1].localeCompare(b.cells[1]) || +b.cells[3] - +a.cells[3],
  )) {
    const row = Object.assign(body.insertRow(), { className: step === steps.at(-1) ? "current" : "" });
    for (const text of cells.slice(1)) row.insertCell().append(text);
  }
}

/**
 * Brings a stepper to life: its picture shows the search up to the step that its controls choose.
 * @param {Element} root
 * @param {AbortSignal} [signal] Ends its hold on the arrow keys.
 */
export function attachStepper(root, signal) {
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const list = part("ol");
  const steps = [...list.querySelectorAll("li")];
  const slider = /** @type {HTMLInputElement} */ (part("input"));
  const nodes = /** @type {SVGGElement[]} */ ([...root.querySelectorAll('[id^="node-"]')]);
  const table = root.querySelector("tbody");
  const named = (places = "") =>
    places
      .split(" ")
      .filter(Boolean)
      .map((place) => nodes[+place]);
  const t = speaker(root);
  let done = 0;

  /**
   * @param {Element} node
   * @param {DOMStringMap} notes
   */
  function annotate(node, notes) {
    for (const name of ["value", "alpha", "beta"]) {
      node.querySelector(`.${name}`)?.replaceChildren(notes[name] ?? "");
    }
  }

  function paint() {
    for (const node of nodes) {
      node.removeAttribute("class");
      annotate(node, {});
    }
    // Each depth of iterative deepening starts afresh.
    const start = steps.slice(0, done).findLastIndex((step) => step.matches(".deepen"));
    named((steps[start] ?? list).dataset.beyond).forEach((node) => node.classList.add("beyond"));
    for (const step of steps.slice(Math.max(0, start), done)) {
      const [node] = named(step.dataset.node);
      if ("value" in step.dataset) annotate(node, step.dataset);
      if (step.matches(".select, .expand")) node.classList.remove("beyond");
      for (const it of named(step.dataset.pruned)) {
        it.classList.add("pruned");
        it.classList.toggle("struck", !named(it.dataset.parent)[0].matches(".pruned"));
      }
    }
    if (table) showHistory(table, steps.slice(0, done));
    const isOver = done === steps.length;
    named(isOver ? list.dataset.best : "").forEach((node) => node.classList.add("best"));
    named(steps[done - 1]?.dataset.node).forEach((node) => node.classList.add("current"));
  }

  /**
   * Scrolls only the box, never the page, so that the buttons stay under the pointer.
   * @param {HTMLElement} box
   * @param {Element | null | undefined} target
   */
  function reveal(box, target) {
    if (!target) return;
    const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right) {
      box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
    }
  }

  /** @param {number} wanted How many steps are to be done. */
  function show(wanted) {
    done = Math.max(0, Math.min(steps.length, wanted));
    paint();
    steps.forEach((step, index) => {
      step.hidden = index >= done;
      step.classList.toggle("current", index === done - 1);
    });
    const said = steps[done - 1]?.textContent ?? t("Press Next, or use the arrow keys.");
    part(".now").textContent = done === steps.length ? `${said} ${list.dataset.summary}` : said;
    part("output").textContent = t("{done} of {count}", { done, count: steps.length });
    slider.value = `${done}`;
    reveal(part(".picture"), root.querySelector("g.current .shape") ?? nodes[0].querySelector(".shape"));
    reveal(list, steps[done - 1]);
  }

  /** @type {Record<string, number>} */
  const strides = { first: -Infinity, back: -1, next: 1, last: Infinity };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  for (const button of part("nav").querySelectorAll("button")) {
    button.addEventListener("click", () => show(done + strides[button.dataset.go ?? "next"]));
  }
  const press = (/** @type {KeyboardEvent} */ event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (!(event.key in keys) || isTyping || !list.offsetParent || event.altKey || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    show(done + strides[keys[event.key]]);
  };
  root.ownerDocument.addEventListener("keydown", press, { signal });
  steps.forEach((step, index) => step.addEventListener("click", () => show(index + 1)));
  slider.max = `${steps.length}`;
  slider.addEventListener("input", () => show(slider.valueAsNumber));

  attachZoom(root);
  show(0);
}
