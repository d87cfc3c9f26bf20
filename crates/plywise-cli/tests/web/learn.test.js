// The Learn screen: practice as a fair test, and what a lecturer takes from it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { IS_FIREFOX, downloadOf, screensOf } from "./browser.js";
import { SITE, startServer } from "./server.js";

const screen = await screensOf(await startServer());
const SMALL = "((3 12) (2 8))";
const learn = (settings) => `learn?${new URLSearchParams(settings)}`;
const practise = (tree, settings = {}) => learn({ tree, practice: "1", ...settings });

/** Ways to answer the exercise that a page shows. */
function student(page) {
  const box = (node, field = "value") => page.locator(`[aria-label="The ${field} of node ${node}"]`);
  const mark = (leaf) => page.locator(`[aria-label="Prune the leaf ${leaf}"]`);
  return {
    box,
    mark,
    prune: (leaf) => mark(leaf).click({ position: { x: 3, y: 3 } }),
    async check(values = {}, field = "value") {
      for (const [node, value] of Object.entries(values)) await box(node, field).fill(value);
      await page.locator('[name="check"]').click();
      return page.locator(".stepper .feedback").textContent();
    },
  };
}

screen("practice names the first wrong step", practise(SMALL), async ({ page }) => {
  const { check, prune, mark } = student(page);
  assert.match(await check({ A: "3", B: "12", C: "<= 2" }), /You gave node B the value 12/);
  assert.match(await check({ B: "3" }), /You kept the leaf 8/);
  for (const leaf of [8, 12]) await prune(leaf);
  assert.match(await check(), /You pruned the leaf 12/);
  await mark(12).press("Space");
  assert.match(await check(), /^All correct/);
});

screen("nothing tells a true cut from a false one before Check", practise(SMALL), async ({ find, control, sees }) => {
  await sees(".task", "alpha-beta");
  for (const node of await find('[role="checkbox"]').all()) {
    await node.press("Space");
    assert.equal(
      await find(".strike").evaluateAll((all) => all.filter((it) => getComputedStyle(it).display !== "none").length),
      1,
    );
    await node.press("Space");
  }
  const pruning = await find(".picture").innerHTML();
  await control("algorithm").selectOption("minimax");
  await sees(".task", "minimax");
  assert.equal(await find(".picture").innerHTML(), pruning);
  assert.equal(await find('[role="checkbox"]').count(), 6);
});

