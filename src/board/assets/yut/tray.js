// Beside the board: the sticks, the results held, and the button that throws or moves.

import { button, enable, fill, html, set, write } from "../dom.js";
import { t } from "../lang/language.js";
import { countAt, RESULTS } from "./notation.js";
import { resultLabel, Sticks } from "./sticks.js";

/** @import { Picker } from "./picker.js" */

export class Tray {
  sticks = new Sticks();
  #main;
  #backDo;
  /** @type {Map<string, HTMLButtonElement>} */
  #chips = new Map();
  #switch = html("input", { type: "checkbox", role: "switch" });

  /** @param {{ act: () => void, focused: () => void, choose: (result: string) => void, setBackDo: (on: boolean) => void }} handlers */
  constructor({ act, focused, choose, setBackDo }) {
    this.#main = button({ class: "primary yut-main" }, act);
    this.#main.addEventListener("focus", focused);
    for (const result of Object.keys(RESULTS)) {
      this.#chips.set(
        result,
        button({ class: "chip", "data-result": result }, () => choose(result)),
      );
    }
    this.#switch.addEventListener("change", () => setBackDo(this.#switch.checked));
    this.#backDo = html("label", { class: "switch" }, this.#switch, () => t.yut.backDo);
    const results = html(
      "div",
      { class: "results", role: "group", "aria-label": () => t.yut.held },
      ...this.#chips.values(),
      this.#backDo,
    );
    this.root = html("div", { class: "tray" }, this.sticks.root, results, this.#main);
  }

  /** @param {{ held: string[], picker: Picker, throwing: boolean, canAct: boolean, backDo: boolean, isFresh: boolean }} look */
  render({ held, picker, throwing, canAct, backDo, isFresh }) {
    for (const [result, chip] of this.#chips) {
      const times = countAt(held, result);
      const steps = html("b", {}, RESULTS[result].steps);
      fill(
        chip,
        steps,
        html("span", { class: "chip-name" }, ...resultLabel(result)),
        times > 1 && html("i", {}, `×${times}`),
      );
      set(chip, { hidden: times === 0, "aria-pressed": String(picker.result === result) });
      enable(chip, picker.results.has(result));
    }
    write(this.#main, throwing || !canAct ? t.yut.throw : picker.pending ? t.yut.move : t.yut.moveForMe);
    enable(this.#main, canAct);
    this.#switch.checked = backDo;
    // Switching starts another game, so it is offered only before the first throw.
    this.#backDo.hidden = !isFresh;
    set(this.root, { "data-held": new Set(held).size });
  }

  focus() {
    this.#main.focus({ preventScroll: true });
  }
}
