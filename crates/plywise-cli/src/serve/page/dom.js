// Small helpers over the document.

import { spendPress } from "./presses.js";

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
export function find(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * Finds the controls of a part of the page by name.
 * @param {ParentNode} root
 * @returns {(name: string) => HTMLInputElement}
 */
export const controls = (root) => (name) => find(root, `[name="${name}"]`);

/**
 * Children that are strings stay text.
 * @param {string} tag With `svg:` before it for a shape.
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const space = tag.startsWith("svg:") ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const element = /** @type {HTMLElement} */ (document.createElementNS(space, tag.replace("svg:", "")));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const button = (label, onclick, attributes = {}) =>
  Object.assign(make("button", attributes, label), { onclick });

/**
 * A click's handler that a double click runs once.
 * @param {() => unknown} action
 */
export const once = (action) => () => (spendPress(), action());

/**
 * A table's rows.
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export const tableRows = (headings, rows) =>
  [headings, ...rows].map((cells, index) => make("tr", {}, ...cells.map((it) => make(index ? "td" : "th", {}, it))));

/**
 * Fills a list, and hides its label if there is nothing to choose between.
 * @param {HTMLInputElement} select
 * @param {[string | number, string][]} options Values and their labels.
 * @param {string | number} chosen
 */
export function offer(select, options, chosen) {
  // Filling it anew would close it under the person's finger.
  const listed = [...select.children].map((it) => [it.getAttribute("value"), it.textContent]);
  if (`${listed}` !== `${options}`)
    select.replaceChildren(...options.map(([value, label]) => make("option", { value }, label)));
  if (!Number(select.dataset.waiting)) select.value = `${chosen}`;
  reveal(select, options.length > 1);
}

/**
 * @param {HTMLElement} control
 * @param {boolean} isShown
 */
export function reveal(control, isShown) {
  (control.closest("label") ?? control).hidden = !isShown;
}

/**
 * @param {(name: string) => HTMLInputElement} control
 * @param {Record<string, unknown>} shown Whether each control is, by its name.
 */
export function revealEach(control, shown) {
  for (const [name, isShown] of Object.entries(shown)) reveal(control(name), Boolean(isShown));
}

/**
 * Returns a function that takes the message away, if it is still shown.
 * @param {string} message None takes the last one away.
 * @param {[string, () => unknown]} [remedy] The label of a button, and what it does.
 */
export function notify(message = "", remedy = undefined) {
  const [notice, text] = [find(document, "#notice"), make("span", {}, message)];
  const buttons = remedy ? [button(...remedy)] : [];
  notice.replaceChildren(text, ...buttons);
  notice.hidden = !message;
  return () => void (text.isConnected && notify());
}

/**
 * @param {string} name
 * @param {string | Blob} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} isShortcut Whether Ctrl may be held.
 */
export function isForPage(event, isShortcut = false) {
  const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
  return !(isTyping || event.defaultPrevented || event.altKey || (!isShortcut && (event.ctrlKey || event.metaKey)));
}