screen("a wrong bound and a wrong distance are wrong", practise("min(max(5) max(13 1))"), async ({ page, sees }) => {
  const { check, prune } = student(page);
  await prune(1);
  for (const wrong of ["<13", "<= 13", "> 13", "13.004", "13 or so"])
    assert.doesNotMatch(await check({ A: "5", B: "5", C: wrong }), /All correct/);
  for (const right of ["13", ">=13", "≥ １３", "at least 13"]) assert.match(await check({ C: right }), /^All correct/);
  await page.goto(
    page.url().replace(/#.*/, `#${learn({ game: "tictactoe", position: "xox/oxo/ox.", depth: 1, practice: 1 })}`),
  );
  await sees(".picture", "win in 1");
  for (const wrong of ["win in 9", "loss in 1", "1"]) assert.match(await check({ A: wrong }), /You gave node A/);
  assert.match(await check({ A: "Win in 1" }), /^All correct/);
});

screen(
  "a number is right in any usual form, or its form is explained",
  practise("max(min(-3) chance(2 3))"),
  async ({ page }) => {
    const { check } = student(page);
    for (const form of ["2,5", "2 1/2", "5/2", "2½", "+2.50"])
      assert.match(await check({ A: form, B: "–3", C: form }), /^All correct/);
    assert.match(await check({ C: "21/2" }), /You gave node C/);
    for (const form of ["two and a half", "2,500"])
      assert.match(await check({ C: form }), /cannot be read. Write a number such as/);
  },
);

screen(
  "a large exercise is shown whole, or refused",
  learn({ depth: 4, branching: 5 }),
  async ({ page, find, control, sees }) => {
    await control("generate").click();
    await sees(".picture", "folded");
    await control("practise").click();
    await sees(".task", "Fill in");
    assert.equal(await find('[data-kind="leaf"]').count(), 625);
    await control("depth").press("ArrowUp");
    await control("generate").click();
    await sees(".problem", "must show its whole tree, and this one has 3,906 nodes");
    assert.ok(await page.locator(".stepper").evaluate((it) => it.inert));
  },
  { failsRequests: true },
);

screen("answers are kept while the tree is the same", practise(SMALL), async ({ page, find, control, sees }) => {
  const { check, prune, box } = student(page);
  await prune(8);
  await check({ A: "3", B: "3", C: "2" });
  const isKept = async () => assert.match(await check(), /^All correct/);
  await page.reload().then(isKept);
  await control("depth").fill("4").then(isKept);
  for (const name of ["play", "learn"]) await page.locator(`header [href="#${name}"]`).click();
  await sees(".task", "Fill in").then(isKept);
  await control("practise").click();
  await find('[data-go="next"]').waitFor();
  await control("practise").click().then(isKept);
  await control("tree").fill("((3 12) (2 9))");
  await sees(".picture", "9");
  assert.equal(await box("A").inputValue(), "");
});

screen("stored answers open", practise(SMALL), async ({ page }) => {
  const stored = readFileSync(new URL("../stored/v2/practice.json", import.meta.url), "utf8");
  await page.evaluate((text) => localStorage.setItem("plywise-practice", text), stored);
  await page.reload();
  assert.match(await student(page).check(), /^All correct/);
});

screen(
  "Back restores a typed tree, and a game's tree keeps its boards and notation",
  "learn",
  async ({ page, find, control, holds, sees }) => {
    await control("tree").fill("(41 42)");
    await control("generate").click();
    await page.waitForURL(/max/);
    await page.goBack();
    await holds("tree", "(41 42)");
    await page.locator('header [href="#analyse"]').click();
    await control("notation").selectOption("chinese");
    await control("tree").click();
    await sees("#node-1", /^\s*[车马炮兵相仕帅].[进平].\s*車/);
    assert.equal(await find("#node-0 text").filter({ hasText: "卒" }).count(), 5);
    await page.goBack();
    await holds("tree", "(41 42)");
    await sees(".picture", "42");
  },
);

screen("a drag from a node pans", practise(`(${"(1 2 3 4) ".repeat(12)})`), async ({ page, find }) => {
  const [node, scrolled] = [
    find('[aria-label="Prune node G"]'),
    () => find(".picture").evaluate((it) => it.scrollLeft),
  ];
  await node.hover({ position: { x: 12, y: 3 } });
  const [{ x, y }, before] = [await node.boundingBox(), await scrolled()];
  await page.mouse.down();
  await page.mouse.move(x - 88, y + 3, { steps: 5 });
  await page.mouse.up();
  assert.ok((await scrolled()) > before + 80);
  assert.equal(await find(".pruned").count(), 0);
});

screen("a link wins over the box that has the focus", "learn", async ({ page, control, holds, sees }) => {
  await control("tree").fill("(1 2)");
  await page.evaluate((hash) => (location.hash = hash), learn({ tree: "(77 88)", order: "reversed" }));
  await sees(".picture", "88");
  await holds("tree", "(77 88)");
  await holds("order", "reversed");
});

screen(
  "Save picture saves what is shown",
  practise(SMALL),
  async ({ page, find, control, saved, sees }) => {
    const { box, prune } = student(page);
    await box("B").fill("<1 & 7");
    await prune(12);
    const { text } = await saved("save");
    assert.ok(text.includes(">&lt;1 &amp; 7</text>") && !/≤|best play|foreignObject/.test(text));
    assert.equal(text.match(/class="strike"/g).length, 1);
    await control("practise").click();
    await find('[data-go="last"]').click();
    assert.match((await saved("save")).text, /≤ 2/);
    await control("tree").fill("((3");
    await sees(".problem", "never closed");
    assert.ok(await control("save").isDisabled());
  },
  { failsRequests: true },
);

screen(
  "a laptop shows the buttons and the sentence, and Fit the whole tree",
  learn({ depth: 5, branching: 3, order: "history" }),
  async ({ page, find, control }) => {
    await control("generate").click();
    await find("#node-300").waitFor();
    await find('[data-go="last"]').click();
    assert.equal(await page.evaluate(() => scrollY), 0);
    for (const part of ["nav", ".now", '[data-zoom="fit"]']) {
      const { y, height } = await find(part).boundingBox();
      assert.ok(y + height <= 657, `${part} ends at ${y + height}`);
    }
    const overflow = () =>
      find(".picture").evaluate((it) => it.scrollWidth - it.clientWidth + it.scrollHeight - it.clientHeight);
    assert.ok((await overflow()) > 0);
    await find('[data-zoom="fit"]').click();
    assert.equal(await overflow(), 0);
    assert.ok((await find(".history tbody tr").count()) > 3);
  },
  { viewport: { width: 1366, height: 657 } },
);

const savedAs = async ({ page, control }, form) =>
  (await downloadOf(page, () => control("more").selectOption(form))).bytes;

screen(
  "an exercise with alpha and beta checks itself, as one file",
  practise(SMALL, { boxes: "window" }),
  async (visitor) => {
    const [file, page] = [await savedAs(visitor, "question-html"), await visitor.page.context().newPage()];
    page.on("request", (request) => visitor.errors.push(`it asked for ${request.url()}`));
    await page.setContent(`${file}`);
    const { check, prune } = student(page);
    await prune(8);
    assert.match(await check({ A: "3", B: "3", C: "2" }), /Fill in the alpha of node B/);
    await check({ A: "3", B: "-inf", C: "3" }, "alpha");
    assert.match(await check({ A: "∞", B: "12", C: "2" }, "beta"), /You gave node B the beta 12/);
    assert.match(await check({ B: "3" }, "beta"), /^All correct/);
    assert.match(await check({ C: "+inf" }, "beta"), /^All correct/);
    assert.match(await check({ B: "inf" }, "beta"), /You gave node B the beta inf/);
  },
);

screen("a sheet, TikZ and a PNG are saved", learn({ tree: SMALL }), async (visitor) => {
  const [questions, key] = `${await savedAs(visitor, "sheet")}`.split("<h1>Key</h1>");
  assert.deepEqual(
    [questions, key].map((it) => [it.match(/<svg/g).length, it.includes("Value for")]),
    [
      [6, false],
      [6, true],
    ],
  );
  assert.match(`${await savedAs(visitor, "tikz")}`, /\\draw\[pruned\] \(n2.south\)/);
  assert.equal(`${(await savedAs(visitor, "png")).subarray(1, 4)}`, "PNG");
});

screen(
  "deepening starts each depth afresh, and Monte Carlo search grows",
  learn({ tree: "(~2(3 12) ~5(2 8))" }),
  async ({ find, control, sees }) => {
    const step = (number) => find("nav input").fill(`${number}`);
    await control("deepen").selectOption("1");
    await sees("output", "of 24");
    await step(7);
    assert.deepEqual([await find("#node-0 .value").textContent(), await find(".beyond").count()], ["5", 4]);
    await step(9);
    assert.deepEqual([await find("#node-2 .value").textContent(), await find(".beyond").count()], ["", 0]);
    await sees(".now", "puts C first");
    await control("algorithm").selectOption("mcts");
    await find(".beyond").nth(5).waitFor();
    await step(4);
    assert.deepEqual([await find("#node-1 .alpha").textContent(), await find(".beyond").count()], ["n = 1", 5]);
  },
);

screen("Analyse says why a position has its value", "analyse", async ({ find, control, sees }) => {
  await find(".estimate summary").click();
  await sees(".estimate tr", /^Red chariot[ai]0\d{3,4}$/);
  await sees(".estimate tr", "Red generale0needed");
  await control("game").selectOption("connect4");
  await find('.movable[aria-label="4"]').first().click();
  await sees(".estimate tr", "discs in the centre column-110-10");
  // The disc also blocks four rows and two diagonals, at 13 each.
  await sees(".estimate p", "is -88,");
});

screen(
  "a step says whose win it is",
  learn({ game: "tictactoe", position: "xx./oo./x..", depth: 3 }),
  async ({ find, sees }) => {
    await find('[data-go="last"]').click();
    await sees("li", "X is already sure of X's win in 2");
    assert.doesNotMatch((await find("li").allTextContents()).join(), /loss in|(?<!'s) win in/);
  },
);

screen(
  "the bounds of Star1 are stated, and can be set",
  practise("max(chance(0.5: 5, 0.5: 7) chance(0.5: 3, 0.5: 8))", { algorithm: "star1" }),
  async ({ page, control, sees }) => {
    const { check } = student(page);
    await sees(".task", "each leaf is from 3 to 8");
    assert.match(await check({ A: "6", B: "6", C: "5.5" }), /You kept the leaf 8/);
    await control("bounds").fill("0..10");
    await sees(".task", "each leaf is from 0 to 10");
    assert.match(await check({ A: "6", B: "6", C: "5.5" }), /^All correct/);
  },
);

screen(
  "payoffs in round brackets bring a question",
  learn({ tree: "(((1,2,6) (4,2,3)) ((6,1,2) (7,4,1)))" }),
  async ({ find, control, sees }) => {
    await find(".problem button").click();
    await sees(".picture", "P2 moves");
    await control("example").selectOption({ label: "With chance" });
    await sees(".picture", "0.9");
    assert.equal(await find(".problem").textContent(), "");
  },
);

screen("answers belong to one search, and are shared between tabs", practise(SMALL), async (visitor) => {
  const { page, control, sees } = visitor;
  await control("tree").fill("((3 12) (2 (8 9)))");
  await sees(".picture", "9");
  const { check, box } = student(page);
  await box("D").fill("999");
  await page.locator('[aria-label="Prune node D"]').press("Space");
  assert.match(await check({ A: "3", B: "3", C: "2" }), /never reaches node D/);
  const other = await visitor.anotherTab();
  await student(other.page).box("A").fill("7");
  await page.waitForFunction(() => document.querySelector('[aria-label="The value of node A"]').value === "7");
  await control("order").selectOption("reversed");
  await sees(".task", "right to left");
  assert.equal(await box("A").inputValue(), "");
  await control("tree").fill("chance(0 0.05)");
  await sees(".picture", "0.05");
  assert.match(await check({ A: "0.03" }), /^All correct/);
});

screen("a typed tree outlasts a reload on another screen", learn({ tree: "(41 42)" }), async ({ page, sees }) => {
  await sees(".picture", "42");
  await page.click('header [href="#play"]');
  await page.reload();
  await page.click('header [href="#learn"]');
  await sees(".picture", "42");
});

screen(
  "what could not be read is refused with advice, which goes with the next tree",
  learn({ depth: 4, branching: 3 }),
  async ({ page, find, control, sees }) => {
    await sees(".picture", "14");
    await control("more").selectOption("sheet");
    await sees(".problem", "too wide to be read on paper; choose a lower depth");
    await control("tree").fill("(41 42)");
    await sees(".picture", "42");
    assert.equal(await find(".problem").textContent(), "");
    await page.setViewportSize({ width: 390, height: 844 });
    const [picture, zoom] = [await find(".picture").boundingBox(), await find(".zoom").boundingBox()];
    assert.ok(zoom.y >= picture.y + picture.height);
    await page.evaluate((hash) => (location.hash = hash), learn({ game: "xiangqi", depth: 2, practice: 1 }));
    await sees(".problem", "too wide to work by hand");
  },
  { failsRequests: true },
);

screen(
  "a request that fails can be tried again",
  "play",
  async ({ page, find, sees }) => {
    await page.route("**/api/explain", (route) => route.fulfill({ status: 500, body: '{"error": "it broke"}' }), {
      times: 1,
    });
    await page.click('header [href="#learn"]');
    await find(".problem button").click();
    await sees(".picture", "14");
  },
  { failsRequests: true, skip: SITE && "a site has no server to fail" },
);

screen(
  "the page says why it does not start from a file",
  "learn",
  async ({ page, errors }) => {
    await page.goto(new URL("../../src/serve/page/index.html", import.meta.url).href);
    await page.locator("#unloaded").filter({ hasText: "a web server" }).waitFor();
    errors.length = 0;
  },
  { reducedMotion: "reduce", skip: IS_FIREFOX && "Firefox runs modules from the folder of the page" },
);
