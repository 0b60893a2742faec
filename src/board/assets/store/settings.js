// Preferences, shared by every game on this device.

import { setLanguage } from "../lang/language.js";
import { isCount, isOfFormat, load, loadText, PREFIX, save } from "./storage.js";

export const THEMES = /** @type {const} */ (["system", "light", "dark"]);
export const PACES = /** @type {const} */ (["slow", "normal", "fast", "instant"]);

const DEFAULTS = {
  /** Empty, or missing, to follow the browser. */
  language: "",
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

const SETTINGS = { what: "settings", version: 1, isSound };

export const settings = { ...DEFAULTS };
/** The most that the engines at hand allow. */
export const ceilings = { threads: 1, hash: DEFAULTS.hash };

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

/** Takes up what any tab has stored. */
function refresh() {
  Object.assign(settings, load("settings", SETTINGS));
  setLanguage(settings.language);
  const systemTheme = darkSystem.matches ? "dark" : "light";
  document.documentElement.dataset.theme = settings.theme === "system" ? systemTheme : settings.theme;
}

export function loadSettings() {
  refresh();
  darkSystem.addEventListener("change", refresh);
  addEventListener("languagechange", refresh);
  addEventListener("storage", ({ key }) => key === `${PREFIX}settings` && refresh());
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  refresh();
  save("settings", SETTINGS, { ...settings, ...changes });
  refresh();
}

/** Takes settings from another browser, unless some were chosen here. @param {unknown} others */
export function adoptSettings(others) {
  if (isOfFormat(SETTINGS, others) && loadText("settings") === null) changeSettings(others);
}
