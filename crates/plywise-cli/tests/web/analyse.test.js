// The Analyse screen, its report, and both in Chinese.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { screensOf } from "./browser.js";
import { startServer } from "./server.js";

const screen = await screensOf(await startServer());

const TAGS = '[Event "Spring Cup"]\n[Date "2020.03.04"]\n[Red "Li"]\n[Black "Wang"]\n[Result "0-1"]\n';
/** Red leaves a chariot to be taken. The verdict is one that no search would give. */
const ANALYSED = `${TAGS}{Before the game} 1. h2e2! {[%eval +0.20]} {Central [%clk 0:03:00]} h9g7 (1... h7e7 {Same cannon} 2. h0g2 (2. i0i1))
2. i0i1 i9h9 3. i1h1 h7i7 4. a3a4?! {[%eval -9.00] inaccuracy: chances fall from 57% to 49%} (4. h1h9 g7h9) 4... h9h1 0-1`;
/** X could have won at its third move. */
const THROWN = '[Game "tictactoe"]\n1. a1 b1 2. a2 b2 3. c3 b3 0-1';

const pick = ({ find }, name) => find(".moves button").filter({ hasText: name }).first().click();
const movetext = ({ text }) => text.slice(text.indexOf("\n\n")).trim().replace(/\s+/g, " ");

async function open(visitor, text) {
  await visitor.find(".board svg").waitFor();
  await visitor.drop(text);
  await visitor.find(".moves button").first().waitFor();
}

screen("a record is shown whole, and its analysis as it was saved", "analyse", async (visitor) => {
  const { page, find, control, sees, saved } = visitor;
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await open(visitor, ANALYSED);
  await sees(".tags", "Li – WangSpring Cup · 2020.03.04 · 0-1");
  await sees(".moves", "Before the game1.h2e2!Central1.h9g71… h7e7 Same cannon 2. h0g2 (2. i0i1 )");
  await pick(visitor, "a3a4?!");
  await sees(".verdict", "That inaccuracy takes the chances from 57% to 49%. Better was: h1h9g7h9");
  const file = await saved("export");
  assert.equal(file.name, "xiangqi-Li-Wang-2020-03-04.pgn");
  assert.match(
    movetext(file),
    /\(2\. I0-I1\)\).*4\. A3-A4\?! \{\[%eval -9\.00\] \[%judge plywise\] inaccuracy: chances fall from 57% to 49%\} \(4\. H1-H9 G7-H9\) 4\.\.\. H9-H1 0-1$/,
  );
  assert.ok(!asked.some((it) => it.endsWith("/analyse")));

  await control("notation").selectOption("wxf");
  await sees(".verdict", "R2+8H7-8");
  await sees(".moves .variation", "C8=5");
  const { text } = await saved("report");
  assert.ok(text.includes("R2+8") && !text.includes("h1h9") && !text.includes("[%"));
  const report = await page.context().newPage();
  await report.setContent(text);
  assert.match(await report.locator(".moves").innerText(), /1\.\sC2=5! .*Same cannon/s);
  const drawn = () => report.locator(".board").innerHTML();
  const start = await drawn();
  await report.keyboard.press("ArrowRight");
  const first = await drawn();
  await report.locator(".variation button").first().click();
  assert.equal(new Set([start, first, await drawn()]).size, 3);
  await report.click('[data-go="back"]');
  assert.equal(await drawn(), first);
  await report.click(".language");
  assert.match(await report.locator("h2").innerText(), /^转折点$/);
  assert.equal(await find(".moves .inaccuracy").count(), 1);
});

screen("a tried move is a variation, to be commented, promoted, deleted and saved", "analyse", async (visitor) => {
  const { page, find, control, move, sees, saved } = visitor;
  await open(visitor, "1. h2e2 {[%eval 0] [%judge plywise]} h9g7 2. h0g2 *");
  await pick(visitor, "h2e2");
  await move("b9", "c7");
  await sees(".variation", "b9c7");
  await control("comment").fill("The other horse");
  await control("mark").selectOption("5");
  await sees(".variation", "b9c7!? The other horse");
  await page.reload();
  await pick(visitor, "h0g2");
  await move("i9", "h9");
  assert.equal(
    movetext(await saved("export")),
    "1. H2-E2 {[%eval 0] [%judge plywise]} 1... H9-G7 (1... B9-C7!? {The other horse}) 2. H0-G2 (2. H0-G2 I9-H9) *",
  );
  await pick(visitor, "b9c7");
  await control("promote").click();
  await find(".variation button").filter({ hasText: "h0g2" }).first().click();
  await control("delete").click();
  assert.equal(
    movetext(await saved("export")),
    "1. H2-E2 {[%eval 0] [%judge plywise]} 1... B9-C7!? {The other horse} (1... H9-G7 2. H0-G2 I9-H9) *",
  );
  await control("game").selectOption("russian");
  await sees(".status", "White to move");
  await control("kept").selectOption({ index: 1 });
  await sees(".moves", "The other horse");
});

