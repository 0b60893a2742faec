// Who can sit at a seat.

/** A person, the engine named by `--engine`, or the built-in engine at a level. @typedef {"human" | "guest" | number} Player */

export const TOP_LEVEL = 10;
export const NAMED_LEVELS = { Easy: 4, Medium: 6, Hard: 9 };

/** @param {number} level */
export function levelName(level) {
  return Object.entries(NAMED_LEVELS).find(([, named]) => named === level)?.[0] ?? `Level ${level}`;
}

/** @param {unknown} value @returns {value is Player} */
export function isPlayer(value) {
  const isLevel = Number.isInteger(value) && Number(value) >= 1 && Number(value) <= TOP_LEVEL;
  return isLevel || value === "human" || value === "guest";
}
