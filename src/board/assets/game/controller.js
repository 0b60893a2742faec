// Runs the game on show: takes a person's moves, lets the engines play theirs, and steps through the past.
// One task runs at a time, and starting another cancels it.

import { pause } from "../motion.js";
import { messageOf } from "../text.js";

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { Computer } from "./computer.js" */
/** @import { Concession, Match } from "./match.js" */
/** @import { Moment, Selection } from "./view-state.js" */

/**
 * @typedef {object} Display
 * @property {() => void} render
 * @property {() => void} focus Puts the keyboard where the view says that it is.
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
  /** How many of a person's taps and keys have changed the selection or made a move. */
  inputs = 0;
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
    const { match } = this;
    return !this.busy && (match.view.trial ? match.isPlayable : match.playerAt() === "human");
  }

  /** @param {Match} match */
  show(match) {
    this.#task.abort();
    this.match = match;
    this.paused = false;
    const { line, cursor, takingBack } = match.view;
    this.#showAt({ line, cursor, takingBack, isStepping: match.isPast && !takingBack });
  }

  /** Records that the keyboard is on the board. @param {string} place */
  focusOn(place) {
    Object.assign(this.match.view, { focus: place, isStepping: false });
  }

  /** Takes a tap or a key on the board. @param {string | Selection} choice A whole move, or part of one. */
  choose(choice) {
    const { view } = this.match;
    if (typeof choice === "string") return this.#play(async () => choice);
    if (!this.canAct) return;
    this.inputs += Number(Object.values(choice).join() !== Object.values(view.selection).join());
    view.select(choice);
    this.#display.render();
  }

  throwSticks() {
    this.#play((signal) => this.#throw(signal));
  }

  /** Plays the hint on show, or else lets the engine choose. @param {string[]} among */
  playSensibly(among) {
    const { match } = this;
    const moves = among.includes(match.view.hint) ? [match.view.hint] : among;
    if (this.canAct) match.assisted ||= moves.length > 1;
    this.#play((signal) => this.#computer.advise(match, moves, SENSIBLE_TIME, signal));
  }

  /** The best move, or the best end to one that is half made. The person may move meanwhile, which cancels it. */
  async askHint() {
    const { match } = this;
    const { view, frame } = match;
    const { selection, halfMove } = view;
    const { signal } = this.#task;
    if (!this.canAct || frame.throwing) return;
    this.focusOn(view.focus);
    this.#display.focus();
    await this.#guard(signal, async () => {
      const among = frame.moves.filter((move) => move.startsWith(halfMove));
      const hint = await this.#computer.advise(match, among, HINT_TIME, signal);
      if (signal.aborted || view.halfMove !== halfMove) return;
      // A choice made while the engine thought is not taken from under the finger.
      if (!halfMove && view.selection === selection) view.select(match.kind.selectionFor(hint));
      view.hint = hint;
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
    this.#showAt({ line, cursor: ply, isStepping: ply < this.match.lines[line].length - 1 });
  }

  /** Moves along the line on show. A take-back stays one. @param {number} ply @param {boolean} byArrow Whether ← or → did it. */
  step(ply, byArrow) {
    const { view, plies } = this.match;
    this.#showAt({
      line: view.line,
      cursor: ply,
      takingBack: view.takingBack,
      isStepping: byArrow || ply < plies,
    });
  }

  /** Until the game has ended, a move made there is the game's, and what followed is kept as a side line. @param {number} ply */
  undoTo(ply) {
    const { line, mayRevise } = this.match;
    this.#showAt({ line, cursor: ply, takingBack: line === 0 && mayRevise });
  }

  /** It goes on with a take-back, and never begins one. @param {number} ply */
  redoTo(ply) {
    const { line, takingBack } = this.match.view;
    if (takingBack) this.#showAt({ line, cursor: ply, takingBack });
    else this.goTo(ply);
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
    this.#showAt({ line, cursor: ply, trial: this.match.lines[line][ply] });
  }

  /** Ends the game where it stands. @param {Concession} concession */
  concede(concession) {
    if (this.match.isOver) return;
    this.match.concession = concession;
    this.backToGame();
  }

  /** Turns down the computer's offer of a draw, or goes on in a side line after a resignation or an agreed draw. */
  playOn() {
    const line = this.match.playOn();
    this.goTo(this.match.lines[line].length - 1, line);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    const { line, cursor, takingBack } = this.match.view;
    this.#showAt({ line, cursor, takingBack });
  }

  /** @param {(signal: AbortSignal) => Promise<string>} moveOf */
  #play(moveOf) {
    if (!this.canAct) return;
    this.inputs += 1;
    this.#run(async (signal) => this.#advance(await moveOf(signal), signal));
  }

  /** @param {Moment} moment */
  #showAt(moment) {
    const { match } = this;
    const frames = match.lines[moment.line];
    const before = frames[moment.cursor - 1] === match.frame ? match.frame : null;
    match.view.moveTo({ ...moment, takingBack: moment.takingBack && moment.cursor < frames.length - 1 });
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
    this.#playsOn = playsOn && !this.match.view.trial && !this.paused;
    this.problem = "";
    this.match.view.clearChoice();
    this.#display.hold();
    void this.#guard(signal, async () => {
      await first(signal);
      while (await this.#settle(signal)) await this.#engineTurn(signal);
    });
  }

  /** The engine resigns in place of its move, or offers a draw with it. @param {AbortSignal} signal */
  async #engineTurn(signal) {
    const { match } = this;
    const { seat } = match.frame;
    const [advice, move] = await Promise.all([
      match.mayConcede ? this.#computer.advice(match, signal) : "play",
      this.#engineMove(signal),
      pause(LEAST_MOVE_TIME, signal),
    ]);
    signal.throwIfAborted();
    if (advice === "resign") {
      match.concession = match.resignationOf(seat);
      return this.#display.keep(match);
    }
    await this.#advance(move, signal);
    if (advice === "draw") match.offerDraw();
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
