// Narrows the referee's legal moves down to one: a result, a piece, then that piece again or where it lands.

import { NO_SELECTION } from "../game/view-state.js";
import { parseMove } from "./notation.js";

/** @import { Frame } from "../engine/referee.js" */
/** @import { Selection } from "../game/view-state.js" */

/** Reads a selection, and says where a tap leads. It changes nothing. */
export class Picker {
  #moves;

  /** @param {Frame | null} frame Null when no person is to choose. @param {Selection} selection */
  constructor(frame, { from, result } = NO_SELECTION) {
    this.#moves = (frame?.moves ?? []).map((move) => {
      const path = frame?.effects?.get(move)?.path ?? [];
      return { ...parseMove(move), path, to: path[path.length - 1] };
    });
    /** The results that can be used now. */
    this.results = new Set(this.#moves.map((move) => move.result));
    /** The highlighted result. Of several, none is until the person picks it or a piece. */
    this.result = this.results.size === 1 ? this.#moves[0].result : result;
    /** The chosen piece's place, or empty. */
    this.from = from;
  }

  /** The places of the pieces that can be chosen. */
  get sources() {
    return new Set(this.#usable.map(({ from }) => from));
  }

  /** The chosen piece's moves: two where it may pass up a shortcut. */
  get ways() {
    return this.#usable.filter(({ from }) => from === this.from);
  }

  /** The move that another tap on the piece would play. */
  get pending() {
    return this.ways.length === 1 ? this.ways[0] : undefined;
  }

  /** The moves that agree with what is highlighted. */
  get candidates() {
    return (this.from ? this.ways : this.#usable).map(({ move }) => move);
  }

  /** The selection before the last choice. */
  get cancelled() {
    return { ...NO_SELECTION, result: this.from && this.result };
  }

  /** The piece stays chosen if the new result can move it. @param {string} result One of `results`. */
  choose(result) {
    const canMove = this.#moves.some((move) => move.result === result && move.from === this.from);
    return { ...NO_SELECTION, result, from: canMove ? this.from : "" };
  }

  /** @param {string} place @returns {string | Selection} The move, once it is complete. */
  tap(place) {
    const way = place === this.from ? this.pending : this.ways.find(({ to }) => to === place);
    const { result = this.result, from = "" } = this.#usable.find((move) => move.from === place) ?? {};
    return way?.move ?? { ...NO_SELECTION, result, from };
  }

  get #usable() {
    return this.#moves.filter(({ result }) => !this.result || result === this.result);
  }
}
