import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Opponent } from "../pkg/plywise_wasm_example.js";

test("a time limit ends the search, with a move however short it is", () => {
  const opponent = new Opponent();
  const [none, some] = [0, 2000].map((milliseconds) => opponent.search(milliseconds));
  assert.ok(some.nodes > none.nodes && some.depth > 1);
  opponent.play(none.move);
});

test("a node limit gives the same search as the native program", () => {
  const program = process.env.PLYWISE ?? "target/debug/plywise";
  const native = JSON.parse(execFileSync(program, ["best", "xiangqi", "--nodes", "20000", "--json"]));
  const { move, value, depth } = new Opponent().search(600_000, 20_000);
  assert.deepEqual([move, Number(value), depth], [native.move, native.value, native.depth]);
});

test("bad input throws, with the reason", () => {
  assert.throws(() => new Opponent().play("a0a9"), /a0a9/);
});
