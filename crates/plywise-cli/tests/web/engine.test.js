// Another engine behind the page: Fairy-Stockfish, and a stand-in that dies or hangs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { screensOf } from "./browser.js";
import { PROGRAM, startServer } from "./server.js";

const folder = mkdtempSync(join(tmpdir(), "plywise-"));
const [script, fate] = ["engine.cjs", "fate"].map((it) => join(folder, it));
// It takes the first free cell, finds every position level by `wdl`, and meets any fate once.
writeFileSync(
  script,
  `const fs = require("fs");
let position = "";
require("readline").createInterface(process.stdin).on("line", (line) => {
  if (line === "uci") console.log("id name Stand[in]\\nuciok");
  if (line === "isready") console.log("readyok");
  if (line === "quit") process.exit();
  if (line.startsWith("position")) position = line;
  if (!line.startsWith("go")) return;
  const fate = fs.existsSync(process.argv[2]) && fs.readFileSync(process.argv[2], "utf8");
  if (fate) fs.rmSync(process.argv[2]);
  if (fate === "die") process.exit(1);
  const move = "a1 a2 a3 b1 b2 b3 c1 c2 c3".split(" ").find((it) => !position.includes(it));
  if (!fate) console.log("info depth 1 score cp 900 wdl 100 800 100 pv " + move + "\\nbestmove " + move);
});`,
);
const STAND_IN = `node '${script}' '${fate}'`;
const server = await startServer("--engine", "xiangqi=fairy-stockfish", "--engine", `tictactoe=${STAND_IN}`);
const screen = await screensOf(server);
const post = async (route, body) =>
  (await (await fetch(`${server.url}api/${route}`, { method: "POST", body: JSON.stringify(body) })).text())
    .trim()
    .split("\n")
    .map(JSON.parse)
    .at(-1);
/** Red leaves a chariot to be taken. */
const GAME = "1. h2e2 h9g7 2. i0i1 i9h9 3. i1h1 h7i7 4. a3a4 h9h1 0-1";

function analysed(record, ...options) {
  const path = join(folder, "game.pgn");
  writeFileSync(path, record);
  return JSON.parse(execFileSync(PROGRAM, ["analyse", path, "--jobs", "1", "--json", ...options]));
}

test("the program's analysis is the engine's, with its chances, after a death too", () => {
  const { judge, analysis } = analysed(GAME, "--engine", "fairy-stockfish", "--option", "Hash=4", "--depth", "7");
  assert.match(judge, /^Fairy-Stockfish/);
  assert.ok(analysis[6].verdict && analysis[6].best.startsWith("h1"));
  writeFileSync(fate, "die");
  const level = analysed('[Game "tictactoe"]\n1. c3 c2 *', "--engine", STAND_IN);
  assert.deepEqual([level.judge, level.analysis.map((it) => it.chances)], ["Standin", [0.5, 0.5]]);
});

test("the value of the only move is that of the position after it", async () => {
  const { move, value } = await post("search", { game: "tictactoe", position: "xox/xoo/ox.", engine: true });
  assert.deepEqual([move, value], ["c1", 0]);
});

test("a hung engine is reported and started again, and no request names a command", async () => {
  const search = { game: "tictactoe", engine: true, time_ms: 1 };
  writeFileSync(fate, "hang");
  assert.match((await post("search", search)).error, /Standin failed: it did not say bestmove within 5.0 s/);
  assert.equal((await post("search", search)).move, "a1");
  assert.match((await post("search", { ...search, engine: "true" })).error, /bad request/);
  assert.match((await post("search", { ...search, game: "connect4" })).error, /no engine for connect4/);
});

screen(
  "the engine gives lines, finds mistakes and sets puzzles",
  "analyse",
  async ({ find, control, drop, move, sees, saved }) => {
    await sees(".lines small", /^Fairy-Stockfish.* · Depth/);
    await find(".lines div").nth(2).waitFor();
    await drop(GAME);
    await sees('[name="review"]', "Analyse again");
    await sees(".judges", "Judged by Fairy-Stockfish");
    assert.match((await saved("report")).text, /Judged by Fairy-Stockfish/);
    await control("practise").first().click();
    await move("a3", "a4");
    await sees(".feedback", /too much away|move of the game|good enough/);
    await control("leave").click();
    await control("judge").selectOption("own");
    await sees(".lines small", /^Depth/);
  },
);

screen(
  "the engine plays, also after it has died, and the record names it",
  "play",
  async ({ find, control, move, sees, saved }) => {
    await control("game").selectOption("tictactoe");
    await sees(".status", "as X");
    await control("level").selectOption({ label: "Standin" });
    writeFileSync(fate, "die");
    await move("b2");
    await sees(".failure", "the engine Standin failed: it ended before it said bestmove");
    await find(".failure button").click();
    await sees(".moves", "1.b2a1");
    assert.match((await saved("save")).text, /\[O "Standin"\]/);
  },
  { failsRequests: true },
);
