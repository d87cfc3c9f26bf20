// Shows the screen that the address names, and takes dropped files.

import { analyseScreen } from "./analyse.js";
import { listGames } from "./api.js";
import { cardsScreen } from "./cards.js";
import { button, controls, find, make, notify } from "./dom.js";
import { learnScreen } from "./learn.js";
import { playScreen } from "./play.js";
import { choices, choose } from "./settings.js";
import { isChinese, t, translator } from "./words.js";

find(document, "#notice").onclick = () => notify();
const translate = translator();
translate(choices.language ?? navigator.language.slice(0, 2));
find(document, "#unloaded").remove();
const games = await listGames().catch((error) => {
  find(document, "main").replaceChildren(
    make(
      "p",
      {},
      `${error.message} `,
      button(t("Try again"), () => location.reload()),
    ),
  );
  throw error;
});
const [open, veiled] = [games.filter((it) => !it.hidden), games.filter((it) => it.hidden)];
const analyse = open.length > 0 ? analyseScreen(find(document, "#analyse"), open) : undefined;
const screens = {
  ...(analyse && { play: playScreen(find(document, "#play"), open, analyse.open), analyse }),
  ...(veiled.length > 0 && { cards: cardsScreen(find(document, "#cards"), veiled) }),
  learn: learnScreen(find(document, "#learn")),
};
for (const name of ["play", "cards", "analyse"])
  find(document, `header a[href="#${name}"]`).hidden = !(name in screens);

const inAddress = () =>
  Object.entries(screens).find(([name]) => location.hash.split("?")[0] === `#${name}`)?.[1] ??
  Object.values(screens)[0];

function route() {
  const wanted = inAddress();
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
  notify();
  dispatchEvent(new Event("translated"));
  inAddress().enter();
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
  analyse?.openFile(event.dataTransfer.files[0]);
});
route();
