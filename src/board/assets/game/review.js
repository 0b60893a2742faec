// Judges every choice of a game: what the best move was worth, and what the move played was.

import { Engine } from "../engine/engine.js";
import { messageOf } from "../text.js";
import { forecastOf, forecastOfResult, sharesOf } from "./evaluation.js";
import { gradeOf } from "./grades.js";
import { materialOf, NOTHING_LOST } from "./material.js";
import { positionCommand } from "./record.js";

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { Verdict } from "./grades.js" */
/** @import { Match } from "./match.js" */

/** Each search is of this many nodes, from an empty table and whatever the settings, so that a review repeats exactly. */
const REVIEW_NODES = 20_000;

export class Review {
  /** @type {Verdict[]} */
  verdicts = [];
  done = false;
  /** Whether every chance so far was read from the game's solution. */
  isExact = true;
  problem = "";
  #engine = new Engine("expert", "reviewer");
  #task = new AbortController();
  #referee;

  /** Starts at once, on the line on show. @param {Match} match @param {Referee} referee @param {() => void} changed */
  constructor(match, referee, changed) {
    this.#referee = referee;
    this.match = match;
    this.frames = match.frames;
    this.plies = match.plies;
    /** The plies at which somebody chose a move. */
    this.choices = match.frames.slice(0, -1).flatMap((frame, ply) => (frame.throwing ? [] : [ply]));
    void this.#judgeAll(changed);
  }

  /** False once its line has grown, or another game is on show. @param {Match} match */
  isOf(match) {
    return match === this.match && match.lines.includes(this.frames) && this.frames.length === this.plies + 1;
  }

  cancel() {
    this.#task.abort();
    this.#engine.release();
  }

  get mistakes() {
    return this.verdicts.filter(
      ({ loss, givenAway }) => givenAway > 0 || gradeOf(this.match.kind, loss) !== "good",
    );
  }

  /** Judges the move that leads from the position after `ply` moves to `next`. @param {number} ply @param {Frame} next @returns {Promise<Verdict>} */
  async judge(ply, next) {
    const { seat, moves } = this.frames[ply];
    const played = next.last?.move ?? "";
    const best = await this.#search(ply);
    const after =
      next.result !== "none"
        ? sharesOf(forecastOfResult(next.result, this.match.seats))
        : (best.move === played ? best : await this.#search(ply, [played])).shares;
    // Searched alone, the move played can turn out the better one.
    const before = best.move === played || after[seat] > best.shares[seat] ? after : best.shares;
    // In halves of a thousandth first, which is exact, so that a half is always rounded up.
    const loss = Math.round(Math.round((before[seat] - after[seat]) * 2000) / 2) / 1000;
    const isUnanswered = next === this.frames.at(-1);
    const material = isUnanswered ? NOTHING_LOST : await this.#material(ply, next);
    // The engine's own choice is a sacrifice, not a gift.
    const givenAway = best.move === played ? 0 : material.givenAway;
    // Where every move loses, the engine's choice need not be one that saves the pieces.
    const needsSafer =
      givenAway > 0 && !material.safest.includes(best.move) && gradeOf(this.match.kind, loss) === "good";
    const better = needsSafer ? (await this.#search(ply, material.safest)).move : best.move;
    return {
      ply,
      seat,
      played,
      best: better,
      isForced: moves.length === 1,
      before,
      after,
      loss,
      lost: material.lost,
      traded: material.traded,
      givenAway,
    };
  }

  /** @param {number} ply @param {Frame} next */
  #material(ply, next) {
    const { match, frames } = this;
    const around = next === frames[ply + 1] ? frames.slice(ply, ply + 3) : [frames[ply], next];
    return materialOf(this.#referee, match.kind, match.record(ply, frames), around, this.#task.signal);
  }

  /** @param {() => void} changed */
  async #judgeAll(changed) {
    try {
      for (const ply of this.choices) {
        this.verdicts.push(await this.judge(ply, this.frames[ply + 1]));
        changed();
      }
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.done = true;
    this.#engine.release();
    if (!this.#task.signal.aborted) changed();
  }

  /** @param {number} ply @param {string[]} [only] */
  async #search(ply, only) {
    const position = positionCommand(this.match.record(ply, this.frames));
    const search = {
      rules: this.match.rules,
      position,
      options: { ShowWDL: true, SolveEndings: true },
      nodes: REVIEW_NODES,
      only,
    };
    const { move, lines } = await this.#engine.search(search, this.#task.signal);
    this.isExact &&= Boolean(lines[0]?.chances && lines[0].usedTables);
    return { move, shares: sharesOf(forecastOf(lines[0], this.frames[ply].seat)) };
  }
}
