// Games with hidden information: the Cards screen, and what the server tells it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { screensOf } from "./browser.js";
import { SITE, startServer } from "./server.js";

const server = await startServer();
const screen = await screensOf(server);
const post = async (route, body) =>
  (await fetch(`${server.url}api/${route}`, { method: "POST", body: JSON.stringify(body) })).json();
const SERVED = { skip: SITE && "a site has no server to ask" };
const KUHN = { game: "poker", rules: ["deck=kuhn"], level: 6 };

test("an answer is the same whatever the other holds, until the showdown", SERVED, async () => {
  const [answers, others] = [new Set(), new Set()];
  for (let seed = 0; seed < 24; seed += 1) {
    const first = await post("hand", { ...KUHN, seed, hint: true });
    if (!first.view.includes("[J]")) continue;
    answers.add(JSON.stringify({ ...first, hint: first.hint.strategy }));
    let last = await post("hand", { ...KUHN, seed, past: first.past, move: "check" });
    if (!last.result) last = await post("hand", { ...KUHN, seed, past: last.past, move: "call" });
    others.add(last.view.match(/[QK]/)[0]);
  }
  assert.deepEqual([answers.size, others.size], [1, 2]);
});

test("no other route takes such a game, and a bad hand is refused", SERVED, async () => {
  for (const route of ["position", "search", "explain"])
    assert.match((await post(route, { game: "poker", seed: 1, depth: 1 })).error, /hidden information/);
  for (const [change, cause] of [
    [{ past: [7] }, /another game, seed or side/],
    [{ side: 2, move: "nonsense" }, /^it is not this side's turn$/],
    [{ side: 3 }, /side must be from 1 to 2/],
    [{ game: "connect4" }, /hides nothing/],
  ])
    assert.match((await post("hand", { ...KUHN, seed: 1, ...change })).error, cause);
});

screen(
  "a hand of poker has a hint, survives a reload and is paid",
  "cards?game=poker&rules=deck%3Dkuhn&level=6",
  async ({ page, find, control, sees }) => {
    await control("hint").click();
    await sees(".why", "The strategy here is");
    const felt = await find(".felt").textContent();
    await page.reload();
    await sees(".status", "Your turn, as First.");
    assert.deepEqual([await find(".felt").textContent(), await find(".unseen").count()], [felt, 1]);
    await find(".choices button").filter({ hasText: "bet" }).click();
    await sees(".status", "You get");
    await control("new").press("Enter");
    await find(".choices button").filter({ hasText: "bet" }).click();
    await sees(".help", "After 2 games");
  },
);

screen(
  "liar's dice lifts the cups only at the call",
  "cards",
  async ({ find, control, sees }) => {
    await sees(".status", "Your turn");
    await control("game").selectOption("liars-dice");
    await sees(".felt", "Sixes are wild");
    await find(".rules summary").click();
    await find("[data-rule=dice]").fill("9");
    await control("apply").click();
    await sees(".problem", "dice");
    await find("[data-rule=dice]").fill("3");
    await control("apply").click();
    await find(".unseen").nth(2).waitFor();
    await find(".choices button").filter({ hasText: "6x6" }).click();
    await sees(".status", "Second wins: the bid was false. You get -1.");
    assert.deepEqual([await find(".unseen").count(), await find(".felt b").count()], [0, 6]);
  },
  { failsRequests: true },
);

const KUHN_TABLE = "cards?game=poker&rules=deck%3Dkuhn&level=6";

screen(
  "a double click makes one move",
  "cards?game=liars-dice&rules=dice%3D5&level=1",
  async ({ find, sees, sent }) => {
    await sees(".status", "Your turn");
    await find(".choices button").first().dblclick({ delay: 150 });
    await sees(".felt", /Second (bids|says)/);
    assert.deepEqual(
      (await sent("hand")).flatMap((it) => it.move ?? []),
      ["1x1"],
    );
  },
);

screen("a hand that is left counts as given up, and the total is kept", KUHN_TABLE, async ({ page, control, sees }) => {
  await sees(".status", "Your turn");
  await control("new").click();
  await sees(".why", "given up: -1.");
  await control("game").selectOption("liars-dice");
  await sees(".felt", "Sixes are wild");
  await control("new").focus();
  await page.keyboard.press("Enter");
  await sees(".help", "After 1 game you have -1.");
  await page.click('header [href="#learn"]');
  await page.reload();
  await page.click('header [href="#cards"]');
  await control("game").selectOption("poker");
  await sees(".felt", "in the pot");
  await sees(".help", "After 1 game you have -1.");
});

screen("a new game with the same rules deals again", KUHN_TABLE, async ({ find, control, sees }) => {
  await find(".choices button").filter({ hasText: "bet" }).click();
  await sees(".status", "You get");
  await find(".rules summary").click();
  await control("apply").press("Enter");
  await sees(".status", "Your turn");
  await sees(".help", "After 1 game");
  await control("apply").press("Enter");
  await sees(".why", "given up: -1.");
  await sees(".help", "After 2 games");
});

screen("stored totals open", "learn", async ({ page, sees }) => {
  const stored = readFileSync(new URL("../stored/v3/cards.json", import.meta.url), "utf8");
  await page.evaluate((text) => localStorage.setItem("plywise-cards", text), stored);
  await page.click('header [href="#cards"]');
  await sees(".help", "After 12 games you have -3.");
});

screen(
  "liar stands apart, and one's own row is marked",
  "cards?game=liars-dice&rules=dice%3D5&side=2&seed=1",
  async ({ find, sees }) => {
    await sees(".own", /^Second.*you/);
    assert.equal(await find(".own .unseen").count(), 0);
    assert.equal(await find(".choices button").first().textContent(), "liar");
    assert.deepEqual(await find(".apart button").allTextContents(), ["liar"]);
  },
);
