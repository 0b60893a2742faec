// Undo, redo, hint, and stepping through the moves.

import { enable, html, set, write } from "../dom.js";
import { t } from "../lang/language.js";
import { iconButton } from "./icons.js";

/** @import { GameController } from "../game/controller.js" */
/** @import { BoardView } from "../game/kinds.js" */
/** @import { Icon } from "./icons.js" */

/** @typedef {{ icon: Icon & keyof typeof t.tools, keys: string[], isPossible: () => boolean, run: (key?: string) => void }} Tool */

export class Toolbar {
  #controller;
  #tools;
  #counter = html("span", { id: "counter" });

  /** @param {GameController} controller @param {() => BoardView} board The one on show. */
  constructor(controller, board) {
    this.#controller = controller;
    this.#tools = toolsOf(controller, board).map((tool) => ({
      ...tool,
      element: set(
        iconButton(tool.icon, () => t.tools[tool.icon], tool.run),
        {
          "data-tool": tool.icon,
          "data-repeats": true,
        },
      ),
    }));
    const [undo, redo, hint, first, back, forward, last] = this.#tools.map(({ element }) => element);
    const steps = html("div", { class: "steps" }, first, back, this.#counter, forward, last);
    this.root = html("div", { class: "toolbar" }, html("div", { class: "aids" }, undo, redo, hint), steps);
  }

  render() {
    const { cursor, plies, source } = this.#controller.match;
    for (const { element, isPossible } of this.#tools) enable(element, isPossible());
    set(this.root, { "data-replay": source !== null });
    write(this.#counter, `${cursor} / ${plies}`);
  }

  /** Runs the tool that has this shortcut, and says whether there is one. @param {string} key */
  press(key) {
    const tool = this.#tools.find(({ keys }) => keys.includes(key));
    if (tool?.isPossible()) tool.run(key);
    return tool !== undefined;
  }
}

/** @param {GameController} controller @param {() => BoardView} board @returns {Tool[]} */
function toolsOf(controller, board) {
  /** @param {(match: GameController["match"]) => number | undefined} plyOf @param {(ply: number, byArrow: boolean) => void} go */
  const jump = (plyOf, go) => {
    const target = () => plyOf(controller.match) ?? controller.match.cursor;
    return {
      isPossible: () => target() !== controller.match.cursor,
      run: (key = "") => go(target(), key.startsWith("Arrow")),
    };
  };
  /** Half a move on the board is the first thing to go back. @param {ReturnType<typeof jump>} step */
  const backwards = (step) => ({
    isPossible: () => controller.match.view.halfMove !== "" || step.isPossible(),
    run: (key = "") => (controller.match.view.halfMove ? void board().press("Escape") : step.run(key)),
  });
  const look = (/** @type {number} */ ply) => controller.goTo(ply);
  const step = controller.step.bind(controller);
  const undoMove = backwards(
    jump(
      (match) => match.nextStop(-1),
      (ply) => controller.undoTo(ply),
    ),
  );
  // The first step back from a concession is the move that a person could have made instead.
  const isConceded = () => {
    const { isLive, concession, continuation, players, frame } = controller.match;
    return isLive && concession !== null && continuation < 0 && players[frame.seat] === "human";
  };
  const undo = {
    isPossible: () => isConceded() || undoMove.isPossible(),
    run: (key = "") => (isConceded() ? controller.playOn() : undoMove.run(key)),
  };
  const redo = jump(
    (match) => match.nextStop(1),
    (ply) => controller.redoTo(ply),
  );
  const hint = {
    isPossible: () => controller.canAct && !controller.match.frame.throwing,
    run: () => void controller.askHint(),
  };
  const back = backwards(jump(({ cursor }) => Math.max(cursor - 1, 0), step));
  const forward = jump(({ cursor, plies }) => Math.min(cursor + 1, plies), step);
  return [
    { icon: "undo", keys: ["u"], ...undo },
    { icon: "redo", keys: ["r"], ...redo },
    { icon: "hint", keys: ["h"], ...hint },
    { icon: "first", keys: ["Home"], ...jump(() => 0, look) },
    { icon: "back", keys: ["ArrowLeft", "PageUp"], ...back },
    { icon: "forward", keys: ["ArrowRight", "PageDown"], ...forward },
    { icon: "last", keys: ["End"], ...jump(({ plies }) => plies, look) },
  ];
}
