// Runs the game on show: takes a person's moves, lets the engines play theirs, and steps through the past.
// One task runs at a time, and starting another cancels it.

import { pause } from "../motion.js";
import { messageOf } from "../text.js";

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { Computer } from "./computer.js" */
/** @import { Match } from "./match.js" */

/**
 * @typedef {object} Display
 * @property {() => void} render
 * @property {() => void} hold Takes no input until the next drawing, and leaves the board as it is.
 * @property {(before: Frame, signal: AbortSignal) => Promise<void>} animate
 * @property {(match: Match) => void} keep Called when there is something new to save.
 */

/** The least time that a computer's move or throw takes, in ms, so that people can follow it. */
const LEAST_MOVE_TIME = 550;
const HINT_TIME = 400;
const SENSIBLE_TIME = 15;

export class GameController {
  /** Whether a move is on its way to the board. */
  busy = false;
  paused = false;
  /** Why play has stopped, or empty. */
  problem = "";
  /** The move suggested for the position on show, or empty. */
  hint = "";
  /** A position in which the person tries one move for whichever seat, and no engine answers. @type {Frame | null} */
  trial = null;
  /** Whether engines take their turns, as they do not while a person only looks back. */
  #playsOn = false;
  #referee;
  #computer;
  #display;
  #task = new AbortController();

  /** @param {Match} match @param {Referee} referee @param {Computer} computer @param {Display} display */
  constructor(match, referee, computer, display) {
    this.match = match;
    this.#referee = referee;
    this.#computer = computer;
    this.#display = display;
  }

  /** Whether a person may move or throw now. */
  get canAct() {
    return !this.busy && (this.trial ? this.match.frame === this.trial : this.match.playerAt() === "human");
  }

  /** @param {Match} match */
  show(match) {
    this.#task.abort();
    this.match = match;
    this.paused = false;
    this.#showAt(match.cursor, match.line);
  }

  /** @param {string} move */
  play(move) {
    if (this.canAct) this.#run((signal) => this.#advance(move, signal));
  }

  throwSticks() {
    if (this.canAct) this.#run(async (signal) => this.#advance(await this.#throw(signal), signal));
  }

  /** @param {string[]} among */
  playSensibly(among) {
    if (!this.canAct) return;
    this.match.assisted ||= among.length > 1;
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
      this.noteHelp();
      this.#display.render();
    });
  }

  /** Saves at once that the engine's advice was seen, so that a reload does not forget it. */
  noteHelp() {
    if (this.match.assisted) return;
    this.match.assisted = true;
    this.#display.keep(this.match);
  }

  /** Looks at a moment of a line. A move made there starts a side line. @param {number} ply */
  goTo(ply, line = this.match.line) {
    this.match.takingBack = false;
    this.#showAt(ply, line);
  }

  /** Undo or redo. A move made there is the game's, and what followed is kept as a side line. @param {number} ply */
  takeBackTo(ply) {
    const { match } = this;
    match.takingBack = match.line === 0 && ply < match.plies;
    this.#showAt(ply, match.line);
  }

  /** Shows the game's latest position. */
  backToGame() {
    this.goTo(this.match.lines[0].length - 1, 0);
  }

  /** Makes the side line on show the game. */
  promote() {
    this.match.promote();
    this.goTo(this.match.cursor);
  }

  /** @param {number} ply @param {number} line */
  beginTrial(ply, line) {
    this.match.takingBack = false;
    this.#showAt(ply, line, this.match.lines[line][ply]);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    this.#showAt(this.match.cursor, this.match.line);
  }

  /** @param {number} ply @param {number} line @param {Frame | null} trial */
  #showAt(ply, line, trial = null) {
    const { match } = this;
    const before = match.lines[line][ply - 1] === match.frame ? match.frame : null;
    Object.assign(match, { line, cursor: ply });
    this.trial = trial;
    this.#display.keep(match);
    const draw = async (/** @type {AbortSignal} */ signal) =>
      before ? this.#display.animate(before, signal) : this.#display.render();
    this.#run(draw, !match.isPast);
  }

  /** Does `first`, then plays the engines' turns if `playsOn`. @param {(signal: AbortSignal) => Promise<void>} first */
  #run(first, playsOn = true) {
    this.#task.abort();
    const { signal } = (this.#task = new AbortController());
    this.busy = true;
    this.#playsOn = playsOn && !this.trial && !this.paused;
    this.problem = this.hint = "";
    this.#display.hold();
    void this.#guard(signal, async () => {
      await first(signal);
      while (await this.#settle(signal)) {
        const [move] = await Promise.all([this.#engineMove(signal), pause(LEAST_MOVE_TIME, signal)]);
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
      this.#display.render();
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
    this.#display.render();
    const player = match.playerAt();
    return player !== undefined && player !== "human" && this.#playsOn;
  }

  /** Where a person has repeated a move of the past, an engine repeats its answer. @param {AbortSignal} signal */
  async #engineMove(signal) {
    const { match } = this;
    if (match.frame.throwing) return this.#throw(signal);
    return match.frames.at(match.cursor + 1)?.last?.move ?? this.#computer.move(match, signal);
  }

  /** @param {AbortSignal} signal */
  async #throw(signal) {
    return this.match.knownThrow() ?? this.#referee.throwSticks(this.match.record(), signal);
  }

  /** @param {string} move @param {AbortSignal} signal */
  async #advance(move, signal) {
    signal.throwIfAborted();
    const { match } = this;
    const before = match.frame;
    this.busy = true;
    const [after] = await this.#referee.follow(match.record(), before, [move], signal);
    match.push(after);
    this.#display.keep(match);
    await this.#display.animate(before, signal);
  }
}
