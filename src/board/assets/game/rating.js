// A person's rating on the engine's scale, from their results.
//
// The scale is thousands of points wide, and ten games must find a person on it. So this keeps the chance of every
// rating, and not one number with a step size: a run of wins or losses then moves it as far as it should.

/** @typedef {{ opponent: number, score: number }} RatedGame The score is 1, ½ or 0. */

const POINTS = 120;
/** The share of games that tell nothing of strength, as when a person is called away. */
const NOISE = 0.04;
/** How far a person's strength may move from one game to the next, as a share of the scale. */
const DRIFT = 0.02;
/** Older games have long ceased to matter. */
const REMEMBERED = 100;

/**
 * @param {RatedGame[]} games In the order of play.
 * @param {number[]} ladder The ratings of the lowest `Elo` and of each level.
 */
export function ratingAfter(games, ladder) {
  const [least, most] = [ladder[0], ladder[ladder.length - 1]];
  const width = most - least;
  const ratings = Array.from(
    { length: POINTS },
    (_, at) => least + width * ((1.3 * at) / (POINTS - 1) - 0.15),
  );
  const bell = (/** @type {number} */ distance, /** @type {number} */ spread) =>
    Math.exp(-0.5 * (distance / (spread * width)) ** 2);
  const drift = ratings.map((rating) => bell(rating - ratings[0], DRIFT));
  // A newcomer is taken to be a little weaker than `easy`.
  let weights = ratings.map((rating) => bell(rating - ladder[3], 0.35));
  for (const { opponent, score } of games.slice(-REMEMBERED)) {
    const updated = weights.map((weight, at) => {
      const win = NOISE / 2 + (1 - NOISE) / (1 + 10 ** ((opponent - ratings[at]) / 400));
      return weight * win ** score * (1 - win) ** (1 - score);
    });
    const total = sum(updated);
    weights = updated.map(
      (_, to) => sum(updated.map((weight, from) => weight * drift[Math.abs(to - from)])) / total,
    );
  }
  return Math.max(0, Math.round(sum(weights.map((weight, at) => weight * ratings[at])) / sum(weights)));
}

/** The `Elo` of the next opponent, which ends at the last level below full strength. @param {number} rating @param {number[]} ladder */
export const opponentFor = (rating, ladder) =>
  Math.min(Math.max(rating, ladder[0]), ladder[ladder.length - 2]);

/** @param {number[]} values */
const sum = (values) => values.reduce((a, b) => a + b, 0);
