// How a game against the computer ended for the person who played it. The statistics are made of these.

import { winnerOf } from "../game/match.js";
import { isPlayer } from "../game/players.js";
import { parseRules, START } from "../game/record.js";
import { isCount, isText } from "./storage.js";

/** @import { Match } from "../game/match.js" */

/**
 * @typedef {object} Outcome
 * @property {string} id The game's seed and a hash of its moves and result. Copies of a game share the seed, and count once.
 * @property {string} game The value of the option `Game`.
 * @property {boolean} won
 * @property {boolean} [drawn]
 * @property {{ at: number, level?: number, elo?: number }} [rated] In a game for two, when it first ended, and against what.
 * @property {boolean} [assisted] Whether the person had help, or tried another move, before it ended.
 * @property {"standing" | "withdrawn"} [concession] Only in older saves. Withdrawn, it does not count.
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
 * The outcome of the game's own line, whichever line is on show. Its first ending stands. Only a record can
 * follow, when the computer has resigned and the person plays on to the end.
 * @param {Match} match
 * @returns {Outcome | null}
 */
export function outcomeOf(match) {
  const { soleHuman: seat, outcome: earlier } = match;
  if (!match.counts || seat < 0 || match.start !== START || !match.isOver) return earlier;
  if (earlier && earlier.concession !== "withdrawn")
    return match.concession ? withRecord(earlier, match) : earlier;
  const outcome = {
    id: earlier?.id ?? outcomeId(match.seed, [...match.gameRecord().moves, match.gameResult].join(" ")),
    game: parseRules(match.rules).game,
    day: today(),
    rated: opponentOf(match),
    won: winnerOf(match.gameResult) === seat,
    drawn: match.gameResult === "draw",
    assisted: match.assisted,
  };
  return withRecord(outcome, match);
}

/** @param {Outcome} outcome @param {Match} match @returns {Outcome} */
function withRecord(outcome, match) {
  const { soleHuman: seat, kind } = match;
  const frames = match.lines[Math.max(match.continuation, 0)];
  const end = frames[frames.length - 1];
  const isCleanWin = outcome.won && !match.assisted && winnerOf(end.result) === seat && kind.isFullWin(end);
  if (outcome.record || !isCleanWin) return outcome;
  const moves = frames.filter(({ last }) => last?.seat === seat && !last.thrown).length;
  return { ...outcome, record: { time: match.stopwatch.elapsed, moves, score: kind.score(end, seat) } };
}

/** An outside engine has no rating, and the ratings are of games for two. @param {Match} match */
function opponentOf({ players, elo }) {
  const opponent = players.length === 2 && players.find((player) => player !== "human");
  if (opponent === "matched") return { at: Date.now(), elo };
  return typeof opponent === "number" ? { at: Date.now(), level: opponent } : undefined;
}

/** @param {any} value @returns {value is Outcome} */
export function isOutcome(value) {
  const { id, game, won, day, record, rated, inTotals } = value ?? {};
  return (
    [id, game].every(isText) &&
    typeof won === "boolean" &&
    (day === null || isCount(day)) &&
    (!rated || (isCount(rated.at) && (isCount(rated.elo) || isPlayer(rated.level)))) &&
    (!record || [record.time, record.moves, record.score].every(isCount)) &&
    [undefined, "played", "won"].includes(inTotals)
  );
}

export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
}
