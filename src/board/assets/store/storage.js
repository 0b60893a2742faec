// Versioned values in the browser's local storage. What cannot be read is set aside, never erased, and what
// cannot be written waits in memory until there is room.

import { t } from "../lang/language.js";
import { messageOf } from "../text.js";

export const PREFIX = "yote-board.";

/**
 * A kind of stored value. `what` is a key of the languages' `saves.unreadable`.
 * @template T
 * @typedef {{ what: string, version: number, isSound: (value: any) => value is T }} Format
 */

/**
 * @typedef {object} Write
 * @property {string} text
 * @property {string[]} replaces The stored values that go once this one is written.
 * @property {boolean} isCopy Whether it was made from one of those, so that a reload would make it again.
 */

/** Tells of a `change` in what is unsaved, and of a value set `aside`, with `{ name, what, why, text }` as `detail`. */
export const storageEvents = new EventTarget();

/** What the browser would not store. It lasts as long as the page, and can be exported. @type {Map<string, Write>} */
const unsaved = new Map();
/** What those replace. It is still stored, but no longer read. @type {Set<string>} */
const replaced = new Set();
let hasAskedToLast = false;

// Another tab may have made room.
addEventListener("storage", saveUnsaved);

/** The names of the values that start with `prefix`, unsaved ones too. @param {string} prefix */
export function namesUnder(prefix) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const names = new Set([...stored.filter((name) => !replaced.has(name)), ...unsaved.keys()]);
  return [...names].filter((name) => name.startsWith(prefix));
}

/** @param {string} name */
export function loadText(name) {
  return unsaved.get(name)?.text ?? (replaced.has(name) ? null : storedText(name));
}

/** The names of the values that a reload would lose. */
export const unsavedNames = () => [...unsaved.keys()].filter((name) => !isLasting(name));

/** Whether some value is still stored only in the form that it was made from. */
export const hasCopies = () => replaced.size > 0;

/** Whether a value will still be there after a reload. @param {string} name */
export const isLasting = (name) => unsaved.get(name)?.isCopy ?? true;

/** @template T @param {Format<T>} format @param {any} value @returns {value is T} */
export const isOfFormat = ({ version, isSound }, value) => value?.version === version && isSound(value);

/** @template T @param {string} name @param {Format<T>} format @returns {T | null} */
export function load(name, format) {
  const text = loadText(name);
  if (text === null) return null;
  try {
    const value = JSON.parse(text);
    if (value?.version > format.version) throw new Error(t.causes.newer);
    if (!isOfFormat(format, value)) throw new Error(t.causes.damaged);
    return value;
  } catch (error) {
    setAside(name, format.what, error instanceof SyntaxError ? t.causes.damaged : messageOf(error));
    return null;
  }
}

/**
 * @template T
 * @param {string} name
 * @param {Format<T>} format
 * @param {T} value
 * @param {string} [old] A value that this one replaces. It stays stored until this one is.
 */
export function save(name, { version }, value, old) {
  saveText(name, JSON.stringify({ ...value, version }), old);
}

/** @param {string} name */
export function remove(name) {
  for (const gone of withdraw(name)) attempt(() => localStorage.removeItem(PREFIX + gone));
  saveUnsaved();
}

/** Browsers may clear the storage of a site that has not asked for it to be kept. */
export function askToLast() {
  if (!hasAskedToLast) navigator.storage?.persist().catch(() => {});
  hasAskedToLast = true;
}

/** @param {string} name @param {string} what @param {string} why */
export function setAside(name, what, why) {
  const text = loadText(name) ?? "";
  saveText(`aside.${name}.${Date.now()}`, text, name);
  storageEvents.dispatchEvent(new CustomEvent("aside", { detail: { name, what, why, text } }));
}

/** Storage may be full or switched off, and play goes on without it. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {unknown} value */
export const isText = (value) => typeof value === "string";

/** @param {unknown} value */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @param {unknown} list @param {(item: any) => boolean} isItem */
export const isList = (list, isItem) => Array.isArray(list) && list.every(isItem);

/** @param {string} name */
const storedText = (name) => attempt(() => localStorage.getItem(PREFIX + name)) ?? null;

/** @param {string} name @param {string} text @param {string} [old] */
function saveText(name, text, old) {
  const isCopy = old !== undefined && isLasting(old);
  const replaces = [...(unsaved.get(name)?.replaces ?? []), ...(old ? withdraw(old) : [])];
  const pending = { text, replaces, isCopy };
  unsaved.set(name, pending);
  for (const gone of replaces) replaced.add(gone);
  replaced.delete(name);
  if (write(name, pending)) saveUnsaved();
  else storageEvents.dispatchEvent(new Event("change"));
}

/** Stops a value from waiting, and gives every name under which it may be stored. @param {string} name */
function withdraw(name) {
  const names = [name, ...(unsaved.get(name)?.replaces ?? [])];
  unsaved.delete(name);
  for (const gone of names) replaced.delete(gone);
  return names;
}

function saveUnsaved() {
  // Copies go last and stop at the first that does not fit: they may be thousands, and nothing depends on them.
  const waiting = [...unsaved];
  for (const [name, pending] of waiting) if (!pending.isCopy) write(name, pending);
  if (unsavedNames().length === 0)
    waiting.every(([name, pending]) => !pending.isCopy || write(name, pending));
  storageEvents.dispatchEvent(new Event("change"));
}

/** @param {string} name @param {Write} pending */
function write(name, { text, replaces }) {
  const put = (/** @type {string} */ key, /** @type {string} */ value) =>
    attempt(() => (localStorage.setItem(PREFIX + key, value), true)) ?? false;
  const olds = replaces.map((old) => /** @type {const} */ ([old, storedText(old)]));
  const fitsBeside = put(name, text);
  for (const old of replaces) attempt(() => localStorage.removeItem(PREFIX + old));
  const fits = fitsBeside || (olds.length > 0 && put(name, text));
  if (fits) withdraw(name);
  else for (const [old, oldText] of olds) if (oldText !== null) put(old, oldText);
  return fits;
}
