// Preferences, and the saves that were set aside.

import { button, byId, field, html, select, set } from "../dom.js";
import { LANGUAGES, t } from "../lang/language.js";
import { ceilings, changeSettings, PACES, settings, THEMES } from "../store/settings.js";
import { loadText, namesUnder } from "../store/storage.js";
import { Dialog } from "./dialog.js";
import { download } from "./download.js";

const MOVE_TIMES = [100, 300, 1000, 3000, 10_000];
const HASH_SIZES = [16, 32, 64, 128];

export function openSettings() {
  const threads = Array.from({ length: ceilings.threads }, (_, at) => at + 1);
  const language = choice(
    t.settings.language,
    "language",
    ["", ...Object.keys(LANGUAGES)],
    (code) => LANGUAGES[code]?.name ?? t.settings.browserLanguage,
  );
  language
    .querySelectorAll("option")
    .forEach((option, at) => (option.lang = Object.keys(LANGUAGES)[at - 1] ?? t.code));
  // A dialog is written once, in the language in which it opens.
  language.addEventListener("change", () => {
    dialog.close();
    openSettings();
    byId("language").focus();
  });
  set(language.children[1], { id: "language" });
  const fields = [
    language,
    html("p", { class: "note" }, t.settings.translations),
    choice(t.settings.theme, "theme", THEMES, (theme) => t.settings.themes[theme]),
    choice(t.settings.pace, "pace", PACES, (pace) => t.settings.paces[pace]),
    choice(t.settings.moveTime, "moveTime", MOVE_TIMES, (ms) => t.settings.seconds(ms / 1000)),
    threads.length > 1 && choice(t.settings.threads, "threads", threads, String),
    choice(
      t.settings.hash,
      "hash",
      HASH_SIZES.filter((size) => size <= ceilings.hash),
      t.settings.mebibytes,
    ),
  ];
  const aside = namesUnder("aside.").map((name) => {
    return html(
      "div",
      { class: "field" },
      html("code", {}, name),
      button({}, () => download(name, loadText(name) ?? ""), t.page.download),
    );
  });
  const kept =
    aside.length > 0 && html("section", { class: "fields" }, html("h3", {}, t.settings.aside), ...aside);
  const dialog = new Dialog(t.settings.title, html("div", { class: "fields" }, ...fields), kept);
}

/**
 * @template {keyof typeof settings} K
 * @param {string} label
 * @param {K} key
 * @param {readonly (typeof settings)[K][]} values
 * @param {(value: (typeof settings)[K]) => string} name
 */
function choice(label, key, values, name) {
  const choose = (/** @type {string} */ at) => changeSettings({ [key]: values[Number(at)] });
  return field(
    label,
    select(
      values.map((value, at) => [String(at), name(value)]),
      String(values.indexOf(settings[key])),
      choose,
    ),
  );
}
