// How a game against the computer ended for the person who played it. The statistics are made of these.

import { winnerOf } from "../game/match.js";
import { parseRules, START } from "../game/record.js";
import { isCount, isText } from "./storage.js";

/** @import { Match } from "../game/match.js" */

/**
 * @typedef {object} Outcome
 * @property {string} id The game's seed and a hash of its first ending. Copies of a game share it, and count once.
 * @property {string} game The value of the option `Game`.
 * @property {boolean} won
 * @property {number | null} day When it first ended, in days since 1970 by the local calendar.
 * @property {{ time: number, moves: number, score: number }} [record] Of a win with no help.
 * @property {"played" | "won"} [inTotals] What the totals of an earlier version hold of it.
 */

/** @param {number} seed @param {string} moves */
export function outcomeId(seed, moves) {
  const hash = [...moves].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);
  return `${seed}-${hash.toString(36)}`;
}

/** @param {Outcome} outcome */
export const seedOf = ({ id }) => parseInt(id);

/**
 * The outcome of the game's own line, whichever line is on show. A game that is taken back keeps the outcome
 * that it had until it ends again.
 * @param {Match} match
 * @returns {Outcome | null}
 */
export function outcomeOf(match) {
  const { soleHuman: seat, outcome: earlier, kind } = match;
  if (!match.isOver || !match.counts || seat < 0 || match.start !== START) return earlier;
  const [frames] = match.lines;
  const end = frames[frames.length - 1];
  const won = winnerOf(end.result) === seat;
  if (earlier) return { ...earlier, won };
  const id = outcomeId(match.seed, match.gameRecord().moves.join(" "));
  const outcome = { id, game: parseRules(match.rules).game, won, day: today() };
  if (!won || match.assisted || !kind.isFullWin(end)) return outcome;
  const moves = frames.filter(({ last }) => last?.seat === seat && !last.thrown).length;
  return { ...outcome, record: { time: match.stopwatch.elapsed, moves, score: kind.score(end, seat) } };
}

/** @param {any} value @returns {value is Outcome} */
export function isOutcome(value) {
  const { id, game, won, day, record, inTotals } = value ?? {};
  return (
    [id, game].every(isText) &&
    typeof won === "boolean" &&
    (day === null || isCount(day)) &&
    (!record || [record.time, record.moves, record.score].every(isCount)) &&
    [undefined, "played", "won"].includes(inTotals)
  );
}

export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
}
