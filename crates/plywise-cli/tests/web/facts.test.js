// A game's facts are its own: who played, how it ended, and which moves were judged. No edit is lost.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { screensOf } from "./browser.js";
import { PROGRAM, SITE, startServer } from "./server.js";

const screen = await screensOf(await startServer());

/** X could have won at its third move. */
const THROWN = '[Game "tictactoe"]\n1. a1 b1 2. a2 b2 3. c3 b3 0-1';
const pick = ({ find }, name) => find(".moves button").filter({ hasText: name }).first().click();
const flat = ({ text }) => text.replace(/\s+/g, " ");

async function open(visitor, text, summary) {
  await visitor.find(".board svg").waitFor();
  await visitor.drop(text);
  await visitor.sees(summary ? ".summary" : ".moves button", summary ?? /./);
  await visitor.control("stop").waitFor({ state: "hidden" });
}

screen("another program's values are no analysis", "analyse", async (visitor) => {
  const game =
    '[GameType "20"]\n1. 32-28 {[%eval 0.05]} 18-23 {[%eval 0.04]} 2. 37-32 {[%eval 9.9]} 23-29 {[%eval 9.9]} *\n\n';
  await open(visitor, game + game);
  assert.equal(await visitor.find(".summary li").count(), 0);
  assert.doesNotMatch((await visitor.saved("report")).text, /No move gave much away|class="summary"/);
  assert.match((await visitor.saved("export")).text, /%eval 9.9/);
  await open(visitor, game, /White: .*(mistake|blunder)/);
  await visitor.sees(".judges", "Judged by plywise.");
});

screen("a new main line is not analysed and has no result, until that is undone", "analyse", async (visitor) => {
  const { control, move, sees, saved } = visitor;
  await open(visitor, THROWN, /X: .*blunder/);
  const before = flat(await saved("export"));
  await pick(visitor, "b1");
  await move("c2");
  await control("promote").click();
  await sees(".summary", /X: 1 not analysed/);
  assert.match(flat(await saved("export")), /^(?!.*0-1).*\* $/);
  assert.match((await saved("report")).text, /Moves not analysed: 1\./);
  await control("delete").click();
  await control("comment").pressSequentially("Why?");
  await sees(".moves .comment", "Why?");
  for (let edits = 4; edits > 0; edits -= 1) await control("undo").click();
  assert.equal(flat(await saved("export")), before);
  await control("redo").click();
  await sees(".variation", "c2");
});

screen("what is typed after an undo is undone by itself", "analyse", async (visitor) => {
  const { control, sees } = visitor;
  await open(visitor, THROWN, /X: .*blunder/);
  await pick(visitor, "b1");
  await control("comment").fill("Why?");
  await sees(".moves", "Why?");
  await pick(visitor, "a1");
  await control("comment").fill("Fine.");
  await sees(".moves", "Fine.");
  await control("undo").click();
  await pick(visitor, "b1");
  await control("comment").fill("Why not?");
  await sees(".moves", "Why not?");
  await control("undo").click();
  await sees(".moves", "Why?");
});

screen("a save that waits for an analysis says what it holds", "analyse", async (visitor) => {
  const { control, hold, saved, told, drop, sees } = visitor;
  await hold("analyse");
  await sees(".status", "to move");
  await drop(THROWN);
  await control("stop").waitFor();
  const file = saved("export");
  await told("when the analysis is done");
  await control("game").selectOption("connect4");
  assert.match(flat(await file), /1\. a1 b1/);
  await told("Moves not analysed: 6.");
});

screen("an analysis that a reload cuts short keeps its verdicts, and goes on", "analyse", async (visitor) => {
  const { page, control, drop, sees } = visitor;
  await sees(".status", "to move");
  await drop(
    "1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. b0c2 c9e7 6. b2b4 d9e8 7. a0b0 a9d9 8. a3a4 i6i5 *",
  );
  await sees(".summary", /not analysed/);
  await page.reload();
  await sees(".summary", /not analysed/);
  await control("review").click();
  await sees('[name="review"]', "Analyse again");
  assert.ok((await visitor.sent("analyse"))[0].from >= 3);
});

screen("a set-up outlasts a change of language", "analyse", async ({ page, find, cell, control, sees }) => {
  await control("game").selectOption("tictactoe");
  await sees(".status", "X to move");
  await control("edit").click();
  await find(".kit button").first().waitFor();
  await cell("b2").click();
  await find(".piece").waitFor();
  await page.click('[name="language"]');
  await find('.kit [aria-label="拿走"]').waitFor();
  assert.equal(await find(".piece").count(), 1);
});

