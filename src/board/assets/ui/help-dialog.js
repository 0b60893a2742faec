// How to play.

import { html } from "../dom.js";
import { Dialog } from "./dialog.js";

const SHORTCUTS =
  "U undoes, R redoes and H gives a hint. Away from the board, ← and → step through the moves.";

/** @param {import("../game/kinds.js").Kind} kind */
export function openHelp({ title, guide }) {
  const section = (/** @type {string} */ heading, /** @type {string[]} */ items) =>
    html(
      "section",
      {},
      html("h3", {}, heading),
      html("ul", {}, ...items.map((item) => html("li", {}, item))),
    );
  new Dialog(
    `How to play ${title}`,
    html("p", {}, guide.intro),
    section("Rules", guide.rules),
    section("Tips", guide.tips),
    section("Controls", [...guide.controls, SHORTCUTS]),
  );
}
