// The program is looked for beside plywise's own.

import assert from "node:assert/strict";
import { dirname, resolve } from "node:path";
import { test } from "node:test";

import { newTab, startBrowser } from "../../../crates/plywise-cli/tests/web/browser.js";
import { PROGRAM, startProgram } from "../../../crates/plywise-cli/tests/web/server.js";

test("a hand is played to its end on the page", async (context) => {
  const [browser, server] = [await startBrowser(), await startProgram(resolve(dirname(PROGRAM), "hearts"))];
  context.after(() => browser.close().finally(server.stop));
  const { page, find, sees, errors } = await newTab(browser);
  await page.goto(`${server.url}#cards?game=hearts&level=3&seed=1`);
  for (let held = 13; held > 0; held -= 1) {
    await sees(".status", "Your turn");
    await page.waitForFunction(
      (count) =>
        document
          .querySelector(".felt")
          .textContent.split("In hand:")[1]
          .match(/[2-9TJQKA]/g).length === count,
      held,
    );
    await find(".choices button").first().press("Enter");
  }
  await sees(".status", "You get");
  assert.deepEqual(errors, []);
});
