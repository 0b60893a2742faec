// One game: its moves and side lines, its players, and the moment that is on show.

import { kindOf } from "./kinds.js";
import { DEFAULT_STYLE } from "./players.js";
import { NO_WINNER, RESIGNED } from "./record.js";
import { Stopwatch } from "./stopwatch.js";
import { ViewState } from "./view-state.js";

/** @import { Frame } from "../engine/referee.js" */
/** @import { Outcome } from "../store/outcome.js" */
/** @import { Player } from "./players.js" */
/** @import { Ending, GameRecord } from "./record.js" */

/**
 * @typedef {object} Progress
 * @property {Player[]} players Empty in a game that is only looked at.
 * @property {string[][]} teams The names of the people at each seat, in the order in which they take its turns.
 * @property {number} seed
 * @property {number} line As in `ViewState`, like the next two.
 * @property {number} cursor
 * @property {boolean} takingBack
 * @property {number} elapsed Milliseconds of play.
 * @property {boolean} assisted Whether another move was tried or the engine's advice used.
 * @property {boolean} counts Whether its ending goes into the statistics.
 * @property {Outcome | null} outcome What they have of it.
 * @property {string} [style] The value of the option `Style`.
 * @property {number} [elo] The rating of a `matched` player.
 * @property {Concession | null} [concession] How the game's own line was ended, if not on the board.
 * @property {{ draw?: number }} [declined] After how many moves the person last turned down a draw.
 */

/** A resignation or an agreed draw. @typedef {Required<Ending>} Concession */

/** Each line is all its moves from the start. @typedef {Progress & { rules: string, start: string, lines: string[] }} SavedGame */
/** What a games.csv says beyond the moves. @typedef {Ending & { title: () => string, names: string[], isTorn?: boolean }} Source */

/** @type {Concession} */
export const AGREED_DRAW = { result: "draw", reason: "agreed", forfeits: [] };
/** How many moves must pass before the computer offers a draw again. */
const OFFER_INTERVAL = 30;

export class Match {
  /** The position in which the computer has offered a draw. @type {Frame | null} */
  #offer = null;
  /** @type {Source | null} */
  source = null;
  view = new ViewState();

  /** @param {string} id @param {SavedGame} saved @param {Frame[][]} lines Where lines agree, they hold the same frames. */
  constructor(id, saved, lines) {
    this.id = id;
    this.rules = saved.rules;
    this.start = saved.start;
    this.players = saved.players;
    this.teams = saved.teams;
    this.seed = saved.seed;
    this.stopwatch = new Stopwatch(saved.elapsed);
    this.assisted = saved.assisted;
    this.counts = saved.counts;
    this.outcome = saved.outcome;
    this.style = saved.style ?? DEFAULT_STYLE;
    this.elo = saved.elo;
    this.concession = saved.concession ?? null;
    this.declined = { ...saved.declined };
    this.lines = lines;
    this.kind = kindOf(saved.rules);
    this.seats = this.kind.seats(lines[0][0]);
    const { line, cursor } = saved;
    const takingBack = saved.takingBack && !this.isOver;
    this.view.moveTo({
      line,
      cursor,
      takingBack,
      isStepping: !takingBack && cursor < lines[line].length - 1,
    });
  }

  get line() {
    return this.view.line;
  }

  get cursor() {
    return this.view.cursor;
  }

  /** The line on show: the start, and a frame after each move. */
  get frames() {
    return this.lines[this.line];
  }

  get frame() {
    return this.frames[this.cursor];
  }

  get plies() {
    return this.frames.length - 1;
  }

  /** Whether the game itself has ended, whichever line is on show. */
  get isOver() {
    return this.gameResult !== "none";
  }

  get gameResult() {
    return this.concession?.result ?? this.lines[0].at(-1)?.result ?? "none";
  }

  /** Whether other moves may become the game's own. Once it has ended, its line and result stand. */
  get mayRevise() {
    return !this.isOver && !this.source;
  }

  /** The side line that goes on past a concession, or −1. */
  get continuation() {
    const end = this.lines[0].length - 1;
    const goesOn = (/** @type {Frame[]} */ frames) => frames[end] === this.lines[0][end];
    return this.concession ? this.lines.findIndex((frames, line) => line > 0 && goesOn(frames)) : -1;
  }

  /** Whether the latest position is on show, of the game or of its continuation, and play goes on there. */
  get isUnderWay() {
    return [0, this.continuation].includes(this.line) && !this.isPast && this.result === "none";
  }

  /** Whether it has ended on the board, so that nobody can play on. */
  get isPlayedOut() {
    return this.isOver && !this.concession;
  }

  /** Whether a person can give it up. One of several people cannot end it for a table of three or four. */
  get mayResign() {
    const hasResigner = this.seats === 2 ? this.players.includes("human") : this.soleHuman >= 0;
    return hasResigner && !this.isOver && this.lines[0].length > 1;
  }

  /** Whether the engine to act may resign or offer a draw: only to a person, its only rival, and in the game itself. */
  get mayConcede() {
    return this.isLive && this.seats === 2 && this.soleHuman >= 0 && !this.frame.throwing;
  }

  /** Whether the computer's offer of a draw stands at the moment on show. */
  get isDrawOffered() {
    return this.isLive && this.frame === this.#offer && !this.isOver;
  }

  offerDraw() {
    const { draw = -Infinity } = this.declined;
    if (this.kind.hasDraws && Math.abs(this.plies - draw) >= OFFER_INTERVAL) this.#offer = this.frame;
  }

