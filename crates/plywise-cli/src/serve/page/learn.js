// The screen on which a search is stepped through, or practised. The address holds all that it shows.

import { ask, newSeed } from "./api.js";
import { SCRIPTS } from "./chinese.js";
import { button, controls, download, find, reveal } from "./dom.js";
import { tellWithin } from "./messages.js";
import { attachPractice } from "./practice.js";
import { Latest } from "./queue.js";
import { read, write } from "./settings.js";
import { snapshotPng, snapshotSvg } from "./snapshot.js";
import { attachStepper } from "./stepper.js";
import { isChinese, t } from "./words.js";

/** @type {Record<string, string>} */
const USUAL = {
  tree: "((3 12 8) (2 4 6) (14 5 2))",
  layers: "",
  bounds: "",
  algorithm: "auto",
  order: "given",
  fail: "soft",
  limit: "",
  deepen: "",
  playouts: "20",
  boxes: "values",
  depth: "3",
  branching: "2",
};
const OF_A_GAME = ["game", "position", "moves", "notation", "latin"];
const WITH_A_WINDOW = ["auto", "alphabeta", "negamax", "star1", "star2", "paranoid"];
/** @type {Record<string, string>} The name of the file for each form of the search. */
const FILES = {
  html: "steps.html",
  "question-html": "exercise.html",
  tikz: "solution.tex",
  "question-tikz": "question.tex",
};
const TYPING_PAUSE = 400;
const LAST_SHOWN = "plywise.learn";
/** Numbers with commas in round brackets, which is how a picture draws payoffs. */
const TUPLE = /\((\s*[-−]?[\d.]+(?:\s*,\s*[-−]?[\d.]+)+\s*)\)/g;

/**
 * The tree with payoffs for its leaves, if it may have been meant so.
 * @param {string} tree
 */
function withPayoffs(tree) {
  const sizes = [...tree.matchAll(TUPLE)].map((it) => it[1].split(",").length);
  const hasOtherLeaves = /[\s(,=][-−]?[\d.]+[\s,)]/.test(tree.replace(TUPLE, "<>"));
  return sizes.length > 1 && new Set(sizes).size === 1 && !hasOtherLeaves ? tree.replace(TUPLE, "<$1>") : undefined;
}

/**
 * Puts a stepper or an exercise into the page's language. An exercise's answers stay as its script reads them.
 * @param {Element} root
 * @param {HTMLElement | null} stepper
 */
function translate(root, stepper) {
  const values = root.querySelector(".task") ? [] : ["data-value", "data-alpha", "data-beta"];
  tellWithin(root, ["aria-label", "data-summary", ...values]);
  if (stepper) stepper.dataset.words = JSON.stringify(isChinese() ? SCRIPTS : {});
}

/** @param {string} html A whole page, to be saved. */
function translated(html) {
  if (!isChinese()) return html;
  const { documentElement: page } = new DOMParser().parseFromString(html, "text/html");
  translate(page, page.querySelector(".stepper"));
  page.lang = document.documentElement.lang;
  return `<!doctype html>\n${page.outerHTML}`;
}

const addressOf = (/** @type {URLSearchParams} */ query) => `#learn${query.size > 0 ? `?${query}` : ""}`;

