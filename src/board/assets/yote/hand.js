// One side's strip beside the board: who it is, and the pieces in hand.

import { button, enable, fill, html, set, write } from "../dom.js";
import { token } from "../ui/token.js";
import { COLOURS } from "./notation.js";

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
    write(this.#name, name || COLOURS[seat]);
    fill(this.#about, name && html("span", { class: "seat-colour" }, `${COLOURS[seat]} · `), `${left} left`);
    set(this.root, { "data-active": active });
    const label = `${COLOURS[seat]}, ${held} in hand${role === "removable" ? ", remove one" : ""}`;
    set(this.#button, { "data-role": role, "aria-label": label, tabindex: role ? 0 : -1 });
    enable(this.#button, role !== undefined);
    const pieces = html(
      "span",
      { class: "hand-pieces" },
      ...Array.from({ length: held }, () => token("yote", seat)),
    );
    fill(
      this.#button,
      pieces,
      html("span", { class: "hand-count" }, html("b", {}, String(held)), " in hand"),
    );
  }
}
