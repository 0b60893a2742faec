// A person's results against the computer on this device, for each value of the option `Game`.

import { winnerOf } from "../game/match.js";
import { parseRules, START } from "../game/record.js";
import { isCount, load, save } from "./storage.js";

/** @import { Match } from "../game/match.js" */

const NO_GAMES = {
  played: 0,
  wins: 0,
  /** In ms. @type {number | null} */
  fastestWin: null,
  /** @type {number | null} */
  fewestMoves: null,
  /** @type {number | null} */
  bestScore: null,
  /** Days in a row with a finished game, up to `lastDay`. */
  streak: 0,
  bestStreak: 0,
  /** In days since 1970, by the local calendar. */
  lastDay: 0,
};

/** @typedef {typeof NO_GAMES} Tally */

/** A game's tally, with a broken streak shown as 0. @param {string} game @returns {Tally} */
export function tallyOf(game) {
  const tally = loadAll()[game] ?? NO_GAMES;
  return { ...tally, streak: today() - tally.lastDay > 1 ? 0 : tally.streak };
}

/** Counts a finished game, once, if one person played it against engines from the start. @param {Match} match */
export function countGame(match) {
  const seat = match.soleHuman;
  if (!match.isOver || match.counted || seat < 0 || match.start !== START) return;
  match.counted = true;
  const { game } = parseRules(match.rules);
  const tally = tallyOf(game);
  const won = winnerOf(match.lastFrame.result) === seat;
  tally.played += 1;
  tally.wins += Number(won);
  if (today() > tally.lastDay) tally.streak += 1;
  tally.lastDay = today();
  tally.bestStreak = Math.max(tally.bestStreak, tally.streak);
  if (won && !match.assisted) {
    const moves = match.frames.filter(({ last }) => last?.seat === seat && !last.thrown).length;
    tally.fastestWin = Math.min(tally.fastestWin ?? Infinity, match.elapsed);
    tally.fewestMoves = Math.min(tally.fewestMoves ?? Infinity, moves);
    tally.bestScore = Math.max(tally.bestScore ?? 0, match.kind.score(match.lastFrame, seat));
  }
  save("statistics", { games: { ...loadAll(), [game]: tally } });
}

/** Read afresh each time, since other tabs add to it. */
function loadAll() {
  return load("statistics", "table of statistics", isSound)?.games ?? {};
}

/** @param {any} value @returns {value is { games: Record<string, Tally> }} */
function isSound(value) {
  const { games } = value;
  const isTally = (/** @type {any} */ tally) =>
    Object.entries(NO_GAMES).every(([key, blank]) => isCount(tally?.[key]) || tally?.[key] === blank);
  return games instanceof Object && Object.values(games).every(isTally);
}

function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
}
