// The bar of chances: a part for each seat, and between them a part for the draw, if the game has draws.

import { fill, html, set, write } from "../dom.js";
import { t } from "../lang/language.js";
import { percents } from "../text.js";
import { token } from "./token.js";

/** @import { Forecast } from "../game/evaluation.js" */
/** @import { Match } from "../game/match.js" */

const DRAW = -1;
/** The least share of a phone's bar that holds each. */
const ROOM = { figure: 0.13, label: 0.3 };

export class ChancesBar {
  root = html("div", { class: "chances", role: "img", hidden: true });

  /** With no forecast the bar is blank, so that it never shows another position's. @param {Match} match @param {Forecast | null} forecast */
  render({ kind, seats }, forecast) {
    const parts = kind.hasDraws ? [0, DRAW, 1] : Array.from({ length: seats }, (_, seat) => seat);
    const chances = parts.map((seat) => (seat === DRAW ? forecast?.draw : forecast?.wins[seat]) ?? 0);
    const figures = percents(chances);
    const label = parts
      .map((seat, at) => `${kind.text.colours[seat] ?? t.analysis.draw} ${figures[at]}`)
      .join(", ");
    set(this.root, { "aria-label": forecast ? label : t.analysis.thinking, "data-blank": !forecast });
    if (this.root.dataset.seats !== `${kind.id} ${seats}`) {
      this.root.dataset.seats = `${kind.id} ${seats}`;
      const part = (/** @type {number} */ seat) =>
        seat === DRAW
          ? html(
              "div",
              { class: "fill-draw" },
              html("span", {}, () => t.analysis.draw),
              html("span"),
            )
          : html("div", { class: `fill-${kind.id}-${seat + 1}` }, token(kind.id, seat), html("span"));
      fill(this.root, ...parts.map(part));
    }
    this.root.querySelectorAll("div").forEach((part, at) => {
      if (forecast) part.style.flexGrow = String(chances[at] * 100);
      set(part, { "data-room": chances[at] < ROOM.figure ? "none" : chances[at] < ROOM.label && "figure" });
      write(part.children[1], forecast ? figures[at] : "");
    });
  }
}
