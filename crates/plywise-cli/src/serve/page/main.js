// Shows the screen that the address names, and takes dropped files.

import { analyseScreen } from "./analyse.js";
import { listGames } from "./api.js";
import { controls, find, notify } from "./dom.js";
import { learnScreen } from "./learn.js";
import { playScreen } from "./play.js";
import { choices, choose } from "./settings.js";
import { isChinese, translator } from "./words.js";

find(document, "#notice").onclick = () => notify();
const translate = translator();
translate(choices.language ?? navigator.language.slice(0, 2));
const games = await listGames().catch((error) => {
  notify(error.message);
  throw error;
});
const analyse = analyseScreen(find(document, "#analyse"), games);
const screens = { play: playScreen(find(document, "#play"), games, analyse.open), analyse, learn: learnScreen(find(document, "#learn")) };

function route() {
  const wanted = Object.entries(screens).find(([name]) => location.hash.split("?")[0] === `#${name}`)?.[1] ?? screens.play;
  for (const [name, screen] of Object.entries(screens)) {
    screen.leave();
    find(document, `#${name}`).hidden = screen !== wanted;
    find(document, `header a[href="#${name}"]`).ariaCurrent = screen === wanted ? "page" : null;
  }
  wanted.enter();
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
controls(document)("language").onclick = () => {
  const language = isChinese() ? "en" : "zh";
  choose({ language });
  translate(language);
  route();
};
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  analyse.openFile(event.dataTransfer.files[0]);
});
route();
