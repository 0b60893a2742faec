// A control for each rule option, built from what the engine declares.

import { field, html, select } from "../dom.js";
import { t } from "../lang/language.js";

/** @import { Option } from "../engine/replies.js" */

/** A range no longer than this is offered as a list. */
const LONGEST_LIST = 10;

/** @param {Option} option @param {string} label @param {string} value @param {(value: string) => void} change */
export function ruleField({ name, type, min, max, choices }, label, value, change) {
  if (type === "check") {
    const box = html("input", { type: "checkbox", role: "switch", checked: value === "true" });
    box.addEventListener("change", () => change(String(box.checked)));
    return field(label, box);
  }
  if (type === "spin" && max - min >= LONGEST_LIST) {
    const input = html("input", { type: "number", min, max, value, required: true, "data-label": label });
    input.addEventListener("input", () => input.validity.valid && change(String(input.valueAsNumber)));
    return field(label, input);
  }
  const values =
    type === "spin" ? Array.from({ length: max - min + 1 }, (_, at) => String(min + at)) : choices;
  return field(
    label,
    select(
      values.map((choice) => [choice, t.newGame.choices[`${name} ${choice}`] ?? choice]),
      value,
      change,
    ),
  );
}
