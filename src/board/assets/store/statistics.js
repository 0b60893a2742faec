// A person's results against the computer, made afresh from the outcomes of their games.

import { kindOf } from "../game/kinds.js";
import { opponentFor, ratingAfter } from "../game/rating.js";
import { allOutcomes } from "./library.js";
import { seedOf, today } from "./outcome.js";
import { allTotals, bestRecords, NO_GAMES } from "./totals.js";

/** @import { Outcome } from "./outcome.js" */
/** @import { Tally, Totals } from "./totals.js" */

/** @param {string[]} games Values of the option `Game`. @returns {Tally[]} */
export function talliesOf(games) {
  const [outcomes, browsers] = [allOutcomes(), allTotals()];
  return games.map((game) => {
    const own = outcomes.filter((outcome) => outcome.game === game);
    return sum([...own.map(tallyOf), ...browsers.map((totals) => beyond(totals, game, own))]);
  });
}

/** Earlier versions did not count draws, so only those of known games are. @param {string} game */
export const drawsOf = (game) =>
  allOutcomes().filter((outcome) => outcome.game === game && outcome.drawn).length;

/** The person's rating in a value of the option `Game`, and how many games it rests on. @param {string} game */
export function ratingOf(game) {
  const ladder = kindOf(game).ladders[game];
  const games = allOutcomes()
    // A loss in spite of help still tells of a person's strength.
    .filter(({ assisted, won, drawn }) => !(assisted && (won || drawn)))
    .flatMap(({ rated, ...outcome }) => (rated && outcome.game === game ? [{ ...outcome, ...rated }] : []))
    .sort((a, b) => a.at - b.at)
    .map(({ elo, level = 0, won, drawn }) => ({
      opponent: elo ?? ladder[level],
      score: drawn ? 0.5 : Number(won),
    }));
  return { rating: ratingAfter(games, ladder), games: games.length };
}

/** The rating of the next opponent that is matched to the person. @param {string} game */
export const matchedElo = (game) => opponentFor(ratingOf(game).rating, kindOf(game).ladders[game]);

/** @param {Outcome} outcome @returns {Tally} */
function tallyOf({ won, day, record }) {
  const records = won &&
    record && { fastestWin: record.time, fewestMoves: record.moves, bestScore: record.score };
  return {
    ...NO_GAMES,
    played: 1,
    wins: Number(won),
    ...records,
    ...(day !== null && { streak: 1, lastDay: day }),
  };
}

/** What an earlier version counted beyond the games that are still known. @param {Totals} totals @param {string} game @param {Outcome[]} outcomes */
function beyond({ games, seeds }, game, outcomes) {
  const tally = games[game] ?? NO_GAMES;
  const held = new Set(seeds);
  const known = outcomes.filter((outcome) => outcome.inTotals && held.has(seedOf(outcome)));
  const wins = Math.max(0, tally.wins - known.filter(({ inTotals }) => inTotals === "won").length);
  return { ...tally, played: Math.max(wins, tally.played - known.length), wins };
}

/** A streak that is broken counts as 0. @param {Tally[]} tallies @returns {Tally} */
function sum(tallies) {
  const total = { ...NO_GAMES, ...bestRecords(tallies) };
  const firstDay = (/** @type {Tally} */ { lastDay, streak }) => lastDay - streak + 1;
  for (const tally of tallies.toSorted((a, b) => firstDay(a) - firstDay(b))) {
    total.played += tally.played;
    total.wins += tally.wins;
    if (tally.streak > 0 && tally.lastDay > total.lastDay) {
      const goesOn = firstDay(tally) <= total.lastDay + 1;
      total.streak = goesOn ? total.streak + tally.lastDay - total.lastDay : tally.streak;
      total.lastDay = tally.lastDay;
    }
    total.bestStreak = Math.max(total.bestStreak, tally.bestStreak, total.streak);
  }
  return { ...total, streak: today() - total.lastDay > 1 ? 0 : total.streak };
}
