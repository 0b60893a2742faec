// The page's only source of rules: positions, legal moves, their effects and results all come from queries.

import { positionCommand } from "../game/record.js";
import { words } from "../text.js";
import { Engine } from "./engine.js";
import { parseEffect } from "./replies.js";

/** @import { GameRecord } from "../game/record.js" */
/** @import { Effect } from "./replies.js" */

/** @typedef {{ move: string, seat: number, thrown: boolean, effect: Effect }} Played */

/**
 * All that is known of one moment of a game.
 * @typedef {object} Frame
 * @property {string} fen
 * @property {number} seat Who acts, from 0; −1 when nobody can.
 * @property {boolean} throwing
 * @property {string[]} moves The legal moves, or the possible throws.
 * @property {string} result `none` while the game goes on.
 * @property {string} reason
 * @property {number} repetitions
 * @property {Played | null} last What led here.
 * @property {Map<string, Effect>} [effects] Of legal moves; asked for when the frame is first shown.
 */

const FRAME_QUERIES = ["fen", "turn", "moves", "result", "reason", "repetitions"].map(
  (word) => `query ${word}`,
);
const PLIES_PER_MESSAGE = 200;

export class Referee {
  #engine = new Engine("builtin", "referee");

  /** The engine's options, once it has answered anything. */
  get options() {
    return this.#engine.declared;
  }

  /**
   * The start, and a frame after each move.
   * @param {GameRecord} record
   * @param {Frame[][]} known Other lines of the same game, whose frames are used as far as they agree.
   */
  async replay(record, known = []) {
    const shared = known.map((frames) => {
      const fork = frames.findIndex(({ last }, ply) => last && last.move !== record.moves[ply - 1]);
      return frames.slice(0, fork < 0 ? undefined : fork);
    });
    const start = [positionCommand({ ...record, moves: [] }), ...FRAME_QUERIES];
    const frames = shared.sort((a, b) => b.length - a.length).at(0) ?? [
      readFrame(await this.#engine.ask(record.rules, start), null),
    ];
    for (let ply = frames.length - 1; ply < record.moves.length; ply += PLIES_PER_MESSAGE) {
      const before = { ...record, moves: record.moves.slice(0, ply) };
      frames.push(
        ...(await this.follow(before, frames[ply], record.moves.slice(ply, ply + PLIES_PER_MESSAGE))),
      );
    }
    return frames;
  }

  /**
   * A frame after each of `moves`, played on from the end of `record`.
   * @param {GameRecord} record
   * @param {Frame} frame Where `record` ends.
   * @param {string[]} moves
   * @param {AbortSignal} [signal]
   */
  async follow(record, frame, moves, signal) {
    const lines = moves.flatMap((move) => [`query move ${move}`, `moves ${move}`, ...FRAME_QUERIES]);
    const answers = await this.#engine.ask(record.rules, [positionCommand(record), ...lines], signal);
    let before = frame;
    return moves.map((move) => {
      const [effect, ...rest] = answers.splice(0, 1 + FRAME_QUERIES.length);
      before = readFrame(rest, {
        move,
        seat: before.seat,
        thrown: before.throwing,
        effect: parseEffect(effect),
      });
      return before;
    });
  }

  /** What each of `moves` would do. @param {GameRecord} record @param {string[]} moves @param {AbortSignal} signal */
  async effects(record, moves, signal) {
    const lines = [positionCommand(record), ...moves.map((move) => `query move ${move}`)];
    const answers = moves.length > 0 ? await this.#engine.ask(record.rules, lines, signal) : [];
    return new Map(moves.map((move, at) => [move, parseEffect(answers[at])]));
  }

  /** The legal moves after each legal move. @param {string} rules @param {Frame} frame @param {AbortSignal} signal */
  async replies(rules, { fen, moves }, signal) {
    const lines = moves.flatMap((move) => [
      positionCommand({ rules, start: fen, moves: [move] }),
      "query moves",
    ]);
    return (await this.#engine.ask(rules, lines, signal)).map(words);
  }

  /** Each result's chance. @param {GameRecord} record @param {AbortSignal} signal */
  async odds(record, signal) {
    const results = await this.#weightedResults(record, signal);
    return new Map(
      results.map((result) => [
        result,
        (results.lastIndexOf(result) + 1 - results.indexOf(result)) / results.length,
      ]),
    );
  }

  /** Throws the sticks by the engine's odds. @param {GameRecord} record @param {AbortSignal} signal */
  async throwSticks(record, signal) {
    const results = await this.#weightedResults(record, signal);
    return results[randomBelow(results.length)];
  }

  /** Each result as often as its weight. @param {GameRecord} record @param {AbortSignal} signal @returns {Promise<string[]>} */
  async #weightedResults(record, signal) {
    const [answer] = await this.#engine.ask(record.rules, [positionCommand(record), "query odds"], signal);
    return [...answer.matchAll(/(\S+) (\d+)/g)].flatMap(([, result, weight]) =>
      Array(Number(weight)).fill(result),
    );
  }
}

/** @param {number} bound */
export function randomBelow(bound) {
  return Math.floor((crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32) * bound);
}

/** @param {string[]} answers @param {Played | null} last @returns {Frame} */
function readFrame([fen, turn, moves, result, reason, repetitions], last) {
  const seat = turn === "none" ? -1 : Number(turn[1]) - 1;
  const throwing = turn.endsWith("throw");
  return { fen, seat, throwing, moves: words(moves), result, reason, repetitions: Number(repetitions), last };
}
