// Small pieces of wording and parsing.

import { t } from "./lang/language.js";

/** @param {string} text */
export const words = (text) => text.split(/\s+/).filter(Boolean);

/** @param {number} share From 0 to 1. */
export const percent = (share) => t.formats.percent(share);

/** Shares of a whole, in per cents that add up: the largest remainders are rounded up. @param {number[]} shares */
export function percents(shares) {
  const whole = shares.map((share) => Math.floor(share * 100));
  const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
  const remainder = (/** @type {number} */ at) => shares[at] * 100 - whole[at];
  const order = [...shares.keys()].sort((a, b) => remainder(b) - remainder(a));
  const raised = order.slice(0, Math.round(sum(shares) * 100) - sum(whole));
  return whole.map((figure, at) => percent((figure + Number(raised.includes(at))) / 100));
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Whole sentences, one after another. @param {(string | false | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** A table's entry for a word that came from a file or a link. @template T @param {Record<string, T>} table @param {string} word */
export const lookUp = (table, word) => (Object.hasOwn(table, word) ? table[word] : undefined);

/** The page's own errors are in its language, and the browser's are not. @param {unknown} error */
export function messageOf(error) {
  const isOwn = error instanceof Error && error.name === Error.name;
  return isOwn ? error.message : t.causes.foreign(error instanceof Error ? error.message : String(error));
}

/** What the engine or the server has said, in the page's language. @param {string} text */
export const fromEngine = (text) => translate(text.trim()) ?? t.causes.foreign(text);

/** @param {string} text @returns {string | undefined} */
function translate(text) {
  for (const [sentence, say] of Object.entries(t.fromEngine)) {
    const pattern = sentence.replace(/[.()]/g, "\\$&").replace(/\{\w*\}/g, "(.*?)");
    const parts = new RegExp(`^${pattern}$`).exec(text)?.slice(1);
    if (!parts) continue;
    if (!sentence.endsWith("{cause}")) return say(...parts);
    const cause = translate(parts[parts.length - 1]);
    if (cause) return say(...parts.with(-1, cause));
  }
  return undefined;
}
