// Undo, redo, hint, and stepping through the moves.

import { enable, html, write } from "../dom.js";
import { iconButton } from "./icons.js";

/** @import { Director } from "../game/director.js" */
/** @import { Icon } from "./icons.js" */

/** @typedef {{ icon: Icon, label: string, key: string, isPossible: () => boolean, run: () => void }} Tool */

export class Toolbar {
  #director;
  #tools;
  #counter = html("span", { id: "counter" });

  /** @param {Director} director */
  constructor(director) {
    this.#director = director;
    this.#tools = toolsOf(director).map((tool) => ({
      ...tool,
      element: iconButton(tool.icon, tool.label, tool.run),
    }));
    const [undo, redo, hint, first, back, forward, last] = this.#tools.map(({ element }) => element);
    const steps = html("div", { class: "steps" }, first, back, this.#counter, forward, last);
    this.root = html("div", { class: "toolbar" }, html("div", { class: "aids" }, undo, redo, hint), steps);
  }

  render() {
    const { cursor, plies } = this.#director.match;
    for (const { element, isPossible } of this.#tools) enable(element, isPossible());
    write(this.#counter, `${cursor} / ${plies}`);
  }

  /** Runs the tool that has this shortcut, and says whether there is one. @param {string} key */
  press(key) {
    const tool = this.#tools.find((tool) => tool.key === key);
    if (tool?.isPossible()) tool.run();
    return tool !== undefined;
  }
}

/** @param {Director} director @returns {Tool[]} */
function toolsOf(director) {
  /** @param {Icon} icon @param {string} label @param {string} key @param {(match: Director["match"]) => number | undefined} plyOf */
  const jump = (icon, label, key, plyOf) => ({
    icon,
    label,
    key,
    isPossible: () => (plyOf(director.match) ?? director.match.cursor) !== director.match.cursor,
    run: () => director.goTo(plyOf(director.match)),
  });
  const canHint = () => director.canAct && !director.match.frame.throwing;
  return [
    jump("undo", "Undo", "u", (match) => match.nextStop(-1)),
    jump("redo", "Redo", "r", (match) => match.nextStop(1)),
    { icon: "hint", label: "Hint", key: "h", isPossible: canHint, run: () => void director.askHint() },
    jump("first", "First move", "Home", () => 0),
    jump("back", "Previous move", "ArrowLeft", ({ cursor }) => Math.max(cursor - 1, 0)),
    jump("forward", "Next move", "ArrowRight", ({ cursor, plies }) => Math.min(cursor + 1, plies)),
    jump("last", "Last move", "End", ({ plies }) => plies),
  ];
}
