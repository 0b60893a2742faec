// Preferences, shared by every game on this device.

import { isCount, load, save } from "./storage.js";

export const THEMES = /** @type {const} */ (["system", "light", "dark"]);
export const PACES = /** @type {const} */ (["slow", "normal", "fast", "instant"]);

const DEFAULTS = {
  /** @type {(typeof THEMES)[number]} */
  theme: "system",
  /** @type {(typeof PACES)[number]} */
  pace: "normal",
  /** The most that an engine thinks about a move, in ms. */
  moveTime: 1000,
  threads: 1,
  /** In MiB. */
  hash: 16,
};

/** @param {any} value @returns {value is typeof DEFAULTS} */
function isSound(value) {
  const numbers = [value.moveTime, value.threads, value.hash];
  return (
    THEMES.includes(value.theme) && PACES.includes(value.pace) && numbers.every((n) => isCount(n) && n > 0)
  );
}

export const settings = load("settings", "list of settings", isSound) ?? DEFAULTS;
document.documentElement.dataset.theme = settings.theme;

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  save("settings", Object.assign(settings, changes));
  document.documentElement.dataset.theme = settings.theme;
}
