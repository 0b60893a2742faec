// Live analysis of the position on show, by an engine of its own.

import { Engine } from "../engine/engine.js";
import { messageOf } from "../text.js";
import { searchOf } from "./computer.js";
import { forecastOf, forecastOfResult } from "./evaluation.js";

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { Info } from "../engine/replies.js" */
/** @import { Forecast } from "./evaluation.js" */
/** @import { Match } from "./match.js" */

/** Finite, so that a forgotten tab does not keep a core busy. */
const ANALYSIS_TIME = 20_000;
/** For the position after each run of throws. */
const THROW_NODES = 5000;
/** A run of throws that is less likely than this is taken to end with the likeliest result. */
const LEAST_CHANCE = 0.005;

export class Analysis {
  /** The best moves of the position on show. @type {Info[]} */
  lines = [];
  /** Null until the position on show has been judged. @type {Forecast | null} */
  forecast = null;
  problem = "";
  #engine = new Engine("expert", "analyst");
  #task = new AbortController();
  /** @type {Frame | null} */
  #frame = null;
  /** A game can be given up with no move made. */
  #result = "";
  #referee;
  #width;
  #changed;

  /** @param {Referee} referee @param {number} width How many lines to find. @param {() => void} changed */
  constructor(referee, width, changed) {
    this.#referee = referee;
    this.#width = width;
    this.#changed = changed;
  }

  /** Turns to the position on show, unless it is there already. @param {Match} match */
  follow(match) {
    const { frame, result } = match;
    if (frame === this.#frame && result === this.#result) return;
    this.#forget();
    this.#frame = frame;
    this.#result = result;
    if (result !== "none") return void (this.forecast = forecastOfResult(result, match.seats));
    const { signal } = (this.#task = new AbortController());
    (frame.throwing ? this.#weighThrows(match, signal) : this.#search(match, signal)).catch((error) => {
      if (signal.aborted) return;
      this.problem = messageOf(error);
      this.#changed();
    });
  }

  stop() {
    if (!this.#frame) return;
    this.#forget();
    this.#engine.release();
  }

  #forget() {
    this.#task.abort();
    this.#frame = this.forecast = null;
    this.lines = [];
    this.problem = "";
  }

  /** @param {Match} match @param {AbortSignal} signal */
  async #search(match, signal) {
    const { seat } = match.frame;
    const report = (/** @type {Info[]} */ lines) => {
      this.lines = lines;
      this.forecast = forecastOf(lines[0], seat);
      this.#changed();
    };
    const search = searchOf(match.record(), match.seed, { MultiPV: this.#width, ShowWDL: true });
    await this.#engine.search({ ...search, movetime: ANALYSIS_TIME, report }, signal);
  }

  /**
   * An engine judges only choices, so this takes the mean, by the odds, over the throws that lead to one.
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #weighThrows(match, signal) {
    const due = [{ record: match.record(), frame: match.frame, chance: 1 }];
    const odds = await this.#referee.odds(due[0].record, signal);
    const [likeliest] = [...odds].reduce((best, other) => (other[1] > best[1] ? other : best));
    let wins = Array.from({ length: match.seats }, () => 0);
    for (const before of due) {
      for (const [result, share] of before.chance < LEAST_CHANCE ? new Map([[likeliest, 1]]) : odds) {
        const [frame] = await this.#referee.follow(before.record, before.frame, [result], signal);
        const record = { ...before.record, moves: [...before.record.moves, result] };
        const chance = before.chance * share;
        if (frame.throwing) {
          due.push({ record, frame, chance });
          continue;
        }
        const search = { ...searchOf(record, match.seed), nodes: THROW_NODES };
        const found = forecastOf((await this.#engine.search(search, signal)).lines[0], frame.seat);
        wins = wins.map((sum, seat) => sum + chance * found.wins[seat]);
      }
    }
    this.forecast = { wins, draw: 0 };
    this.#changed();
  }
}
