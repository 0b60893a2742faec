// Runs the game on show: takes a person's moves, lets the engines play theirs, and steps through the past.
// One task runs at a time, and starting another cancels it.

import { pause } from "../motion.js";
import { messageOf } from "../text.js";

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { Computer } from "./computer.js" */
/** @import { Match } from "./match.js" */

/**
 * @typedef {object} Stage
 * @property {() => void} render
 * @property {() => void} hold Takes no input until the next drawing, and leaves the board as it is.
 * @property {(before: Frame, signal: AbortSignal) => Promise<void>} animate
 * @property {(match: Match) => void} keep Called when there is something new to save.
 */

/** The least time that a computer's move or throw takes, in ms, so that people can follow it. */
const BEAT = 550;
const HINT_TIME = 400;
const SENSIBLE_TIME = 15;

export class Director {
  /** Whether a move is on its way to the board. */
  busy = false;
  paused = false;
  /** Why play has stopped, or empty. */
  problem = "";
  /** The move suggested for the position on show, or empty. */
  hint = "";
  #referee;
  #computer;
  #stage;
  #task = new AbortController();

  /** @param {Match} match @param {Referee} referee @param {Computer} computer @param {Stage} stage */
  constructor(match, referee, computer, stage) {
    this.match = match;
    this.#referee = referee;
    this.#computer = computer;
    this.#stage = stage;
  }

  /** Whether a person may move or throw now. */
  get canAct() {
    return !this.busy && this.match.playerAt() === "human";
  }

  /** @param {Match} match */
  show(match) {
    this.#task.abort();
    this.match = match;
    this.paused = false;
    this.goTo(match.cursor);
  }

  /** @param {string} move */
  play(move) {
    if (this.canAct) this.#run((signal) => this.#advance(move, signal));
  }

  throwSticks() {
    if (!this.canAct) return;
    this.#run(async (signal) =>
      this.#advance(await this.#referee.throwSticks(this.match.record(), signal), signal),
    );
  }

  /** @param {string[]} among */
  playSensibly(among) {
    if (!this.canAct) return;
    this.#run(async (signal) => {
      await this.#advance(await this.#computer.advise(this.match, among, SENSIBLE_TIME, signal), signal);
    });
  }

  /** The person may move meanwhile, which cancels it. */
  async askHint() {
    const { match } = this;
    const { signal } = this.#task;
    if (!this.canAct || match.frame.throwing) return;
    await this.#guard(signal, async () => {
      this.hint = await this.#computer.advise(match, match.frame.moves, HINT_TIME, signal);
      match.assisted = true;
      this.#stage.keep(match);
      this.#stage.render();
    });
  }

  /** @param {number | undefined} ply */
  goTo(ply) {
    const { match } = this;
    if (ply === undefined || ply < 0 || ply > match.plies) return;
    const before = ply === match.cursor + 1 ? match.frame : null;
    match.cursor = ply;
    this.#stage.keep(match);
    this.#run(async (signal) => (before ? this.#stage.animate(before, signal) : this.#stage.render()));
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    this.goTo(this.match.cursor);
  }

  /** Lets the engines play on from the moment on show, dropping what followed it. */
  resume() {
    this.match.cut();
    this.setPaused(false);
  }

  /** Does `first`, then plays the engines' turns. @param {(signal: AbortSignal) => Promise<void>} first */
  #run(first) {
    this.#task.abort();
    const { signal } = (this.#task = new AbortController());
    this.busy = true;
    this.problem = this.hint = "";
    this.#stage.hold();
    void this.#guard(signal, async () => {
      await first(signal);
      while (await this.#settle(signal)) {
        const [move] = await Promise.all([this.#engineMove(signal), pause(BEAT, signal)]);
        await this.#advance(move, signal);
      }
    });
  }

  /** @param {AbortSignal} signal @param {() => Promise<void>} task */
  async #guard(signal, task) {
    try {
      await task();
    } catch (error) {
      if (signal.aborted) return;
      this.busy = false;
      this.problem = messageOf(error);
      this.#stage.render();
    }
  }

  /** Shows the position at rest, and says whether an engine is to act in it. @param {AbortSignal} signal */
  async #settle(signal) {
    signal.throwIfAborted();
    const { match } = this;
    const { frame } = match;
    frame.effects ??= await this.#referee.effects(
      match.record(),
      frame.moves.filter(match.kind.needsEffect),
      signal,
    );
    signal.throwIfAborted();
    this.busy = false;
    this.#stage.render();
    const player = match.playerAt();
    return player !== undefined && player !== "human" && !this.paused && match.cursor === match.plies;
  }

  /** @param {AbortSignal} signal */
  #engineMove(signal) {
    const { match } = this;
    return match.frame.throwing
      ? this.#referee.throwSticks(match.record(), signal)
      : this.#computer.move(match, signal);
  }

  /** @param {string} move @param {AbortSignal} signal */
  async #advance(move, signal) {
    signal.throwIfAborted();
    const { match } = this;
    const before = match.frame;
    this.busy = true;
    const [after] = await this.#referee.follow(match.record(), before, [move], signal);
    match.push(after);
    this.#stage.keep(match);
    await this.#stage.animate(before, signal);
  }
}
