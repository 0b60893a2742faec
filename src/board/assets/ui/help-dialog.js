// How to play.

import { html } from "../dom.js";
import { describeRules } from "../game/kinds.js";
import { parseRules, ruleOption } from "../game/record.js";
import { Dialog } from "./dialog.js";

const SHORTCUTS =
  "U undoes, R redoes and H gives a hint. Page Up and Page Down step through the moves, as do ← and → away from the board.";
const LOOKING_BACK =
  "Looking back loses nothing: a move made there starts a side line. Earlier games are under Your games.";

/** @param {import("../game/match.js").Match} match @param {Map<string, import("../engine/replies.js").Option>} declared */
export function openHelp({ kind, rules }, declared) {
  const guide = kind.guide(
    parseRules(rules).game,
    (name) => ruleOption(rules, name) ?? declared.get(name)?.default ?? "",
  );
  const section = (/** @type {string} */ heading, /** @type {string[]} */ items) =>
    html(
      "section",
      {},
      html("h3", {}, heading),
      html("ul", {}, ...items.map((item) => html("li", {}, item))),
    );
  new Dialog(
    `How to play ${kind.title}`,
    html("p", {}, guide.intro),
    html("p", { class: "note" }, `This game: ${describeRules(rules, declared)}.`),
    section("Rules", guide.rules),
    section("Tips", guide.tips),
    section("Controls", [...guide.controls, SHORTCUTS, LOOKING_BACK]),
  );
}
