// Narrows the referee's legal moves, tap by tap, down to one: piece, destination, then the enemy to remove.

import { NO_SELECTION } from "../game/view-state.js";
import { HAND, parseMove } from "./notation.js";

/** @import { Selection } from "../game/view-state.js" */

/** Reads a selection, and says where a tap leads. It changes nothing. */
export class Picker {
  #moves;

  /** @param {string[]} moves @param {Selection} selection */
  constructor(moves, { from, to } = NO_SELECTION) {
    this.#moves = moves.map(parseMove);
    /** The chosen piece's square, `HAND`, or empty. */
    this.from = from;
    /** Set only while a removal is being chosen. */
    this.to = to;
  }

  /** The moves that agree with the taps so far. */
  get candidates() {
    return this.#moves.filter(
      ({ from, to }) => (!this.from || from === this.from) && (!this.to || to === this.to),
    );
  }

  get sources() {
    return new Set(this.#moves.map(({ from }) => from));
  }

  get destinations() {
    return new Set(this.from && !this.to ? this.candidates.map(({ to }) => to) : []);
  }

  get removals() {
    return new Set(this.to ? this.candidates.map(({ removal }) => removal) : []);
  }

  /** The selection before the last tap. */
  get cancelled() {
    return { ...NO_SELECTION, from: this.to && this.from };
  }

  /** Whether one tap on `square` would place a piece there. @param {string} square */
  canPlace(square) {
    return !this.to && this.candidates.some(({ from, to }) => from === HAND && to === square);
  }

  /** @param {string} place A square or `HAND`. @returns {string | Selection} The move, once it is complete. */
  tap(place) {
    const { from, to } = this;
    if (place === to || (to && place === from)) return this.cancelled;
    if (to)
      return this.candidates.find(({ removal }) => removal === place)?.move ?? { ...NO_SELECTION, from, to };
    const arriving = this.candidates.find((move) => move.from === (from || HAND) && move.to === place);
    if (arriving) return arriving.removal ? { ...NO_SELECTION, from, to: place } : arriving.move;
    return { ...NO_SELECTION, from: place !== from && this.sources.has(place) ? place : "" };
  }
}
