// Answers the page's requests as a server would, from WebAssembly in Web Workers.

import { t } from "./words.js";

/** @typedef {"trees" | "games"} Name Of a module. The first is small, and knows only typed trees. */

const MOST_IDLE = 2;
/** A worker can be stopped only by ending it, so one that is nearly done gets this many milliseconds. */
const GRACE = 100;

/** @type {Partial<Record<Name, Promise<WebAssembly.Module>>>} */
const modules = {};
/** @type {Record<Name, Worker[]>} */
const idle = { trees: [], games: [] };

const unfetched = () => t("A part of the page could not be fetched. Check the connection, and try again.");
const failure = (/** @type {string} */ error) => JSON.stringify({ error });

/** @param {string} name */
async function file(name) {
  const response = await fetch(name).catch(() => undefined);
  const bytes = response?.ok ? await response.arrayBuffer().catch(() => undefined) : undefined;
  return bytes ?? Promise.reject(new Error(unfetched()));
}

/**
 * Not every host gives the type that compiling a stream would need.
 * @param {Name} name
 */
function moduleOf(name) {
  modules[name] ??= file(`${name}_bg.wasm`).then((bytes) => WebAssembly.compile(bytes));
  modules[name].catch(() => delete modules[name]);
  return modules[name];
}

/**
 * @param {Name} name
 * @param {object} job
 * @param {AbortSignal | null | undefined} signal
 */
function lines(name, job, signal) {
  const worker = idle[name].pop() ?? new Worker("worker.js", { type: "module" });
  return new ReadableStream({
    start(stream) {
      let timer = 0;
      const write = (/** @type {string} */ line) => stream.enqueue(new TextEncoder().encode(`${line}\n`));
      const stop = () => (timer = setTimeout(end, GRACE));
      function end(isSound = false) {
        clearTimeout(timer);
        signal?.removeEventListener("abort", stop);
        worker.onmessage = worker.onerror = null;
        if (isSound && idle[name].length < MOST_IDLE) idle[name].push(worker);
        else worker.terminate();
        stream.close();
      }
      worker.onmessage = ({ data: { line, fault, isLast } }) => {
        write(line ?? failure(fault || unfetched()));
        if (isLast) end(line !== undefined);
      };
      worker.onerror = () => (write(failure(unfetched())), end());
      signal?.addEventListener("abort", stop);
      worker.postMessage(job);
    },
  });
}

/**
 * @param {string} path A route, and its query.
 * @param {RequestInit} options
 */
export async function send(path, { body, signal }) {
  const [route, query = ""] = path.split("?");
  const isTyped = route === "exercise" || route === "sheet" || (route === "explain" && "tree" in JSON.parse(`${body}`));
  const name = isTyped ? "trees" : "games";
  try {
    if (route === "games") return new Response(await file("games.json"));
    const module = await moduleOf(name);
    signal?.throwIfAborted();
    return new Response(lines(name, { name, module, route, query, body }, signal));
  } catch (error) {
    return new Response(failure(error instanceof Error ? error.message : `${error}`));
  }
}