screen(
  "a move tried in a game from Play leaves the rest of that game",
  "play",
  async ({ find, control, move, sees }) => {
    await move("h2", "e2");
    await find(".moves span").nth(1).waitFor();
    await control("analyse").click();
    await control("first").click();
    await move("a3", "a4");
    await sees(".variation", "a3a4");
    assert.equal(await find(".moves li:not(.variation) > button").count(), 2);
  },
);

screen(
  "a double click on a best line takes one step, and the rest can be stepped through",
  "analyse",
  async ({ page, find, control, sees }) => {
    await control("game").selectOption("tictactoe");
    await sees(".status", "X to move");
    await sees(".lines small", /positions$/);
    const line = await find(".lines div").first().locator("button").allTextContents();
    assert.ok(line.length > 4);
    await find(".lines button").first().dblclick({ delay: 120 });
    await sees(".status", "O to move");
    assert.deepEqual([await find(".moves button").allTextContents(), await find(".piece").count()], [line, 1]);
    await control("next").click();
    await sees("[aria-current]", line[1]);
    assert.ok(await page.locator("#notice").isHidden());
  },
);

screen("what is saved, moved or typed during an analysis is what the screen then shows", "analyse", async (visitor) => {
  const { page, control, move, sees, told, hold, holds, saved } = visitor;
  const release = await hold("analyse");
  await open(visitor, THROWN);
  await control("text").press("Enter");
  await control("text").fill("half a thought");
  await move("c2");
  await sees(".variation", "c2");
  const file = saved("export");
  await told("when the analysis is done");
  release();
  assert.match(movetext(await file), /^1\. a1 \{\[%eval [^}]*\} \(1\. c2\) .* 3\. c3\?\? .*\(3\. a3\)/);
  await sees(".summary", /X: .*blunder/);
  await holds("text", "half a thought");

  await control("effort").selectOption("500");
  await Promise.all([page.waitForRequest("**/api/analyse"), control("review").click()]);
  assert.equal((await visitor.sent("analyse")).at(-1).time_ms, 500);
});

screen("a mistake is set as a puzzle, which any good move solves", "analyse", async (visitor) => {
  const { control, move, sees, find } = visitor;
  // X wins at once on a3 or on c1, and the file names only the first.
  await open(
    visitor,
    '[Game "tictactoe"]\n[FEN "..o/xoo/xx."]\n[Result "*"]\n1. b3?? {[%eval #-1] blunder: chances fall from 100% to 0%} (1. a3) *',
  );
  await control("practise").click();
  await sees(".puzzles .status", "Puzzle 1 of 1: find a better move for X than b3.");
  assert.ok(await find(".lines").isHidden());
  await move("b3");
  await sees(".feedback", "the move of the game");
  await move("c1");
  await sees(".feedback", "Yes, c1 is good enough. You solved 1 of 1.");
  await control("leave").click();
  await sees(".moves", /^1\.b3\?\?$/);
});

screen(
  "typed moves are of the chosen game, and an ambiguous file asks",
  "analyse",
  async ({ page, control, drop, sees, holds }) => {
    const moves = "1. c3-d4 f6-g5 2. b2-c3 g7-f6";
    await control("game").selectOption("brazilian");
    await sees(".status", "White to move");
    await control("text").fill(moves);
    await control("load").click();
    await sees(".moves", "g7-f6");
    await holds("game", "brazilian");
    await drop(moves);
    await page.locator("#which").getByText("Russian draughts").click();
    await holds("game", "russian");
  },
);

screen(
  "a large file of problems opens, is filtered, and survives a reload",
  "analyse",
  async ({ page, control, drop, sees, holds }) => {
    const problem = (_, index) =>
      `[Event "Set ${index % 2 ? "B" : "A"}"]\n[GameType "20"]\n[FEN "W:W${31 + (index % 20)}:B6"]\n{${"long ".repeat(750)}} *\n\n`;
    const file = Array.from({ length: 600 }, problem).join("");
    assert.ok(file.length > 2.2e6);
    await sees(".status", "to move");
    await drop(file);
    await sees(".found", "600 of 600 games");
    await control("filter").fill("set b 598");
    await sees(".found", "1 of 600 games");
    await control("record").selectOption({ label: "598. Set B" });
    await holds("text", "W:W48:B6");
    await page.reload();
    await sees(".found", "600 of 600 games");
    await holds("record", "597");
  },
);

