// The program of `examples/own_games`, on the command line and in the page.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { screensOf } from "./browser.js";
import { PROGRAM, startProgram } from "./server.js";

const OWN = join(dirname(PROGRAM), "examples", "own_games");
const screen = await screensOf(await startProgram(OWN));

function run(args, input = "") {
  const { status, stdout, stderr } = spawnSync(OWN, args, { input, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout;
}

test("the commands take a game with rules alone", () => {
  assert.equal(JSON.parse(run(["perft", "nim", "--depth", "2", "--json"])).nodes, 9);
  assert.equal(JSON.parse(run(["explain", "nim", "--depth", "2", "--json"])).leaves_total, 9);
  assert.match(run(["play", "nim", "--level", "6"], "Take_2\n"), /Second plays Take_/);
  const outside = `--command "'${OWN}' engine pig"`;
  const result = JSON.parse(
    run(["match", "pig", "--second", outside, "--nodes", "300", "--games", "2", "--json"]).trim().split("\n").at(-1),
  );
  assert.deepEqual([result.games, result.forfeits], [2, [0, 0]]);
});

screen("with no picture, a game is text and its moves are buttons", "play", async ({ find, sees }) => {
  await sees(".board", "sticks: 10");
  await find(".choices button").getByText("Take_2").click();
  await find(".moves span").nth(1).waitFor();
  await sees(".status", "Your move, as First");
  await sees(".board", /sticks: [567]/);
});

screen("three players take turns with a die, and one plays alone", "play", async ({ find, control, sees }) => {
  await control("game").selectOption("pig");
  await control("level").selectOption("1");
  await find(".choices button").getByText("Roll").click();
  await sees(".moves", "Roll");
  await control("game").selectOption("stairs");
  for (const stair of [0, 2, 4]) {
    await sees(".board", `Stairs(${stair})`);
    await find(".choices button").getByText("2").press("Enter");
  }
  await sees(".status", /Game over.*Score 19/);
});

screen("a grid is clicked, analysed and opened as a tree", "analyse", async ({ find, control, move, sees }) => {
  await control("game").selectOption("pawns");
  await move("c1", "d2");
  await sees(".status", "Black to move");
  await sees(".lines button", /[a-e]5[a-e]4/);
  assert.equal(await find(".choices button").count(), 0);
  await control("tree").click();
  await find('[data-go="last"]').click();
  await sees(".now", /Best line: [a-e]5[a-e]4/);
});

screen("a game that another program kept at this address is left alone", "play", async ({ page, sees }) => {
  const kept = '{"game":"chess","moves":["e4"]}';
  await sees(".status", "Your move");
  await page.evaluate((text) => localStorage.setItem("plywise.play", text), kept);
  await page.reload();
  await sees(".board", "sticks: 10");
  assert.equal(await page.evaluate(() => localStorage.getItem("plywise.play")), kept);
});