/** @param {HTMLElement} root */
export function learnScreen(root) {
  const [control, stepper, problem] = [controls(root), find(root, ".stepper"), find(root, ".problem")];
  const [work, saving] = [new Latest(), new Latest()];
  let [query, typed] = ["query", "typed"].map((it) => new URLSearchParams(read("sessionStorage", LAST_SHOWN)?.[it]));
  /** The request whose picture is shown or on its way. */
  let [asked, timer] = ["", 0];
  const value = (/** @type {string} */ name) => query.get(name) ?? USUAL[name];

  /**
   * @param {string} message
   * @param {[string, () => unknown]} [remedy]
   */
  const complain = (message, remedy) =>
    problem.replaceChildren(...(remedy ? [`${message} `, button(...remedy)] : message ? [message] : []));

  function askAboutPayoffs() {
    const tree = query.has("game") ? undefined : withPayoffs(value("tree"));
    const question = t(
      "This is read as a tree for two players. Is each bracket of numbers one leaf, with a payoff for each player?",
    );
    complain(tree ? question : "", tree ? [t("Read them as payoffs"), () => change({ tree })] : undefined);
  }

  /** A control that is not on show has no say. */
  function relevant() {
    const [isGame, isPractice, samples] = [query.has("game"), query.has("practice"), value("algorithm") === "mcts"];
    const hasWindow = WITH_A_WINDOW.includes(value("algorithm"));
    return {
      tree: !isGame,
      layers: !isGame,
      bounds: !isGame && value("algorithm").startsWith("star"),
      example: !isGame,
      branching: !isGame,
      generate: !isGame,
      order: !samples,
      limit: !samples && !isGame,
      deepen: !samples,
      playouts: samples,
      fail: hasWindow,
      boxes: hasWindow && isPractice,
    };
  }

  function settings() {
    const has = relevant();
    return {
      algorithm: value("algorithm"),
      layers: value("layers"),
      bounds:
        has.bounds && value("bounds")
          ? value("bounds")
              .replaceAll("−", "-")
              .split(/\.\.|\s*[,，]\s*/)
              .map(parseFloat)
          : undefined,
      order: has.order ? value("order") : undefined,
      limit: has.limit && value("limit") ? Number(value("limit")) : undefined,
      playouts: has.playouts ? Number(value("playouts")) : undefined,
      deepen: has.deepen && value("deepen") !== "",
      fail_hard: has.fail && value("fail") === "hard",
      ask_window: has.boxes && value("boxes") === "window",
    };
  }

  function request() {
    const [game, position, moves, notation, latin] = OF_A_GAME.map(value);
    const scene = {
      game,
      position,
      notation,
      latin: Boolean(latin),
      moves: moves?.split(" ").filter(Boolean) ?? [],
      depth: Number(value("depth")),
    };
    return { ...(game ? scene : { tree: value("tree") }), ...settings() };
  }

  const shape = () => ({
    ...settings(),
    depth: Number(value("depth")),
    branching: Number(value("branching")),
    seed: newSeed(),
  });

  /** @param {boolean} isStale Whether the picture is of some other tree than the controls say. */
  function markStale(isStale) {
    stepper.classList.toggle("stale", isStale);
    stepper.inert = control("save").disabled = control("more").disabled = isStale;
  }

  function show() {
    history.replaceState("seen", "", addressOf(query));
    if (!query.has("game")) typed = new URLSearchParams(query);
    write("sessionStorage", LAST_SHOWN, { query: `${query}`, typed: `${typed}` });
    find(root, ".syntax").hidden = query.has("game");
    for (const name of Object.keys(USUAL)) if (control(name).value !== value(name)) control(name).value = value(name);
    for (const [name, isShown] of Object.entries(relevant())) reveal(control(name), isShown);
    find(root, ".origin").hidden = find(root, '[value="sheet"]').hidden = false;
    find(root, query.has("game") ? '[value="sheet"]' : ".origin").hidden = true;
    find(root, ".origin span").textContent = t("A position of {game}.", { game: value("game") });
    control("practise").setAttribute("aria-pressed", `${query.has("practice")}`);
    const body = { ...request(), form: query.has("practice") ? "practice" : undefined };
    const subject = JSON.stringify([body, isChinese()]);
    if (asked === subject) return;
    asked = subject;
    work.run(
      async (signal) => {
        const answer = await ask("explain", body, signal);
        // The tree's labels have been escaped.
        stepper.innerHTML = answer.text ?? answer.stepper;
        translate(stepper, stepper);
        askAboutPayoffs();
        markStale(false);
        if (body.form) attachPractice(stepper, signal);
        else attachStepper(stepper, signal);
      },
      (message) => {
        // A solution must not stay on show for one who has asked to practise.
        if (body.form && !stepper.querySelector(".task")) stepper.replaceChildren();
        complain(message, [t("Try again"), () => ((asked = ""), show())]);
        markStale(true);
      },
    );
  }

  /** @param {Record<string, string | undefined>} changes */
  function note(changes) {
    for (const [name, text] of Object.entries(changes)) {
      if (text === undefined || text === USUAL[name]) query.delete(name);
      else query.set(name, text);
    }
  }

  /** @param {Record<string, string | undefined>} changes */
  function change(changes = {}) {
    clearTimeout(timer);
    if (!stepper.inert) askAboutPayoffs();
    note(changes);
    show();
  }

  /** Lets Back return to what is shown now. */
  function leaveTrace() {
    history.replaceState("seen", "", addressOf(query));
    history.pushState("seen", "");
  }

  /** @param {string} form */
  const save = (form) =>
    saving.run(async (signal) => {
      change();
      const picture = /** @type {SVGSVGElement} */ (find(stepper, ".picture svg"));
      if (form === "svg") download("tree.svg", snapshotSvg(picture));
      else if (form === "png") download("tree.png", await snapshotPng(picture));
      else if (form === "sheet") download("sheet.html", translated((await ask("sheet", shape(), signal)).text));
      else {
        const body = { ...request(), form, ...(form.endsWith("tikz") && { latin: true }) };
        const { text = "" } = await ask("explain", body, signal);
        download(FILES[form], form.endsWith("html") ? translated(text) : text);
      }
    }, complain);

  for (const name of Object.keys(USUAL)) {
    control(name).oninput = () => {
      clearTimeout(timer);
      note({ [name]: control(name).value });
      // Deepening is worth its cost by the order that it finds.
      if (name === "deepen" && value("order") === (value("deepen") ? "given" : "previous"))
        note({ order: value("deepen") ? "previous" : "given" });
      timer = setTimeout(change, control(name).matches("select") ? 0 : TYPING_PAUSE);
    };
    control(name).onchange = () => root.hidden || change();
  }
  control("generate").onclick = () =>
    saving.run(async (signal) => {
      change();
      const { tree } = await ask("exercise", shape(), signal);
      leaveTrace();
      change({ tree });
    }, complain);
  control("example").onchange = () => {
    leaveTrace();
    change({
      tree: control("example").value,
      layers: undefined,
      algorithm: undefined,
      limit: undefined,
      deepen: undefined,
      order: undefined,
    });
    control("example").value = "";
  };
  control("practise").onclick = () => change({ practice: query.has("practice") ? undefined : "1" });
  control("typed").onclick = () => {
    leaveTrace();
    query = new URLSearchParams(typed);
    change();
  };
  control("save").onclick = () => save("svg");
  control("more").onchange = () => {
    save(control("more").value);
    control("more").value = "";
  };
  markStale(true);
  return {
    enter() {
      const [, wanted] = /\?(.*)/.exec(location.hash) ?? [];
      const isNew = history.state === null;
      // The bare address is a link to this screen as it was left, unless Back has led to it.
      const next = wanted === undefined && isNew ? query : new URLSearchParams(wanted);
      if (isNew && next.has("game") && query.has("tree") && !query.has("game")) leaveTrace();
      query = next;
      show();
    },
    leave() {
      clearTimeout(timer);
      asked = "";
      [work, saving].forEach((it) => it.cancel());
    },
  };
}
