// The catalogue has all that the page and the program say, and nothing that they no longer do.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { CHINESE, MESSAGES, SCRIPTS } from "../../src/serve/page/chinese.js";
import { screensOf } from "./browser.js";
import { startServer } from "./server.js";

const screen = await screensOf(await startServer());
const IN_CHINESE = { locale: "zh-CN", reducedMotion: "reduce", failsRequests: true };
/** The text of the files in a folder, at any depth, whose paths match. */
const source = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((it) => pattern.test(it))
    .map((it) => readFileSync(`${folder}/${it}`, "utf8"))
    .join("\n");
const english = (text) => text.match(/\b(?!Star|Max\^|star|max\^)[A-Za-z]{3,}/g) ?? [];

test("each text of the page has its Chinese", () => {
  for (const [folder, catalogue] of [
    ["crates/plywise-cli/src/serve", CHINESE],
    ["crates/plywise/src/explain/picture", SCRIPTS],
  ]) {
    const texts = [...source(folder, /\.js$/).matchAll(/\bt\(\s*"([^"]+)"/g)].map((it) => it[1]);
    assert.ok(texts.length > 10);
    assert.deepEqual(
      texts.filter((it) => !(it in catalogue)),
      [],
    );
  }
});

test("each message is one that the program has", () => {
  const rust = source("crates", /src.*(\.rs|api\.js)$/)
    .replace(/\\\n\s*/g, "")
    .toLowerCase();
  // Rust builds some messages in parts, so half of each run of words is enough.
  const isThere = (message) =>
    message
      .toLowerCase()
      .split(/\{\w+\}|[,:] /)
      .map((it) => it.trim())
      .filter((it) => it.length > 12)
      .every((part) => {
        const [start, end] = [part.slice(0, part.length / 2), part.slice(part.length / 2)];
        return rust.includes(start) || rust.includes(end);
      });
  assert.deepEqual(
    Object.keys(MESSAGES).filter((it) => !isThere(it)),
    [],
  );
});

screen(
  "the steps of every search, and its exercise, are in Chinese",
  "learn",
  async ({ page, find }) => {
    const [two, dice] = [
      "(~2((3 12) (8 1)) ~5(2 4 6) ~1(14 5 2))",
      "max(chance(min(5 9) min(7 8)) chance(min(1 2) min(1 8)) chance(9 9))",
    ];
    const three = "((<1,2,6> <4,2,3>) (<1,7,1> <7,1,1>))";
    const found = new Set();
    for (const settings of [
      ...["minimax", "alphabeta", "negamax", "mcts"].map((algorithm) => ({ tree: two, algorithm })),
      ...["expectimax", "star1", "star2", "mcts"].map((algorithm) => ({ tree: dice, algorithm })),
      ...["maxn", "paranoid"].map((algorithm) => ({ tree: three, algorithm })),
      { tree: two, fail: "hard", order: "history" },
      { tree: "(~2(3 12) ~5(2 8))", deepen: 1, order: "previous" },
      ...["alphabeta", "negamax"].map((algorithm) => ({
        game: "tictactoe",
        position: "xx./oo./x..",
        depth: 3,
        algorithm,
      })),
      { game: "connect4", position: "44", depth: 4 },
      { tree: dice, algorithm: "star1", practice: 1 },
      { tree: two, algorithm: "negamax", practice: 1, boxes: "window" },
    ]) {
      await page.evaluate(
        (hash) => {
          document.querySelector("#learn .stepper").replaceChildren();
          location.hash = hash;
        },
        `learn?${new URLSearchParams(settings)}`,
      );
      await find(".picture").waitFor();
      const texts = await find(".stepper").evaluate((it) =>
        [...it.querySelectorAll("li, text, p, button, th")]
          .map((it) => it.textContent)
          .concat(it.querySelector("ol").dataset.summary),
      );
      texts.filter((it) => english(it).length > 0).forEach((it) => found.add(it));
    }
    assert.deepEqual([...found], []);
    await find('[name="check"]').click();
    assert.deepEqual(english(await find(".feedback").textContent()), []);
  },
  IN_CHINESE,
);

screen(
  "the card tables, errors and saved verdicts are in Chinese",
  "cards?game=poker&seed=3",
  async ({ page, find, control, sees, told, drop, saved }) => {
    const isChinese = async (part) => assert.deepEqual(english(await find(part).first().innerText()), []);
    await sees(".status", "你是先手，轮到你了。");
    await find(".choices button").first().click();
    await sees(".felt", "先手过牌，后手");
    await isChinese(".felt");
    await control("game").selectOption("liars-dice");
    await find(".choices button").last().click();
    await sees(".felt", "后手开。实际有");
    await isChinese(".felt");

    await page.click('header [href="#analyse"]');
    await control("text").fill("4k4/9/9/9/9/9/9/9/9/4K4 w");
    await control("load").click();
    await told("局面有误：将帅照面");
    await drop('1. h2e2 *\n\n[Event "is worth"]\n1. h2h8 *');
    await told('红方第 1 回合："h2h8" 不是合法着法：h2 的炮不能走到 h8；合法着法有');
    await drop('[Game "tictactoe"]\n1. a1 b1 2. a2 b2 3. c3 b3 0-1');
    await sees(".summary", "败着");
    const { text } = await saved("export");
    assert.match(text, /败着：胜率从 100% 降到 0%/);
    await page.click('[name="language"]');
    await drop(text.replace("[Game", '[Event "Again"]\n[Game'));
    await sees(".tags", "Again");
    await sees(".summary", /X: .*blunder/);

    await page.click('[name="language"]');
    await page.click('header [href="#learn"]');
    await control("tree").fill("((3");
    await sees(".problem", "第 1 行第 2 列：这个括号没有闭合");
  },
  IN_CHINESE,
);