  /** With more than one rival left, nobody has won. @param {number} seat @returns {Concession} */
  resignationOf(seat) {
    const result = this.seats === 2 ? `p${2 - seat}win` : NO_WINNER;
    return { result, reason: RESIGNED, forfeits: [{ seat, cause: RESIGNED }] };
  }

  /** Turns down the offer of a draw, or opens a side line past the concession. Returns the line to play in. */
  playOn() {
    if (this.concession)
      return this.continuation > 0 ? this.continuation : this.lines.push([...this.lines[0]]) - 1;
    this.declined.draw = this.plies;
    this.#offer = null;
    return 0;
  }

  get isPast() {
    return this.cursor < this.plies;
  }

  /** Whether the game's latest position is on show. */
  get isLive() {
    return this.line === 0 && !this.isPast;
  }

  /** The result at the moment on show. At the end of a recorded game the runner's word stands, as after a forfeit. */
  get result() {
    const recorded = this.isLive ? (this.concession ?? this.source)?.result : undefined;
    return recorded && recorded !== "none" ? recorded : this.frame.result;
  }

  /** Whether a person can move here, or will once the engines have. */
  get isPlayable() {
    if (this.view.trial) return this.frame === this.view.trial;
    if (this.isPast) return this.playerAt() === "human";
    return this.result === "none" && this.players.includes("human");
  }

  /** The only seat at which people play, or −1. */
  get soleHuman() {
    const first = this.players.indexOf("human");
    return first === this.players.lastIndexOf("human") ? first : -1;
  }

  /** Who is to act after `ply` moves, if anyone. @returns {Player | undefined} */
  playerAt(ply = this.cursor) {
    const { result, seat } = this.frames[ply];
    const isConceded = this.concession !== null && this.line === 0 && ply === this.plies;
    return result === "none" && !isConceded ? this.players[seat] : undefined;
  }

  /** The member of a seat's team who has its turn after `ply` moves, or is next to. @param {number} seat */
  memberAt(seat, ply = this.cursor) {
    const team = this.teams[seat] ?? [];
    const turnsDone = this.frames
      .slice(1, ply + 1)
      .filter((frame) => frame.last?.seat === seat && frame.seat !== seat).length;
    return team.at(turnsDone % team.length);
  }

  /** A line up to `ply`. @returns {GameRecord} */
  record(ply = this.cursor, frames = this.frames) {
    const moves = frames.slice(1, ply + 1).map((frame) => frame.last?.move ?? "");
    return { rules: this.rules, start: this.start, moves };
  }

  /** The game itself, whichever line is on show. */
  gameRecord() {
    return this.record(Infinity, this.lines[0]);
  }

  /** The throw that is due, if some line has had it. A seat's nth throw is the same in every line, so none can be had again. */
  knownThrow() {
    const throwsOf = (/** @type {Frame[]} */ frames) =>
      frames.flatMap(({ last }) => (last?.thrown && last.seat === this.frame.seat ? [last.move] : []));
    const made = throwsOf(this.frames.slice(0, this.cursor + 1)).length;
    return [this.frames, ...this.lines].map((frames) => throwsOf(frames).at(made)).find(Boolean);
  }

  /** Plays on from the moment on show. Where other moves follow it, they are kept. @param {Frame} frame */
  push(frame) {
    const { cursor, lines, view } = this;
    if (this.isDrawOffered) this.playOn();
    const known = [this.frames, ...lines].find(
      (frames) => frames[cursor] === this.frame && frames[cursor + 1]?.last?.move === frame.last?.move,
    );
    const isGameMove = this.line === 0 && this.mayRevise && (view.takingBack || !this.isPast);
    // One move along a finished side line must not give the game that line's ending.
    const endsLater = known && known.length > cursor + 2 && known.at(-1)?.result !== "none";
    const next = known?.[cursor + 1] ?? frame;
    let { line } = this;
    if (known && !(isGameMove && endsLater)) line = lines.indexOf(known);
    else if (this.isPast) {
      line = lines.push([...this.frames.slice(0, cursor + 1), next]) - 1;
      this.assisted = true;
    } else this.frames.push(next);
    const takingBack = isGameMove && cursor + 2 < lines[line].length;
    view.moveTo({ line, cursor: cursor + 1, takingBack, trial: view.trial });
    if (isGameMove) this.promote();
    this.stopwatch.lap();
  }

  /** Makes the line on show the game, and the game a side line if it has moves of its own. */
  promote() {
    if (this.line === 0 || !this.mayRevise) return;
    const [game] = this.lines;
    const [frames] = this.lines.splice(this.line, 1);
    this.lines.splice(0, Number(frames[game.length - 1] === game.at(-1)), frames);
    this.view.line = 0;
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
    return {
      rules: this.rules,
      start: this.start,
      lines: this.lines.map((frames) => this.record(Infinity, frames).moves.join(" ")),
      players: this.players,
      teams: this.teams,
      seed: this.seed,
      line: this.view.line,
      cursor: this.view.cursor,
      takingBack: this.view.takingBack,
      elapsed: this.stopwatch.elapsed,
      assisted: this.assisted,
      counts: this.counts,
      outcome: this.outcome,
      style: this.style,
      elo: this.elo,
      concession: this.concession,
      declined: this.declined,
    };
  }
}

/** The winning seat, or −1. @param {string} result */
export const winnerOf = (result) => Number(/^p(\d)win$/.exec(result)?.[1] ?? 0) - 1;