screen("a comment keeps its paragraphs, and a better line is saved once", "analyse", async (visitor) => {
  const { find, control, sees, saved } = visitor;
  await open(visitor, THROWN, /X: .*blunder/);
  await pick(visitor, "c3");
  await find(".verdict button").first().click();
  await sees(".variation", "a3");
  await control("comment").fill("Of course.\n\nIt wins.");
  const { text } = await saved("export");
  assert.equal(text.match(/\(3\. a3/g).length, 1);
  await visitor.drop(`[Event "Again"]\n${text}`);
  await sees(".tags", "Again");
  await pick(visitor, "a3");
  await visitor.holds("comment", "Of course.\n\nIt wins.");
  await pick(visitor, "c3");
  await sees(".verdict", "Better was: a3");
});

screen("deleting one game of a file leaves the others listed", "analyse", async (visitor) => {
  const { page, control, sees } = visitor;
  await open(visitor, "1. h2e2 *\n\n1. b0c2 *\n\n1. c3c4 *");
  await control("forget").click();
  await sees(".found", "2 of 2 games");
  await sees(".moves", "b0c2");
  await page.locator("#notice button").click();
  await sees(".found", "3 of 3 games");
  await sees(".moves", "h2e2");
});

screen(
  "typed moves are played, and refused text does not stay",
  "analyse",
  async ({ control, sees, told, holds, move }) => {
    const load = (text) =>
      control("text")
        .fill(text)
        .then(() => control("load").click());
    await sees(".status", "to move");
    await load("炮二平五 马8进7");
    await sees(".moves", "1.h2e2h9g7");
    await load("b0c2 b9b1");
    await told('move 2: "b9b1" is not a legal move');
    await control("game").selectOption("draughts");
    await sees(".status", "White to move");
    await load("32-28 19-23");
    await sees(".moves", "1.32-2819-23");
    await load("nonsense");
    await told("bad position");
    await move("28", "19");
    await control("first").click();
    await holds(
      "text",
      `W:W${Array.from({ length: 20 }, (_, it) => it + 31)}:B${Array.from({ length: 20 }, (_, it) => it + 1)}`,
    );
  },
  { failsRequests: true },
);

screen(
  "a phone shows the graph and the comment with the board, and growing lines move nothing",
  "analyse",
  async (visitor) => {
    const { page, find, control, sees } = visitor;
    await open(visitor, "1. h2e2 {[%eval 0] [%judge plywise]} h9g7 *");
    await page.evaluate(() => scrollTo(0, 0));
    const before = await control("delete").boundingBox();
    for (const part of [".board svg", ".graph", '[name="comment"]', '[name="delete"]']) {
      const { y, height } = await find(part).boundingBox();
      assert.ok(y >= 0 && y + height <= 844, part);
    }
    await sees(".lines small", /Depth ([6-9]|\d\d)/);
    assert.deepEqual(await control("delete").boundingBox(), before);
  },
  { viewport: { width: 390, height: 844 } },
);

screen("a capture is dragged jump by jump", "analyse", async ({ cell, control, sees }) => {
  await control("game").selectOption("draughts");
  await sees(".status", "White to move");
  await control("text").fill("W:W32:B28,18,1");
  await control("load").click();
  await sees(".status", "compulsory");
  await cell("32").dragTo(cell("23"));
  await cell("23").dragTo(cell("12"));
  await sees(".moves", "32x12");
});

screen("a finished game keeps its players, its result and its time", "play", async (visitor) => {
  const { page, find, control, move, sees, saved, holds } = visitor;
  await control("game").selectOption("tictactoe");
  await sees(".status", "as X");
  await control("level").selectOption("2");
  await find(".rules summary").click();
  await find('[data-rule="line"]').fill("2");
  await control("apply").click();
  await find('[data-rule="line"][value="2"]').waitFor();
  await move("b2");
  await find(".moves span").nth(1).waitFor();
  await find(".cells .movable").first().click();
  await sees(".status", "X wins");
  const entry = () => control("kept").locator("option", { hasText: "3 moves" });
  const times = () =>
    page.evaluate(() =>
      Object.values(localStorage)
        .map(JSON.parse)
        .filter((it) => it.about?.winner)
        .map((it) => it.time),
    );
  const played = await times();
  await control("side").selectOption("2");
  await control("level").selectOption("5");
  await control("new").click();
  await sees(".status", "as O");
  await holds("level", "5");
  assert.match(await entry().textContent(), /^Tic-tac-toe · line=2 · won · X · level 2 · 3 moves · /);
  await control("kept").selectOption(await entry().getAttribute("value"));
  assert.match(flat(await saved("save")), /\[X "Player"\] \[O "plywise level 2"\].*1-0 $/);
  assert.deepEqual(await times(), played);
});

screen("the arrow keys reach every game of the list", "play", async ({ page, control, sees }) => {
  await sees(".status", "Your move");
  const games = await control("game")
    .locator("option")
    .evaluateAll((all) => all.map((it) => it.value));
  await control("game").press("Home");
  for (const game of games) {
    await page.waitForFunction((game) => JSON.parse(sessionStorage["plywise.kept.play."]).game === game, game);
    await page.keyboard.press("ArrowDown");
  }
});

screen("a position that is set up for the adviser is kept", "play", async ({ find, cell, control, sees }) => {
  await control("game").selectOption("2048");
  await sees(".status", "Score");
  await control("mode").selectOption("adviser");
  await control("edit").click();
  await find(".kit button").nth(5).click();
  await cell("b2").click();
  await find(".piece").waitFor();
  const tile = await cell("b2").getAttribute("aria-label");
  await control("done").click();
  await control("game").selectOption("connect4");
  await sees(".status", "as X");
  await control("game").selectOption("2048");
  await find(".piece")
    .filter({ hasText: tile.split(", ")[1] })
    .waitFor();
});

screen(
  "a search that failed can be tried again, whatever is dismissed",
  "play",
  async ({ page, find, move, sees }) => {
    await page.route("**/api/search", (route) => route.fulfill({ status: 500, body: '{"error": "it broke"}' }), {
      times: 1,
    });
    await move("h2", "e2");
    await sees(".failure", "it broke");
    await find('[name="flip"]').hover();
    await find(".failure button").click();
    await sees(".status", "Your move");
    assert.equal(await find(".failure").textContent(), "");
  },
  { failsRequests: true, skip: SITE && "a site has no server to fail" },
);

screen("a game that one tab deletes stays deleted", "play", async (first) => {
  await first.move("h2", "e2");
  await first.find(".moves span").nth(1).waitFor();
  const second = await first.anotherTab();
  await second.sees(".moves", "h2e2");
  await second.control("forget").click();
  await second.told("deleted");
  await first.control("flip").click();
  await first.control("forget").waitFor({ state: "hidden" });
  assert.doesNotMatch(await second.page.evaluate(() => `${Object.values(localStorage)}`), /h2e2/);
});

screen("a long game of 2048 is saved and analysed whole", "play", async (visitor) => {
  const { page, control, sees, saved } = visitor;
  const run = (...args) => JSON.parse(execFileSync(PROGRAM, [...args, "--json"]));
  // On 6x6 a fixed round of slides lasts for thousands of moves.
  const [rules, nodes] = [["size=6x6"], [{ parent: 0, move: "" }]];
  const cells = Array(36).fill(0);
  const add = (move, player) => nodes.push({ parent: nodes.length - 1, move, player });
  const drop = () => {
    const at = cells.lastIndexOf(0);
    cells[at] = 2;
    add(`2@${"abcdef"[at % 6]}${6 - Math.floor(at / 6)}`, null);
  };
  let score = 0;
  function slide(way) {
    const before = `${cells}`;
    for (let line = 0; line < 6; line += 1) {
      const places = [0, 1, 2, 3, 4, 5].map(
        (it) => ({ left: 6 * line + it, up: 6 * it + line, right: 6 * line + 5 - it })[way],
      );
      const tiles = places.map((it) => cells[it]).filter(Boolean);
      for (let at = 0; at + 1 < tiles.length; at += 1)
        if (tiles[at] === tiles[at + 1]) score += tiles.splice(at, 2, 2 * tiles[at])[0] * 2;
      places.forEach((place, at) => (cells[place] = tiles[at] ?? 0));
    }
    return before !== `${cells}`;
  }
  [drop, drop].forEach((it) => it());
  for (let turn = 0; nodes.length < 5400; turn += 1) {
    const way = ["left", "up", "right", "up"][turn % 4];
    if (slide(way)) [() => add(way, 1), drop].forEach((it) => it());
    assert.ok(turn < 20_000);
  }
  await sees(".status", "Your move");
  const about = { side: 1, level: 3, viewer: 1, isKept: true };
  const kept = {
    format: "plywise-page",
    version: 1,
    id: "a",
    revision: "b",
    time: 1,
    game: "2048",
    rules,
    tags: [],
    about,
    nodes,
    cursor: nodes.length - 1,
  };
  await page.evaluate(
    (text) => (localStorage["plywise.kept.play.a"] = sessionStorage["plywise.kept.play."] = text),
    JSON.stringify(kept),
  );
  await page.reload();
  await sees(".status", `Score ${score.toLocaleString("en")}.`);
  for (const key of ["ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
  await control("hint").click();
  await sees(".status", "Try");
  const [, shown] = /Score ([\d,]+)/.exec(await visitor.find(".status").textContent());
  const { text } = await saved("save");
  const moves = text.slice(text.indexOf("\n\n")).replace("*", "");
  assert.equal(run("moves", "2048", "--rule", rules[0], "--moves", moves).score.toLocaleString("en"), shown);
  assert.match(text, new RegExp(`\\[Score "${shown.replaceAll(",", "")}"\\]`));
  await control("analyse").click();
  await sees(".moves .number", "2699.");
  await sees(".status", `Score ${shown}.`);
  await control("first").click();
  await sees(".status", "Score 0.");
});
