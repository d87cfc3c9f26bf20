// The program is looked for beside plywise's own.

import assert from "node:assert/strict";
import { dirname, resolve } from "node:path";
import { test } from "node:test";

import { newTab, startBrowser } from "../../../crates/plywise-cli/tests/web/browser.js";
import { PROGRAM, startProgram } from "../../../crates/plywise-cli/tests/web/server.js";

test("pieces have pictures, and a king castles by two clicks", async (context) => {
  const [browser, server] = [await startBrowser(), await startProgram(resolve(dirname(PROGRAM), "chess"))];
  context.after(() => browser.close().finally(server.stop));
  const { page, find, move, sees, errors } = await newTab(browser);
  await page.goto(`${server.url}#analyse`);
  await move(..."e2 e4 e7 e5 g1 f3 b8 c6 f1 c4 f8 c5 e1 g1".split(" "));
  await sees(".moves", /e4.*Bc5.*O-O/s);
  assert.equal(await find(".board .piece image").count(), 32);
  assert.deepEqual(errors, []);
});
