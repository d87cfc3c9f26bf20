// The Play screen: what it keeps, and how it bears haste and failures.

import assert from "node:assert/strict";

import { screensOf } from "./browser.js";
import { SITE, startServer } from "./server.js";

const screen = await screensOf(await startServer());
const answered = ({ find }, plies) =>
  find(".moves span")
    .nth(plies - 1)
    .waitFor();
const played = ({ find }) => find(".moves span").allTextContents();
const board = ({ find }) => find(".cells rect").evaluateAll((cells) => cells.map((it) => it.ariaLabel).join());

async function openGame(visitor, game, status) {
  await visitor.sees(".status", "Your move");
  await visitor.control("game").selectOption(game);
  await visitor.sees(".status", status);
}

/** Reloads the page with what the first release would have left in the browser. */
async function asReleased({ page, sees }, state) {
  await sees(".status", "Your move");
  await page.evaluate((text) => {
    localStorage.clear();
    sessionStorage.clear();
    localStorage.setItem("plywise.play", text);
  }, JSON.stringify(state));
  await page.reload();
}

screen("a game is kept through the Game list and New game", "play", async (visitor) => {
  const { find, control, move, sees } = visitor;
  await move("h2", "e2");
  await answered(visitor, 2);
  const game = await played(visitor);
  await openGame(visitor, "tictactoe", "as X");
  await openGame(visitor, "xiangqi", "as Red");
  assert.deepEqual(await played(visitor), game);
  await control("new").click();
  await find(".moves").waitFor({ state: "hidden" });
  await control("kept").selectOption(
    await control("kept").locator("option", { hasText: "2 moves" }).getAttribute("value"),
  );
  await sees(".moves", game.join(""));
});

screen("an arrow key on the Game list loses no game of 2048", "play", async (visitor) => {
  const { page, find, control, sees } = visitor;
  await openGame(visitor, "2048", "Score");
  for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await control("hint").click();
  await sees(".status", "Try");
  const tiles = await board(visitor);
  await control("game").press("ArrowUp");
  await find(".status").filter({ hasNotText: "Score" }).waitFor();
  await control("game").selectOption("2048");
  await sees(".status", "Score");
  assert.equal(await board(visitor), tiles);
});

screen("a second tab leaves the first tab's game alone", "play", async (first) => {
  await first.move("h2", "e2");
  await answered(first, 2);
  const [game, second] = [await played(first), await first.anotherTab()];
  await second.control("undo").click();
  await second.find(".moves").waitFor({ state: "hidden" });
  await second.move("a3", "a4");
  await answered(second, 2);
  await Promise.all([first.page.reload(), second.page.reload()]);
  await first.sees(".moves", game.join(""));
  await second.sees(".moves", "a3a4");
  assert.equal(await second.control("kept").locator("option").count(), 2);
});

screen(
  "a request that fails or is refused is tried again",
  "play",
  async (visitor) => {
    const { page, move, sees, told } = visitor;
    await sees(".status", "Your move");
    await page.route("**/api/position", (route) => route.abort());
    await page.route("**/api/search", (route) => route.fulfill({ status: 503, body: "{}" }), { times: 1 });
    await move("h2", "e2");
    await told("does not answer");
    await page.unroute("**/api/position");
    await answered(visitor, 2);
    assert.ok(await page.locator("#notice").isHidden());
    await page.route("**/api/search", (route) => route.fulfill({ status: 500, body: '{"error": "it broke"}' }), {
      times: 1,
    });
    await move("a3", "a4");
    await page.getByRole("button", { name: "Try again" }).click();
    await answered(visitor, 4);
  },
  { failsRequests: true, skip: SITE && "a site has no server to fail" },
);

screen("a double click on a column drops one disc", "play", async (visitor) => {
  const { find, control, sees } = visitor;
  await openGame(visitor, "connect4", "as X");
  await control("level").selectOption("1");
  await find('.movable[aria-label="4"]').first().dblclick({ delay: 120 });
  await control("hint").click();
  await sees(".status", "Try");
  assert.equal((await played(visitor)).length, 2);
});

screen("a key that comes before the last slide is shown is played too", "play", async (visitor) => {
  const { page, control, sees, hold } = visitor;
  await asReleased(visitor, { game: "2048", moves: ["2@b2", "4@c3"] });
  await sees(".status", "Score");
  const release = await hold("position");
  await page.keyboard.press("ArrowLeft", { delay: 70 });
  await page.keyboard.press("ArrowRight");
  release();
  await control("hint").click();
  await sees(".status", "Try");
  const slides = (await visitor.sent("position")).map(({ moves }) => moves.filter((it) => !it.includes("@")).length);
  assert.equal(Math.max(...slides), 2);
});

screen("a hint just after one's own move is for one's own side", "play", async (visitor) => {
  const { find, cell, control, move, sees, hold } = visitor;
  await sees(".status", "Your move");
  const release = await hold("search");
  await move("h2", "e2");
  await control("hint").click();
  release();
  await sees(".status", "Try");
  const [, from] = /Try (\w\d)/.exec(await find(".status").textContent());
  assert.match(await cell(from).getAttribute("aria-label"), /Red/);
});

