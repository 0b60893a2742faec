// A seat's piece as a picture. Each seat has a shape of its own as well as a colour.

import { html } from "../dom.js";

/** @param {"yote" | "yut"} kind @param {number} seat @param {string} [more] Further classes. */
export function token(kind, seat, more = "") {
  return html("span", { class: `token ${kind}-${seat + 1} ${more}`.trim(), "aria-hidden": "true" });
}
