// Live analysis of the position on show, by an engine of its own.

import { Engine } from "../engine/engine.js";
import { messageOf } from "../text.js";
import { searchOf } from "./computer.js";
import { sharesOf, sharesOfResult } from "./evaluation.js";

/** @import { Frame } from "../engine/referee.js" */
/** @import { Info } from "../engine/replies.js" */
/** @import { Match } from "./match.js" */

/** Finite, so that a forgotten tab does not keep a core busy. */
const ANALYSIS_TIME = 20_000;
const THROW_TIME = 300;

export class Analysis {
  /** The best moves of the position on show. @type {Info[]} */
  lines = [];
  /** Each seat's share of the win; the previous figures until new ones come. @type {number[]} */
  shares = [];
  problem = "";
  #engine = new Engine("builtin", "analyst");
  #task = new AbortController();
  /** @type {Frame | null} */
  #frame = null;
  #width;
  #changed;

  /** @param {number} width How many lines to find. @param {() => void} changed */
  constructor(width, changed) {
    this.#width = width;
    this.#changed = changed;
  }

  /** Turns to the position on show, unless it is there already. @param {Match} match */
  follow(match) {
    const { frame } = match;
    if (frame === this.#frame) return;
    this.#forget();
    this.#frame = frame;
    if (frame.result !== "none" || this.shares.length !== match.seats || match.cursor === 0) {
      this.shares = sharesOfResult(frame.result, match.seats);
    }
    if (frame.result !== "none") return;
    const { signal } = (this.#task = new AbortController());
    this.#search(match, signal).catch((error) => {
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
    this.#frame = null;
    this.lines = [];
    this.problem = "";
  }

  /**
   * An engine judges only choices. While a throw is due, the chances are those of the last move made.
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #search(match, signal) {
    const { frames, cursor } = match;
    const ply = frames.findLastIndex((frame, at) => at <= cursor && !frame.throwing);
    if (ply < 0) return;
    const only = ply < cursor ? [match.record(ply + 1).moves[ply]] : undefined;
    const report = (/** @type {Info[]} */ lines) => {
      this.lines = only ? [] : lines;
      this.shares = sharesOf(lines[0], frames[ply].seat);
      this.#changed();
    };
    const search = searchOf(match, ply);
    const options = { ...search.options, MultiPV: this.#width };
    await this.#engine.search(
      { ...search, options, movetime: only ? THROW_TIME : ANALYSIS_TIME, only, report },
      signal,
    );
  }
}
