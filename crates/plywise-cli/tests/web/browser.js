// Drives the page in Chromium, or with PLYWISE_BROWSER=firefox in Firefox. Each is found in CHROMIUM or FIREFOX, or on the PATH.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

const DESKTOP = { width: 1280, height: 860 };

export const IS_FIREFOX = process.env.PLYWISE_BROWSER === "firefox";

const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

export function startBrowser() {
  // This channel speaks WebDriver BiDi, so it needs no build of Playwright's own.
  if (IS_FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

function gate() {
  let resolve;
  const promise = new Promise((open) => (resolve = open));
  return { promise, resolve };
}

/** Runs in each page. Firefox's driver is told neither of a request's body nor of a download. */
function listen() {
  const { fetch } = globalThis;
  const [create, blobs] = [URL.createObjectURL, new Map()];
  Object.assign(globalThis, { sent: [], downloads: [] });
  globalThis.fetch = (path, options) => (globalThis.sent.push({ path, body: options?.body }), fetch(path, options));
  if (!navigator.userAgent.includes("Firefox")) return;
  URL.createObjectURL = (blob) => [...blobs.set(create(blob), blob).keys()].at(-1);
  HTMLAnchorElement.prototype.click = async function () {
    const bytes = new Uint8Array(await blobs.get(this.href).arrayBuffer());
    globalThis.downloads.push({ name: this.download, base64: bytes.toBase64() });
  };
}

export async function downloadOf(page, action) {
  if (IS_FIREFOX) {
    await action();
    const { name, base64 } = await (await page.waitForFunction(() => globalThis.downloads.shift())).jsonValue();
    return { name, bytes: Buffer.from(base64, "base64") };
  }
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Ways to use one tab. */
function inTab(page) {
  const find = (selector) => page.locator(`main > section:visible :is(${selector})`);
  const cell = (name) => find(`.cells [aria-label="${name}"], .cells [aria-label^="${name},"]`).locator("visible=true");
  const control = (name) => find(`[name="${name}"]`);
  return {
    page,
    find,
    cell,
    control,
    sees: (selector, text) => find(selector).filter({ hasText: text }).first().waitFor(),
    told: (text) => page.locator("#notice").filter({ hasText: text }).waitFor(),
    holds: (name, value) =>
      page.waitForFunction(
        ([name, value]) => document.querySelector(`main > section:not([hidden]) [name="${name}"]`).value === value,
        [name, value],
      ),
    async move(...names) {
      for (const name of names) await cell(name).and(page.locator(".movable")).click();
    },
    async drop(contents) {
      const dataTransfer = await page.evaluateHandle((text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], "game"));
        return transfer;
      }, Buffer.from(contents).toString("base64"));
      await page.dispatchEvent("body", "drop", { dataTransfer });
    },
    /** The download that a button leads to. */
    async saved(button) {
      const { name, bytes } = await downloadOf(page, () => control(button).click());
      return { name, text: `${bytes}` };
    },
    /** The bodies that this page has sent to a route. */
    sent: (route) =>
      page.evaluate(
        (route) => globalThis.sent.filter((it) => it.path === `api/${route}`).map((it) => JSON.parse(it.body)),
        route,
      ),
    /** Keeps the requests of a route from the server, until the function that it returns is called. */
    async hold(route) {
      const { promise, resolve } = gate();
      await page.route(`**/api/${route}`, (request) => promise.then(() => request.continue()).catch(() => {}));
      return resolve;
    },
    async anotherTab() {
      const tab = await page.context().newPage();
      await tab.goto(page.url());
      return inTab(tab);
    },
  };
}

/** A tab in a browser that has kept nothing. `errors` gathers whatever the console complains of. */
export async function newTab(browser, options = {}) {
  const [context, errors] = [await browser.newContext({ viewport: DESKTOP, locale: "en-GB", ...options }), []];
  await context.addInitScript(listen);
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (failure) => errors.push(failure.error().message));
  context.setDefaultTimeout(Number(process.env.PLYWISE_PATIENCE_MS ?? 30_000));
  return { ...inTab(await context.newPage()), errors };
}

/** Makes a tab as good as new, in much less time than a new one takes to open. */
async function wipe({ page, errors }, url) {
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.removeAllListeners("request");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.route(
    `${url}blank`,
    (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
    { times: 1 },
  );
  await page.goto(`${url}blank`);
  await page.evaluate(() => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    indexedDB.deleteDatabase("plywise");
  });
  await page.setViewportSize(DESKTOP);
  errors.length = 0;
}

/** Returns a function that makes a test of a new visitor's steps on a screen of this server's page. */
export async function screensOf(server) {
  const browser = await startBrowser();
  after(() => browser.close().finally(server.stop));
  const usual = await newTab(browser, { reducedMotion: "reduce" });
  return (name, hash, steps, { failsRequests, skip, ...options } = {}) =>
    test(name, { skip }, async () => {
      const visitor = Object.keys(options).length > 0 ? await newTab(browser, options) : usual;
      try {
        await visitor.page.goto(`${server.url}#${hash}`);
        await steps(visitor);
        // On a loaded machine the server may be busy, and the page then asks again.
        const expected = failsRequests ? /^Failed to load resource/ : /^Failed to load resource.* 503 /;
        assert.deepEqual(
          visitor.errors.filter((it) => !expected.test(it)),
          [],
        );
      } finally {
        await (visitor === usual ? wipe(usual, server.url) : visitor.page.context().close());
      }
    });
}
