// Narrows the referee's legal moves, tap by tap, down to one: piece, destination, then the enemy to remove.

import { HAND, parseMove } from "./notation.js";

export class Picker {
  /** The chosen piece's square, `HAND`, or empty. */
  from = "";
  /** Set only while a removal is being chosen. */
  to = "";
  #moves;

  /** @param {string[]} moves */
  constructor(moves) {
    this.#moves = moves.map(parseMove);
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

  /** Whether one tap on `square` would place a piece there. @param {string} square */
  canPlace(square) {
    return !this.to && this.candidates.some(({ from, to }) => from === HAND && to === square);
  }

  /** @param {string} place A square or `HAND`. @returns {string | undefined} The move, once it is complete. */
  tap(place) {
    if (this.to) {
      const chosen = this.candidates.find(({ removal }) => removal === place);
      if (place === this.to || place === this.from) this.cancel();
      return chosen?.move;
    }
    const arriving = this.candidates.find(({ from, to }) => from === (this.from || HAND) && to === place);
    if (arriving?.removal) this.to = place;
    else if (arriving) return arriving.move;
    else this.from = place !== this.from && this.sources.has(place) ? place : "";
    return undefined;
  }

  /** Takes back the last tap, and says whether there was one. */
  cancel() {
    const hadChoice = this.from !== "";
    if (this.to) this.to = "";
    else this.from = "";
    return hadChoice;
  }
}