screen("the board and the status fit a short or a narrow window", "play", async ({ page, find, sees }) => {
  for (const [hash, status] of [
    ["play", "Your move"],
    ["analyse", "to move"],
  ]) {
    await page.click(`a[href="#${hash}"]`);
    await sees(".status", status);
    for (const [width, height] of [
      [844, 390],
      [860, 700],
      [390, 844],
      [1280, 720],
    ]) {
      await page.setViewportSize({ width, height });
      for (const part of [".board svg", ".table > .status"]) {
        const box = await find(part).boundingBox();
        assert.ok(
          box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
          `${hash} ${part} at ${width}x${height}`,
        );
      }
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  }
});

screen(
  "rules are chosen, and the game is saved with them, its date, names and level",
  "play",
  async (visitor) => {
    const { find, control, move, sees, saved } = visitor;
    await openGame(visitor, "tictactoe", "as X");
    await control("level").selectOption("1");
    await control("name").fill("Ann Lee");
    await find(".rules summary").click();
    await find('[data-rule="size"]').fill("99x2");
    await control("apply").click();
    await sees(".problem", "99x2");
    await find('[data-rule="size"]').fill("5x5");
    await find('[data-rule="players"]').fill("3");
    await control("apply").click();
    await move("e5");
    await answered(visitor, 3);
    const { name, text } = await saved("save");
    assert.match(name, /^tictactoe-Ann-Lee-plywise-level-1-.*\d{4}-\d\d-\d\d\.pgn$/);
    for (const part of [
      /\[Date "\d{4}\.\d\d\.\d\d"\]/,
      /\[X "Ann Lee"\]/,
      /\[Z "plywise level 1"\]/,
      /players=3/,
      /1\. e5 /,
    ])
      assert.match(text, part);
    await control("analyse").click();
    await sees(".tags", "Ann Lee");
    assert.equal(await find(".cells rect").count(), 25);
  },
  { failsRequests: true },
);

screen(
  "check, a compulsory capture and a winning line are marked",
  "analyse",
  async ({ find, cell, control, move, sees }) => {
    const load = async (game, status, position) => {
      await control("game").selectOption(game);
      await sees(".status", status);
      await control("text").fill(position);
      await control("load").click();
    };
    await load("xiangqi", "Red to move", "3k5/9/9/9/4r4/9/P8/9/9/4K4 w");
    await sees(".status", "Check.");
    assert.equal(await find(".ring").count(), 1);
    await cell("a3").click();
    await sees(".why", "That piece cannot move. The general must get out of check.");
    await load("russian", "White to move", "W:Wc3,g3:Bd4,h8");
    await sees(".status", "A capture is compulsory.");
    assert.deepEqual(await find(".pointing .movable").evaluateAll((cells) => cells.map((it) => it.ariaLabel)), [
      "c3, White man",
    ]);
    await load("tictactoe", "X to move", "xo./xo./...");
    await cell("a3").and(find('[data-owner="1"]')).waitFor();
    await move("a1");
    await sees(".status", "X wins");
    assert.equal(await find(".ring").count(), 3);
  },
);

screen("the adviser shows a slide, and is told where each tile fell", "play", async (visitor) => {
  const { page, find, cell, control, move, sees } = visitor;
  await openGame(visitor, "2048", "Score");
  await control("mode").selectOption("adviser");
  await sees(".status", "Tap where");
  await move("a1");
  await cell("a1").and(find("[data-owner]")).waitFor();
  await find(".symbol").getByText("4").click();
  await move("d4");
  await sees(".advice", /Slide (up|down|left|right)/);
  await control("other").click();
  await sees(".status", "Make the move that you played");
  await page.keyboard.press("ArrowLeft");
  await sees(".advice", "Slide left");
  assert.match(await board(visitor), /^a4, 4,.*,a1, 2,b1,/);
  await move("c2");
  await find(".piece").nth(2).waitFor();
});

screen("the adviser is told the die and the other side's moves", "play", async (visitor) => {
  const { find, control, sees } = visitor;
  await openGame(visitor, "einstein", "The die shows");
  await control("mode").selectOption("adviser");
  await sees(".status", "Pick what chance gave");
  await find(".choices button").getByText("6").click();
  await sees(".advice", /Play [a-e]\d[a-e]\d/);
  await find(".choices button").getByText("1").click();
  await sees(".status", "Make the move that Blue played. The die shows 1.");
});

screen("the games that the first release kept still open", "play", async (visitor) => {
  const { page, find, control, sees, holds } = visitor;
  await asReleased(visitor, {
    game: "checkers",
    side: 2,
    level: 5,
    flipped: false,
    moves: ["11-15", "23-19", "8-11"],
    earlier: [],
  });
  await sees(".status", "Your move, as White");
  await page.reload();
  await sees(".moves", "1.11-1523-192.8-11");
  await holds("level", "5");
  const earlier = [
    { position: "0,0,0,0/0,0,0,0/0,0,0,0/4,4,0,8", score: 1000 },
    { position: "0,0,0,2/0,0,0,0/0,0,0,0/8,8,0,0", score: 1008 },
  ];
  await asReleased(visitor, { game: "2048", side: 1, level: 3, flipped: false, moves: ["left", "2@d1"], earlier });
  for (const score of ["1,024", "1,008"]) {
    await sees(".status", `Score ${score}`);
    await control("undo").click();
  }
  await sees(".status", "Score 1,000");
  await find('[name="undo"]:disabled').waitFor();
});
