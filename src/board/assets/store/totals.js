// The running totals that earlier versions kept. They may count games that are gone, so they cannot be made again.

import { isCount, isList, load, save } from "./storage.js";

export const NO_GAMES = {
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
/** One browser's tally for each value of `Game`, and the seeds of the games that it held. @typedef {{ games: Record<string, Tally>, seeds: number[] }} Totals */

export const TOTALS_NAME = "totals";

/** @type {import("./storage.js").Format<{ browsers: Totals[] }>} */
export const TOTALS = {
  what: "statistics",
  version: 2,
  /** @returns {value is { browsers: Totals[] }} */
  isSound: (value) =>
    isList(value.browsers, (totals) => isList(totals?.seeds, isCount) && hasTallies(totals)),
};

export const allTotals = () => load(TOTALS_NAME, TOTALS)?.browsers ?? [];

/**
 * Another browser's totals add to these. Totals that are equal or share a game are one browser's at two times.
 * @param {Totals} added
 * @param {string} [old] The name of a value that they replace.
 */
export function addTotals(added, old) {
  const seeds = new Set(added.seeds);
  const isSameBrowser = (/** @type {Totals} */ other) =>
    other.seeds.some((seed) => seeds.has(seed)) ||
    (Math.min(seeds.size, other.seeds.length) === 0 &&
      JSON.stringify(other.games) === JSON.stringify(added.games));
  const here = allTotals();
  const merged = here.filter(isSameBrowser).reduce(merge, added);
  save(TOTALS_NAME, TOTALS, { browsers: [...here.filter((other) => !isSameBrowser(other)), merged] }, old);
}

/** The best of each record. @param {Pick<Tally, "fastestWin" | "fewestMoves" | "bestScore">[]} tallies */
export function bestRecords(tallies) {
  const best = (/** @type {keyof (typeof tallies)[0]} */ key, /** @type {typeof Math.min} */ pick) => {
    const figures = tallies.flatMap((tally) => tally[key] ?? []);
    return figures.length > 0 ? pick(...figures) : null;
  };
  return {
    fastestWin: best("fastestWin", Math.min),
    fewestMoves: best("fewestMoves", Math.min),
    bestScore: best("bestScore", Math.max),
  };
}

/** @param {any} value @returns {value is Pick<Totals, "games">} */
export function hasTallies(value) {
  const isTally = (/** @type {any} */ tally) =>
    Object.entries(NO_GAMES).every(([key, blank]) => isCount(tally?.[key]) || tally?.[key] === blank);
  return value?.games instanceof Object && Object.values(value.games).every(isTally);
}

/** @param {Totals} first @param {Totals} second @returns {Totals} */
function merge(first, second) {
  const games = Object.keys({ ...first.games, ...second.games }).map((game) => {
    const [a, b] = [first.games[game] ?? NO_GAMES, second.games[game] ?? NO_GAMES];
    const { played, wins } = (a.played - b.played || a.wins - b.wins) > 0 ? a : b;
    const latest = a.lastDay > b.lastDay ? a : b;
    const bestStreak = Math.max(a.bestStreak, b.bestStreak);
    return [game, { ...latest, played, wins, ...bestRecords([a, b]), bestStreak }];
  });
  return { games: Object.fromEntries(games), seeds: [...new Set([...first.seeds, ...second.seeds])] };
}
