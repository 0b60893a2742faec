// How to play.

import { html } from "../dom.js";
import { describeRules } from "../game/kinds.js";
import { parseRules, ruleOption } from "../game/record.js";
import { t } from "../lang/language.js";
import { Dialog } from "./dialog.js";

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
      html("ul", {}, ...items.map((item) => item && html("li", {}, item))),
    );
  new Dialog(
    t.help.of(kind.text.title),
    html("p", {}, guide.intro),
    html("p", { class: "note" }, t.help.thisGame(describeRules(rules, declared))),
    section(t.help.rules, guide.rules),
    section(t.help.tips, guide.tips),
    section(t.help.controls, [...guide.controls, ...t.help.common]),
  );
}
