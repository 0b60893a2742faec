// The thirty squares: buttons in a grid that the arrow keys walk.

import { button, html, set } from "../dom.js";
import { t } from "../lang/language.js";
import { animate } from "../motion.js";
import { placeOf, ROWS } from "./notation.js";

/**
 * @typedef {object} Look
 * @property {number} [owner]
 * @property {number} [ghost] The owner of a piece that was just taken here.
 * @property {keyof typeof t.yote.roles} [role]
 * @property {boolean} trail Whether the last move began or ended here.
 * @property {boolean} open Whether a tap places a piece here.
 */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where the keyboard starts. */
const FIRST_SQUARE = "c3";

/** Where an arrow key leads. At an edge that is the same square. @param {string} square @param {string} arrow */
export function neighbour(square, arrow) {
  const [right, down] = ARROWS[arrow] ?? [0, 0];
  const { column, row } = placeOf(square || FIRST_SQUARE);
  return ROWS[row + down]?.[column + right] ?? square;
}

export class Grid {
  /** @type {Map<string, HTMLButtonElement>} */
  #cells = new Map();

  /** @param {(square: string) => void} tap @param {(square: string) => void} focused */
  constructor(tap, focused) {
    const cell = (/** @type {string} */ square) => {
      const attributes = {
        class: "square",
        "data-square": square,
        tabindex: square === FIRST_SQUARE ? 0 : -1,
      };
      const element = button(
        attributes,
        () => tap(square),
        html("span", { class: "ghost" }),
        html("span", { class: "piece" }),
      );
      element.addEventListener("focus", () => {
        // Tab stops at one square only.
        for (const other of this.#cells.values()) other.tabIndex = other === element ? 0 : -1;
        focused(square);
      });
      this.#cells.set(square, element);
      return html("div", { role: "gridcell" }, element);
    };
    const rows = ROWS.map((squares) => html("div", { role: "row" }, ...squares.map(cell)));
    this.root = html("div", { class: "yote-grid", role: "grid", "aria-label": () => t.yote.board }, ...rows);
  }

  /** @param {(square: string) => Look} lookOf */
  render(lookOf) {
    for (const [square, cell] of this.#cells) {
      const { owner, ghost, role, trail, open } = lookOf(square);
      const content = owner === undefined ? t.yote.empty : t.yote.pieces[owner];
      const label = [square, content, role && t.yote.roles[role], ghost !== undefined && t.yote.justCaptured];
      set(cell, {
        "data-owner": owner,
        "data-ghost": ghost,
        "data-role": role,
        "data-trail": trail,
        "data-open": open,
      });
      cell.ariaLabel = label.filter(Boolean).join(", ");
    }
  }

  /** Brings the piece on `to` from another square. @param {string} from @param {string} to */
  slide(from, to) {
    const [start, end] = [placeOf(from), placeOf(to)];
    const translate = `${(start.column - end.column) * 100}% ${(start.row - end.row) * 100}%`;
    animate(
      this.#part(to, "piece"),
      [{ translate, zIndex: 2 }, { scale: 1.15 }, { translate: "0 0", zIndex: 2 }],
      220,
    );
  }

  /** @param {string} square */
  drop(square) {
    animate(this.#part(square, "piece"), [{ scale: 1.5, opacity: 0.4, offset: 0 }], 180);
  }

  /** @param {string} square */
  fade(square) {
    const whole = { opacity: 1, scale: 1 };
    animate(
      this.#part(square, "ghost"),
      [
        { ...whole, offset: 0 },
        { ...whole, offset: 0.45 },
      ],
      550,
    );
  }

  /** @param {string} square */
  focus(square) {
    this.#cells.get(square || FIRST_SQUARE)?.focus({ preventScroll: true });
  }

  /** @param {string} square @param {"piece" | "ghost"} part */
  #part(square, part) {
    return this.#cells.get(square)?.querySelector(`.${part}`) ?? this.root;
  }
}
