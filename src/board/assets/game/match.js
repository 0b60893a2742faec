// One game: its moves, its players, and the moment that is on show.

import { kindOf } from "./kinds.js";

/** @import { Frame } from "../engine/referee.js" */
/** @import { Player } from "./players.js" */
/** @import { GameRecord } from "./record.js" */

/**
 * @typedef {object} Progress
 * @property {Player[]} players Empty in a game that is only looked at.
 * @property {number} seed
 * @property {number} cursor How many moves are on the board; the rest can be redone.
 * @property {number} elapsed Milliseconds of play.
 * @property {boolean} assisted Whether a move was taken back or the engine's advice shown.
 * @property {boolean} counted Whether the statistics have it.
 */

/** @typedef {GameRecord & Progress} SavedGame */
/** What a games.csv says beyond the moves. @typedef {{ title: string, names: string[], result?: string, reason?: string }} Source */

/** A longer wait for one move is a break, not play. */
const LONGEST_THOUGHT = 120_000;

export class Match {
  /** @type {Source | null} */
  source = null;
  #lastMoveAt = performance.now();

  /** @param {SavedGame} saved @param {Frame[]} frames The start, and one after each move. */
  constructor(saved, frames) {
    this.rules = saved.rules;
    this.start = saved.start;
    this.players = saved.players;
    this.seed = saved.seed;
    this.cursor = saved.cursor;
    this.elapsed = saved.elapsed;
    this.assisted = saved.assisted;
    this.counted = saved.counted;
    this.frames = frames;
    this.kind = kindOf(saved.rules);
    this.seats = this.kind.seats(frames[0]);
  }

  get frame() {
    return this.frames[this.cursor];
  }

  get plies() {
    return this.frames.length - 1;
  }

  get lastFrame() {
    return this.frames[this.plies];
  }

  get isOver() {
    return this.lastFrame.result !== "none";
  }

  /** The seat of the only person playing, or −1. */
  get soleHuman() {
    const first = this.players.indexOf("human");
    return first === this.players.lastIndexOf("human") ? first : -1;
  }

  /** Who is to act after `ply` moves, if anyone. @returns {Player | undefined} */
  playerAt(ply = this.cursor) {
    const { result, seat } = this.frames[ply];
    return result === "none" ? this.players[seat] : undefined;
  }

  /** The game up to `ply`. @returns {GameRecord} */
  record(ply = this.cursor) {
    const moves = this.frames.slice(1, ply + 1).map((frame) => frame.last?.move ?? "");
    return { rules: this.rules, start: this.start, moves };
  }

  /** Drops the moves after the one on show. */
  cut() {
    this.assisted ||= this.cursor < this.plies;
    this.frames = this.frames.slice(0, this.cursor + 1);
  }

  /** Plays on from the moment on show. @param {Frame} frame */
  push(frame) {
    this.cut();
    this.cursor = this.frames.push(frame) - 1;
    const now = performance.now();
    this.elapsed += Math.round(Math.min(now - this.#lastMoveAt, LONGEST_THOUGHT));
    this.#lastMoveAt = now;
  }

  /**
   * Where undo (−1) or redo (1) leads: a person's nearest choice of move, or one ply when no person plays.
   * @param {-1 | 1} direction
   * @returns {number | undefined}
   */
  nextStop(direction) {
    const hasHuman = this.players.includes("human");
    for (let ply = this.cursor + direction; ply >= 0 && ply <= this.plies; ply += direction) {
      const isChoice = this.playerAt(ply) === "human" && !this.frames[ply].throwing;
      if (!hasHuman || isChoice || ply === this.plies) return ply;
    }
    return undefined;
  }

  /** @returns {SavedGame} */
  toSaved() {
    const { players, seed, cursor, elapsed, assisted, counted } = this;
    return { ...this.record(this.plies), players, seed, cursor, elapsed, assisted, counted };
  }
}

/** The winning seat, or −1. @param {string} result */
export const winnerOf = (result) => Number(/^p(\d)win$/.exec(result)?.[1] ?? 0) - 1;
