// Judges every choice of a game: what the best move was worth, and what the move played was.

import { Engine } from "../engine/engine.js";
import { messageOf } from "../text.js";
import { searchOf } from "./computer.js";
import { sharesOf, sharesOfResult } from "./evaluation.js";

/** @import { Match } from "./match.js" */

/**
 * @typedef {object} Verdict
 * @property {number} ply How many moves came before.
 * @property {number} seat
 * @property {string} played
 * @property {string} best
 * @property {number[]} before Each seat's share of the win, had the best move been played.
 * @property {number[]} after The same after the move that was played.
 * @property {number} loss The share that the mover gave away.
 */

/** For each search, in ms. */
const REVIEW_TIME = 80;

export class Review {
  /** @type {Verdict[]} */
  verdicts = [];
  done = false;
  problem = "";
  #engine = new Engine("builtin", "reviewer");
  #task = new AbortController();
  #lastFrame;

  /** Starts at once. @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.match = match;
    this.#lastFrame = match.lastFrame;
    /** The plies at which somebody chose a move. */
    this.choices = match.frames.slice(0, -1).flatMap((frame, ply) => (frame.throwing ? [] : [ply]));
    void this.#judgeAll(changed);
  }

  /** False once other moves have been played. @param {Match} match */
  isOf(match) {
    return match.lastFrame === this.#lastFrame;
  }

  cancel() {
    this.#task.abort();
  }

  get mistakes() {
    return this.verdicts.filter(({ loss }) => loss >= this.match.kind.losses.mistake);
  }

  /**
   * What moved a seat's chance from its even share at the start to where it ended. The three parts add up to that.
   * @param {number} seat
   */
  account(seat) {
    const account = { luck: 0, own: 0, rivals: 0 };
    let chance = 1 / this.match.seats;
    for (const { before, after, seat: mover } of this.verdicts) {
      // Between one choice and the next there are only throws.
      account.luck += before[seat] - chance;
      account[mover === seat ? "own" : "rivals"] += after[seat] - before[seat];
      chance = after[seat];
    }
    return account;
  }

  /** @param {() => void} changed */
  async #judgeAll(changed) {
    const { signal } = this.#task;
    try {
      for (const ply of this.choices) {
        this.verdicts.push(await this.#judge(ply, signal));
        changed();
      }
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.done = true;
    this.#engine.release();
    if (!signal.aborted) changed();
  }

  /** @param {number} ply @param {AbortSignal} signal @returns {Promise<Verdict>} */
  async #judge(ply, signal) {
    const { match } = this;
    const { seat } = match.frames[ply];
    const played = match.record(ply + 1).moves[ply];
    const value = async (/** @type {string[] | undefined} */ only) => {
      const { move, lines } = await this.#engine.search(
        { ...searchOf(match, ply), movetime: REVIEW_TIME, only },
        signal,
      );
      const known = this.verdicts.at(-1)?.after ?? sharesOfResult("none", match.seats);
      return { move, shares: lines.length > 0 ? sharesOf(lines[0], seat) : known };
    };
    const best = await value(undefined);
    const { result } = match.frames[ply + 1];
    const searched = best.move === played ? best : await value([played]);
    const after = result === "none" ? searched.shares : sharesOfResult(result, match.seats);
    // Searched alone, the move played can turn out the better one.
    const before = after[seat] > best.shares[seat] ? after : best.shares;
    return {
      ply,
      seat,
      played,
      best: best.move,
      before,
      after,
      loss: best.move === played ? 0 : before[seat] - after[seat],
    };
  }
}
