import { attachZoom, speaker } from "./stepper.js";

/** @typedef {{cuts: number[], boxes: Record<string, string>}} Answers */

const STORE = { format: "plywise-practice", version: 1 };
const MOST_KEPT = 20;

/**
 * @param {string} text
 * @returns {number} NaN if it is none.
 */
function readNumber(text) {
  const [, sign, size] = /^([+-]?) ?(.*)$/.exec(text.trim()) ?? [];
  const [, whole = "0", top, bottom] = /^(?:(\d+) )?(\d*\.?\d+) ?\/ ?(\d+)$/.exec(size) ?? [];
  // 1,000 is a thousand to some and one to others.
  const isDecimal = /^(\d+[.,]?\d*|[.,]\d+)(e-?\d+)?$/.test(size) && !/^[1-9]\d{0,2},\d{3}$/.test(size);
  const fraction = Number(bottom) > 0 ? Number(whole) + Number(top) / Number(bottom) : NaN;
  const number = /^(inf|infinity|∞|oo)$/.test(size) ? Infinity : isDecimal ? Number(size.replace(",", ".")) : fraction;
  return sign === "-" ? -number : number;
}

/**
 * Reads an answer, whatever keyboards and word processors have made of it.
 * @param {string} text
 * @param {boolean} isList Whether it is to hold a payoff for each player.
 */
function readAnswer(text, isList) {
  const plain = text
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‐-―−]/g, "-")
    .replaceAll("⁄", "/")
    .replace(/(\d+) ?步(胜|负)/, (_, plies, result) => `${result === "胜" ? "win" : "loss"} in ${plies}`)
    .replace(/\s+/g, " ")
    .trim();
  if (isList) {
    const numbers = plain
      .replace(/^[(<[]|[)>\]]$/g, "")
      .trim()
      .split(/ ?[,;] ?| /)
      .map(readNumber);
    return numbers.some(Number.isNaN) ? undefined : { bound: "", word: "", numbers };
  }
  const signs = plain
    .replace(/^[αβ] ?=|^=(?![<>])/, "")
    .replace(/<=|=<|[≦⩽]|at most/, "≤")
    .replace(/>=|=>|[≧⩾]|at least/, "≥");
  const [, bound, rest] = /^ ?([≤≥<>]?) ?(.*)$/.exec(signs) ?? [];
  const [, word = "", plies] = /^(win|loss|lose) (?:in )?(\d+)(?: ply| plies)?$/.exec(rest) ?? [];
  const number = word ? Number(plies) : readNumber(rest);
  return Number.isNaN(number) ? undefined : { bound, word: word.replace("lose", "loss"), numbers: [number] };
}

/**
 * A bound's sign may be left out, and two decimals are enough.
 * @param {string} given
 * @param {string} right
 * @returns {boolean | undefined} Nothing if the answer cannot be read.
 */
function agrees(given, right) {
  const [mine, truth] = [given, right].map((text) => readAnswer(text, right.startsWith("(")));
  if (!mine || !truth) return undefined;
  const isClose = (/** @type {number} */ number, /** @type {number} */ index) =>
    number === mine.numbers[index] ||
    (number % 1 !== 0 && mine.numbers[index] !== 0 && Math.abs(number - mine.numbers[index]) < 0.0051);
  return (
    mine.word === truth.word &&
    (!mine.bound || mine.bound === truth.bound) &&
    mine.numbers.length === truth.numbers.length &&
    truth.numbers.every(isClose)
  );
}

/** @type {[string, Answers][]} The latest first. It is all there is in a browser that stores nothing. */
let kept = [];

function keptAnswers() {
  try {
    const { format, version, trees } = JSON.parse(localStorage.getItem(STORE.format) ?? "{}");
    if (format === STORE.format && version === STORE.version && trees.every(Array.isArray)) kept = trees;
  } catch {
    // What this page has kept stands.
  }
  return kept;
}

/**
 * @param {string[]} keys The exercise's own, and any that it takes over.
 * @param {Answers} answers
 */
function keepAnswers(keys, answers) {
  const others = keptAnswers().filter((it) => !keys.includes(it[0]));
  kept = [[keys[0], answers], ...others.slice(0, MOST_KEPT - 1)];
  try {
    localStorage.setItem(STORE.format, JSON.stringify({ ...STORE, trees: kept }));
  } catch {
    // The answers then last as long as the page.
  }
}

