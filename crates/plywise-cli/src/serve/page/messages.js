// Puts what the program says into the page's language: errors, the steps of a search, and card tables.
//
// A message's code is its English, with `{name}` for each value, as Rust's own format string has it. Text is taken
// a sentence and a clause at a time, and values are messages in their turn. What has no entry stays as it is.

import { MESSAGES } from "./chinese.js";
import { isChinese } from "./words.js";

/** @typedef {{pattern: RegExp, chinese: string, weight: number, hasWords: boolean}} Entry */

const VALUE = /\{(\w+)\}/g;
/** Users' text is quoted, and stands aside as characters of private use. */
const [QUOTED, STAND_IN, FIRST_STAND_IN] = [/"(?:[^"\\\n]|\\.)*"/g, /[\uf000-\uf8ff]/g, 0xf000];

/** @type {WeakMap<object, Entry[]>} */
const compiled = new WeakMap();

/**
 * Those with the most words first.
 * @param {Record<string, string>} catalogue
 */
function entriesOf(catalogue) {
  const entry = (/** @type {[string, string]} */ [english, chinese]) => {
    const parts = english.replace(/\.$/, "").split(VALUE);
    const value = (/** @type {number} */ index) => {
      const isLast = index === parts.length - 2 && !parts[index + 1];
      // Only what follows a comma or a colon to the end may hold more clauses.
      if (isLast && /[,:] /.test(parts[index - 1])) return ".+?";
      return index === 1 && !parts[0] ? "(?:(?![:,] ).)+?" : "(?:(?!: |, [a-z]).)+?";
    };
    const source = parts.map((it, index) =>
      index % 2 ? `(?<${it}>${value(index)})` : it.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"),
    );
    const words = english.replace(VALUE, "");
    const [weight, hasWords] = [words.length, /[A-Za-z]/.test(words)];
    return { pattern: new RegExp(`^${source.join("")}$`), chinese: chinese.replace(/。$/, ""), weight, hasWords };
  };
  if (!compiled.has(catalogue)) compiled.set(catalogue, Object.entries(catalogue).map(entry));
  return compiled.get(catalogue) ?? [];
}

/**
 * @param {string} text
 * @param {Entry[]} entries
 * @returns {string}
 */
function phrase(text, entries) {
  if (!/[A-Za-z]{2}/.test(text)) return text;
  for (const { pattern, chinese, hasWords } of entries) {
    const found = pattern.exec(text);
    if (!found) continue;
    const values = new Map(Object.entries(found.groups ?? {}).map(([name, value]) => [name, phrase(value, entries)]));
    // An entry of punctuation alone counts only if it leads to words.
    const isIdle = !hasWords && [...values].every(([name, value]) => value === found.groups?.[name]);
    return isIdle ? text : chinese.replace(VALUE, (_, name) => values.get(name) ?? "");
  }
  return text;
}

/**
 * @param {string} line
 * @param {Entry[]} entries
 */
function sentences(line, entries) {
  const sentence = (/** @type {string} */ text) => {
    const clauses = text.replace(/\.$/, "").split("; ");
    const said = clauses.map((it) => phrase(it, entries));
    return `${said}` === `${clauses}` ? `${text} ` : said.join("；") + (text.endsWith(".") ? "。" : "");
  };
  const words = line.trim();
  const said = words.split(/(?<=[^.]\.) /).map(sentence);
  return line.replace(words, () => said.join("").trimEnd());
}

/**
 * @param {string} text
 * @param {Record<string, string>} own A game's own words.
 */
export function localise(text, own = {}) {
  if (!isChinese() || !/[A-Za-z]{2}/.test(text)) return text;
  const entries = [...entriesOf(own), ...entriesOf(MESSAGES)].sort((one, other) => other.weight - one.weight);
  /** @type {string[]} */
  const quotes = [];
  const aside = (/** @type {string} */ quote) => String.fromCharCode(FIRST_STAND_IN + quotes.push(quote) - 1);
  const lines = text.replace(new RegExp(`${QUOTED.source}|${STAND_IN.source}`, "g"), aside).split("\n");
  const said = lines.map((line) => sentences(line, entries)).join("\n");
  return said.replace(STAND_IN, (it) => quotes[it.charCodeAt(0) - FIRST_STAND_IN]);
}

/**
 * Translates markup that the program wrote.
 * @param {Element} root
 * @param {string[]} attributes Those that hold words.
 */
export function tellWithin(root, attributes) {
  if (!isChinese()) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement?.matches("script, style")) continue;
    for (const part of node instanceof Element ? attributes.map((it) => node.getAttributeNode(it)) : [node])
      if (part?.nodeValue) part.nodeValue = localise(part.nodeValue);
  }
}
