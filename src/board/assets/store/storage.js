// Versioned values in the browser's local storage. What cannot be read is set aside, never erased.

import { messageOf } from "../text.js";
import { toast } from "../ui/toast.js";

const PREFIX = "yote-board.";
const VERSION = 1;

let hasWarned = false;

/** The names of the stored values that start with `prefix`. @param {string} prefix */
export function namesUnder(prefix) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + prefix)).map((key) => key.slice(PREFIX.length));
}

/** @param {string} name */
export const loadText = (name) => attempt(() => localStorage.getItem(PREFIX + name)) ?? null;

/**
 * @template T
 * @param {string} name
 * @param {string} what Its name in a message.
 * @param {(value: any) => value is T} isSound
 * @returns {T | null}
 */
export function load(name, what, isSound) {
  const text = loadText(name);
  if (text === null) return null;
  try {
    const value = JSON.parse(text);
    if (value?.version > VERSION) throw new Error("it comes from a newer version");
    if (value?.version !== VERSION || !isSound(value)) throw new Error("it is damaged");
    return value;
  } catch (error) {
    setAside(name, what, error instanceof SyntaxError ? "it is damaged" : messageOf(error));
    return null;
  }
}

/** @param {string} name @param {object} value */
export function save(name, value) {
  attempt(() => localStorage.setItem(PREFIX + name, JSON.stringify({ ...value, version: VERSION })));
}

/** @param {string} name @param {string} what @param {string} why */
export function setAside(name, what, why) {
  const text = loadText(name) ?? "";
  attempt(() => {
    localStorage.setItem(`${PREFIX}aside.${name}.${Date.now()}`, text);
    localStorage.removeItem(PREFIX + name);
  });
  const action = { label: "Download", run: () => download(name, text) };
  toast(`The ${what} could not be read (${why}). It was set aside, and is kept under Settings.`, {
    action,
    stays: true,
  });
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${PREFIX}${name}.json` }).click();
  URL.revokeObjectURL(href);
}

/** Storage may be full or switched off, and play goes on without it. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    if (!hasWarned)
      toast("This browser's storage is full or switched off, so nothing is being saved.", { stays: true });
    hasWarned = true;
    return undefined;
  }
}

/** @param {unknown} value */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
