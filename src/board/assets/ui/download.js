// Hands the person a file.

import { PREFIX } from "../store/storage.js";

/** @param {string} name @param {string} text JSON. */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${PREFIX}${name}.json` }).click();
  // Safari reads the address only after the person has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
