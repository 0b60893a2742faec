// The list of moves, a turn to a row.

import { button, fill, html, set } from "../dom.js";
import { token } from "./token.js";

/** @import { Frame } from "../engine/referee.js" */
/** @import { Match } from "../game/match.js" */

export class MovesPanel {
  title = "Moves";
  #rules = html("p", { class: "note" });
  #list = html("ol", { class: "moves" });
  root = html("section", {}, this.#rules, this.#list);
  /** The frames that are listed, the start included. @type {Frame[]} */
  #listed = [];
  #goTo;

  /** @param {(ply: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** @param {Match} match */
  render(match) {
    if (match.frames[this.#listed.length - 1] !== this.#listed.at(-1) || this.#listed.length === 0) {
      this.#listed = [match.frames[0]];
      fill(set(this.#list, { "data-kind": match.kind.id }));
      fill(this.#rules, "Rules: ", html("code", {}, match.rules));
    }
    for (const frame of match.frames.slice(this.#listed.length)) this.#append(match, frame);
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#list.querySelector(`[data-ply="${match.cursor}"]`);
    if (current instanceof HTMLElement) {
      current.ariaCurrent = "true";
      // scrollIntoView would scroll the page as well, away from the board on a phone.
      this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2;
    }
  }

  /** @param {Match} match @param {Frame} frame */
  #append(match, frame) {
    const previous = this.#listed.at(-1)?.last;
    const ply = this.#listed.push(frame) - 1;
    if (!frame.last) return;
    const { move, seat, thrown } = frame.last;
    if (previous?.seat !== seat) this.#list.append(html("li", {}, token(match.kind.id, seat)));
    const title = match.kind.narrate(frame, match.kind.colours[seat]);
    const attributes = { class: thrown && "thrown", "data-ply": ply, tabindex: -1, title };
    this.#list.lastElementChild?.append(button(attributes, () => this.#goTo(ply), move));
  }
}
