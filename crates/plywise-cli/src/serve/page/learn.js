// The screen on which a search is stepped through. The address holds all that it shows.

import { ask, newSeed } from "./api.js";
import { controls, download, find, reveal } from "./dom.js";
import { attachPractice } from "./practice.js";
import { Latest } from "./queue.js";
import { attachStepper } from "./stepper.js";

/** @type {Record<string, string>} */
const USUAL = { tree: "((3 12 8) (2 4 6) (14 5 2))", algorithm: "auto", order: "given", fail: "soft", layers: "", depth: "3", branching: "2" };
const TYPING_PAUSE = 400;

/** @param {HTMLElement} root */
export function learnScreen(root) {
  const [control, stepper, work] = [controls(root), find(root, ".stepper"), new Latest()];
  const [problem, feedback] = [find(root, ".problem"), find(root, ".feedback")];
  let query = new URLSearchParams();
  let [picture, timer] = ["", 0];
  const value = (/** @type {string} */ name) => query.get(name) ?? USUAL[name];

  /** @param {string} message */
  function complain(message) {
    problem.textContent = message;
    stepper.classList.add("stale");
  }

  function subject() {
    const [game, position, moves] = ["game", "position", "moves"].map(value);
    return game ? { game, position, moves: moves?.split(" ").filter(Boolean) ?? [] } : { tree: value("tree"), layers: value("layers") };
  }

  function practise() {
    const check = attachPractice(stepper);
    feedback.className = "feedback";
    feedback.textContent = "Type each node's value in its box, and click each node or leaf that the search prunes.";
    control("check").onclick = () => {
      const { isRight, text } = check();
      feedback.textContent = text;
      feedback.classList.toggle("wrong", !isRight);
    };
  }

  function show() {
    const [isGame, isPractice] = [query.has("game"), query.has("practice")];
    history.replaceState(null, "", `#learn${query.size > 0 ? `?${query}` : ""}`);
    for (const name of Object.keys(USUAL)) if (control(name) !== document.activeElement) control(name).value = value(name);
    for (const name of ["tree", "layers", "branching", "generate"]) reveal(control(name), !isGame);
    [find(root, ".origin").hidden, find(root, ".origin span").textContent] = [!isGame, `A position of ${value("game")}.`];
    control("practise").setAttribute("aria-pressed", `${isPractice}`);
    work.run(async (signal) => {
      const options = { algorithm: value("algorithm"), order: value("order"), fail_hard: value("fail") === "hard", depth: Number(value("depth")) };
      const answer = await ask("explain", { ...subject(), ...options }, signal);
      // The server has escaped the tree's labels.
      [stepper.innerHTML, picture, problem.textContent] = [answer.stepper, answer.svg, ""];
      stepper.className = isPractice ? "stepper practising" : "stepper";
      control("check").hidden = feedback.hidden = !isPractice;
      attachStepper(stepper, signal);
      if (isPractice) practise();
    }, complain);
  }

  /** @param {Record<string, string | undefined>} changes */
  function change(changes) {
    clearTimeout(timer);
    for (const [name, text] of Object.entries(changes)) {
      if (text === undefined || text === USUAL[name]) query.delete(name);
      else query.set(name, text);
    }
    show();
  }

  for (const name of Object.keys(USUAL)) {
    control(name).oninput = () => {
      clearTimeout(timer);
      query.set(name, control(name).value);
      timer = setTimeout(() => change({ [name]: control(name).value }), control(name).matches("select") ? 0 : TYPING_PAUSE);
    };
  }
  control("generate").onclick = () =>
    work.run(async (signal) => {
      const shape = { depth: Number(value("depth")), branching: Number(value("branching")), layers: value("layers") };
      change(await ask("exercise", { ...shape, seed: newSeed() }, signal));
    }, complain);
  control("practise").onclick = () => change({ practice: query.has("practice") ? undefined : "1" });
  control("typed").onclick = () => change({ game: undefined, position: undefined, moves: undefined, depth: undefined });
  control("save").onclick = () => download("tree.svg", picture);
  return {
    enter() {
      if (location.hash.includes("?")) query = new URLSearchParams(location.hash.slice(location.hash.indexOf("?")));
      show();
    },
    leave() {
      clearTimeout(timer);
      work.cancel();
    },
  };
}
