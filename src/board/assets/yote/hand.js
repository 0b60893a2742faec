// One side's strip beside the board: who it is, and the pieces in hand.

import { button, enable, fill, html, set, write } from "../dom.js";
import { t } from "../lang/language.js";
import { token } from "../ui/token.js";

export class Hand {
  #seat;
  #name = html("span", { class: "seat-name" });
  #about = html("span", { class: "seat-about" });
  #button;

  /** @param {number} seat @param {() => void} tap */
  constructor(seat, tap) {
    this.#seat = seat;
    this.#button = button({ class: "hand", "data-hand": seat }, tap);
    const who = html("div", { class: "seat-who" }, this.#name, this.#about);
    this.root = html("div", { class: "seat yote-seat" }, token("yote", seat), who, this.#button);
  }

  /** @param {{ name: string, held: number, left: number, active: boolean, role?: "source" | "chosen" | "removable" }} look */
  render({ name, held, left, active, role }) {
    const seat = this.#seat;
    const colour = t.yote.colours[seat];
    write(this.#name, name || colour);
    fill(this.#about, name && html("span", { class: "seat-colour" }, `${colour} · `), t.yote.left(left));
    set(this.root, { "data-active": active });
    const label = [colour, t.yote.inHand(held), ...(role === "removable" ? [t.yote.removeOne] : [])].join(
      ", ",
    );
    set(this.#button, { "data-role": role, "aria-label": label, tabindex: role ? 0 : -1 });
    enable(this.#button, role !== undefined);
    const pieces = html(
      "span",
      { class: "hand-pieces" },
      ...Array.from({ length: held }, () => token("yote", seat)),
    );
    fill(this.#button, pieces, html("span", { class: "hand-count" }, t.yote.inHand(held)));
  }
}
