// The language in use. Nothing that is stored or sent depends on it.

import { en } from "./en.js";
import { fr } from "./fr.js";
import { ko } from "./ko.js";

/** @type {Record<string, typeof en>} */
export const LANGUAGES = { en, fr, ko };

/** All of the page's text. Read it when drawing, since Settings can change it. */
export let t = en;

/** Tells of a `change` of language. */
export const languageEvents = new EventTarget();

/** @param {string} tag Such as `fr-SN`. */
const languageOf = (tag) => tag.toLowerCase().split("-")[0];

/** @param {string} choice A key of `LANGUAGES`. Anything else follows the browser. */
export function setLanguage(choice) {
  const wanted = [choice, ...navigator.languages.map(languageOf)];
  const chosen = LANGUAGES[wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? en.code];
  if (chosen === t) return;
  t = chosen;
  languageEvents.dispatchEvent(new Event("change"));
}

/** Calls `apply` now, and after each change of language. @param {() => void} apply */
export function followLanguage(apply) {
  apply();
  languageEvents.addEventListener("change", apply);
}

/** Writes dates in the language in use, as the browser's region does. */
export function dateFormat() {
  const locale = navigator.languages.find((tag) => languageOf(tag) === t.code) ?? t.code;
  return new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
}
