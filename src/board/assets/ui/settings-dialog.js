// Preferences, and the saves that were set aside.

import { button, field, html, select } from "../dom.js";
import { ceilings, changeSettings, PACES, settings, THEMES } from "../store/settings.js";
import { loadText, namesUnder } from "../store/storage.js";
import { capitalised } from "../text.js";
import { Dialog } from "./dialog.js";
import { download } from "./download.js";

const MOVE_TIMES = [100, 300, 1000, 3000, 10_000];
const HASH_SIZES = [16, 32, 64, 128];

export function openSettings() {
  const threads = Array.from({ length: ceilings.threads }, (_, at) => at + 1);
  const fields = [
    choice("Theme", "theme", THEMES, capitalised),
    choice("Pace of play", "pace", PACES, capitalised),
    choice("Longest think", "moveTime", MOVE_TIMES, (ms) => `${ms / 1000} s`),
    threads.length > 1 && choice("Engine threads", "threads", threads, String),
    choice(
      "Engine memory",
      "hash",
      HASH_SIZES.filter((size) => size <= ceilings.hash),
      (size) => `${size} MiB`,
    ),
  ];
  const aside = namesUnder("aside.").map((name) => {
    return html(
      "div",
      { class: "field" },
      html("code", {}, name),
      button({}, () => download(name, loadText(name) ?? ""), "Download"),
    );
  });
  const kept =
    aside.length > 0 &&
    html("section", { class: "fields" }, html("h3", {}, "Saves that could not be read"), ...aside);
  new Dialog("Settings", html("div", { class: "fields" }, ...fields), kept);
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