screen(
  "a position's moves are listed with their results in the file, by whatever way it was reached",
  "analyse",
  async (visitor) => {
    const { find, move, sees } = visitor;
    await open(visitor, "1. h2e2 h9g7 2. b0c2 i9h9 1-0\n\n1. b0c2 h9g7 2. h2e2 i9h9 1/2-1/2\n\n1. h2e2 h7e7 0-1");
    const rows = () =>
      find(".openings tr:has(td)").evaluateAll((rows) =>
        rows.map((row) => [...row.cells].map((it) => it.textContent).join(" ")),
      );
    await sees(".openings", "b0c2");
    assert.deepEqual(await rows(), ["h2e2 2 1 0 1", "b0c2 1 0 1 0"]);
    await pick(visitor, "b0c2");
    await sees(".openings", "i9h9");
    assert.deepEqual(await rows(), ["i9h9 2 1 1 0"]);
    await move("a6", "a5");
    await find(".openings").waitFor({ state: "hidden" });
  },
);

screen(
  "errors name no flag and no type",
  "learn",
  async ({ page, control, drop, sees, told }) => {
    await control("limit").fill("-1");
    await sees(".problem", "Numbers must be whole");
    await drop("1. h2e2 (1. h2h8) h9g7 *\n\n1. h2h8 *");
    await told("1 of 2 games cannot be read");
    assert.doesNotMatch(await page.locator("#notice").textContent(), /--/);
  },
  { failsRequests: true },
);

screen("the analysis that the first release kept still opens", "analyse", async ({ page, sees }) => {
  const moves = ["h2e2", "h9g7", "i0i1", "i9h9", "i1h1", "h7i7", "a3a4", "h9h1"];
  await sees(".status", "to move");
  await page.evaluate(
    (text) => localStorage.setItem("plywise.analyse", text),
    JSON.stringify({
      game: "xiangqi",
      viewer: 1,
      moves,
      ply: 2,
      tried: ["c3c4"],
      record: "",
      review: { record: ANALYSED },
    }),
  );
  await page.reload();
  await sees("[aria-current]", "2. c3c4");
  await sees(".summary", "Li: 1 inaccuracy");
});

screen("a game in the stored format opens", "analyse", async ({ page, sees }) => {
  await sees(".status", "to move");
  await page.evaluate(
    (text) => {
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      localStorage.setItem("plywise.kept.analyse.a1", text);
    },
    readFileSync(new URL("../stored/v2/page.json", import.meta.url), "utf8"),
  );
  await page.reload();
  await sees(".moves", "1.d4!a11… b2 Nearer the middle");
  await sees("[aria-current]", "b2");
});

screen(
  "a Chinese browser gets Chinese, with the files as its notation counts them",
  "play",
  async (visitor) => {
    const { page, find, control, move, sees, saved } = visitor;
    const files = () =>
      find(".board text[dy='.35em']").evaluateAll((labels) =>
        labels
          .toSorted(
            (a, b) => a.y.baseVal[0].value - b.y.baseVal[0].value || a.x.baseVal[0].value - b.x.baseVal[0].value,
          )
          .map((it) => it.textContent)
          .join(""),
      );
    await sees(".status", "你执红方，请走棋。");
    assert.equal(await files(), "123456789九八七六五四三二一");
    await move("h2", "e2");
    await sees(".moves", "炮二平五");
    await control("flip").click();
    await page.waitForFunction(
      () =>
        document.querySelector('#play [data-place="0,0"]').innerHTML &&
        document.querySelector('#play .cells [data-place="0,0"]').getAttribute("x") === "800",
    );
    assert.equal(await files(), "一二三四五六七八九987654321");
    await visitor.drop(ANALYSED);
    await sees(".summary", "Li: 缓着 1 次");
    assert.match((await saved("report")).text, /<html lang="zh-Hans"/);
    const foreign = (await page.locator("body").innerText()).match(/\b(?!ICCS|WXF)[A-Za-z]{3,}/g);
    assert.deepEqual(
      new Set(foreign),
      new Set("plywise English Before the game Central Same cannon Wang Spring Cup".split(" ")),
    );
    await page.click('[name="language"]');
    await page.reload();
    await sees(".summary", "Li: 1 inaccuracy");
  },
  { locale: "zh-CN" },
);