/**
 * Lays a field over a blank box of the picture.
 * @param {Element} blank
 * @param {string} label
 */
function fieldOver(blank, label) {
  const [holder, input] = [
    document.createElementNS(blank.namespaceURI, "foreignObject"),
    document.createElement("input"),
  ];
  for (const name of ["x", "y", "width", "height"]) holder.setAttribute(name, blank.getAttribute(name) ?? "");
  Object.assign(input, { ariaLabel: label, autocomplete: "off", spellcheck: false, maxLength: 60 });
  holder.append(input);
  blank.after(holder);
  return input;
}

/**
 * Brings an exercise to life. Its answers are kept in the browser for as long as its tree and its search are the same.
 * @param {Element} root
 * @param {AbortSignal} [signal] Ends its watch on other tabs.
 */
export function attachPractice(root, signal) {
  const t = speaker(root);
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const nodes = /** @type {SVGGElement[]} */ ([...root.querySelectorAll('[id^="node-"]')]);
  const steps = [...root.querySelectorAll("li")];
  const name = (/** @type {number} */ place) =>
    t(nodes[place].dataset.kind === "leaf" ? "the leaf {name}" : "node {name}", {
      name: nodes[place].querySelector(".shape + text")?.textContent,
    });
  const shapeOf = (/** @type {SVGGElement} */ node) => /** @type {SVGElement} */ (node.querySelector(".shape"));
  const tree = nodes
    .map(
      (node) =>
        `${node.dataset.parent ?? ""}:${shapeOf(node).getAttribute("fill")}:${node.querySelector(".shape + text")?.textContent}`,
    )
    .join(" ");
  // The first release kept answers by the tree alone.
  const keys = [`${tree}\n${part(".task").dataset.settings}`, tree];
  let [cuts, boxes] = [/** @type {Set<number>} */ (new Set()), /** @type {Answers["boxes"]} */ ({})];
  /** @type {Record<string, HTMLInputElement>} By a node's place and a field's name. */
  const inputs = {};
  /** @type {(place: number) => boolean} */
  const isCut = (place) =>
    place > 0 &&
    nodes[place].dataset.kind !== "beyond" &&
    (cuts.has(place) || isCut(Number(nodes[place].dataset.parent)));

  /** A verdict is of the answer that was checked, so any change takes it away. */
  function paint() {
    for (const [place, node] of nodes.entries()) {
      node.setAttribute("class", isCut(place) ? `pruned${isCut(Number(node.dataset.parent)) ? "" : " struck"}` : "");
      if (shapeOf(node).role) shapeOf(node).ariaChecked = `${cuts.has(place)}`;
    }
    for (const [key, input] of Object.entries(inputs))
      if (input.value !== (boxes[key] ?? "")) input.value = boxes[key] ?? "";
    part(".feedback").textContent = "";
  }

  function recall() {
    const earlier = keys.map((key) => keptAnswers().find((it) => it[0] === key)?.[1]).find(Boolean);
    [cuts, boxes] = [new Set(Array.isArray(earlier?.cuts) ? earlier.cuts : []), { ...earlier?.boxes }];
    paint();
  }

  function changed() {
    keepAnswers(keys, { cuts: [...cuts], boxes });
    paint();
  }

  for (const [place, node] of nodes.entries()) {
    for (const blank of /** @type {NodeListOf<SVGElement>} */ (node.querySelectorAll(".blank"))) {
      const key = `${place} ${blank.dataset.field}`;
      inputs[key] = fieldOver(
        blank,
        t("The {field} of {node}", { field: t(blank.dataset.field ?? ""), node: name(place) }),
      );
      inputs[key].oninput = () => ((boxes[key] = inputs[key].value), changed());
      inputs[key].onkeydown = (event) => event.key !== "Enter" || check();
    }
    if (place === 0 || node.dataset.kind === "beyond") continue;
    const toggle = () => (cuts.delete(place) || cuts.add(place), changed());
    Object.assign(shapeOf(node), {
      role: "checkbox",
      ariaLabel: t("Prune {node}", { node: name(place) }),
      tabIndex: 0,
    });
    node.onclick = (event) => event.target instanceof HTMLInputElement || toggle();
    shapeOf(node).onkeydown = (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      toggle();
    };
  }

  /**
   * @param {HTMLElement} step The last at its node.
   * @param {string} field
   */
  function faultInBox(step, field) {
    const place = Number(step.dataset.node);
    const given = inputs[`${place} ${field}`]?.value.trim();
    if (given === undefined || !step.dataset[field]) return undefined;
    const words = { field: t(field), node: name(place), given, alpha: step.dataset.alpha, beta: step.dataset.beta };
    if (!given) return t("Fill in the {field} of {node}.", words);
    // Some books leave a node at a cut before they move its window, and some after.
    const here = steps.filter((it) => it.dataset.node === step.dataset.node && it.matches(".enter, .update"));
    const [alpha, beta] = ["alpha", "beta"].map((end) => readAnswer(step.dataset[end] ?? "", false));
    const rank = (/** @type {typeof alpha} */ it) =>
      it?.word ? (it.word === "win" ? 1 : -1) * (1e18 - it.numbers[0] * 1e6) : Number(it?.numbers[0]);
    const before = field !== "value" && rank(alpha) >= rank(beta) ? here.slice(-2, -1) : [];
    const verdicts = [step, ...before].map((it) => agrees(given, it.dataset[field] ?? ""));
    if (verdicts.includes(true)) return undefined;
    const isList = step.dataset.value?.startsWith("(");
    const forms = isList
      ? t("Write payoffs as (1, 6, 6).")
      : t("Write a number such as -3, 2.5 or 5/2, a bound such as <= 3, a result such as win in 3, or inf.");
    if (verdicts[0] === undefined) return `${t("“{given}” at {node} cannot be read.", words)} ${forms}`;
    const strict = /^[<>](?!=)/.test(given) && !isList && t("A bound includes its number, so its sign is <= or >=.");
    const truth = field === "value" ? step.textContent : t("The search leaves it with {alpha} and {beta}.", words);
    return [t("You gave {node} the {field} {given}.", words), truth, strict].filter(Boolean).join(" ");
  }

  const lastSteps = new Map(steps.map((step) => [step.dataset.node, step]));

  /**
   * @param {HTMLElement} step
   * @returns {[number, string] | undefined}
   */
  function fault(step) {
    const place = Number(step.dataset.node);
    const missed = (step.dataset.pruned ?? "")
      .split(" ")
      .filter(Boolean)
      .map(Number)
      .find((it) => !isCut(it));
    if (isCut(place)) return [place, t("You pruned {node}, but the search needs it.", { node: name(place) })];
    if (missed)
      return [missed, `${t("You kept {node}, but the search prunes it.", { node: name(missed) })} ${step.textContent}`];
    const reason =
      step === lastSteps.get(step.dataset.node) &&
      ["value", "alpha", "beta"].map((field) => faultInBox(step, field)).find(Boolean);
    return reason ? [place, reason] : undefined;
  }

  /** @returns {[number, string] | undefined} */
  function valueInPruned() {
    const place = Object.keys(inputs)
      .filter((key) => inputs[key].value.trim())
      .map((key) => parseInt(key))
      .find(isCut);
    return place
      ? [place, t("The search never reaches {node}, so leave its boxes empty.", { node: name(place) })]
      : undefined;
  }

  function check() {
    paint();
    const index = steps.findIndex(fault);
    const [place, reason] = (index >= 0 ? fault(steps[index]) : valueInPruned()) ?? [];
    if (place !== undefined) {
      nodes[place].classList.add("current");
      shapeOf(nodes[place]).scrollIntoView({ block: "nearest", inline: "center" });
    }
    const lead =
      index < 0 || reason?.startsWith("“")
        ? ""
        : `${t("Step {number} is the first to go wrong.", { number: index + 1 })} `;
    part(".feedback").textContent = reason ? lead + reason : `${t("All correct.")} ${part("ol").dataset.summary}`;
    part(".feedback").classList.toggle("wrong", Boolean(reason));
  }

  part('[name="check"]').onclick = check;
  part('[name="clear"]').onclick = () => (cuts.clear(), (boxes = {}), changed());
  addEventListener("storage", ({ key }) => key === STORE.format && recall(), { signal });
  attachZoom(root);
  recall();
}
