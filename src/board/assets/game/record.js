// A game as text: rules, start and moves, as in a runner's games.csv.

import { words } from "../text.js";

/**
 * @typedef {object} GameRecord
 * @property {string} rules Such as `yut Players=3`.
 * @property {string} start `startpos`, or position text.
 * @property {string[]} moves
 */

/** @typedef {{ seat: number, cause: string }} Forfeit */
/** What the moves may not show of a game's end. @typedef {{ result?: string, reason?: string, forfeits?: Forfeit[] }} Ending */

/** @typedef {{ game: string, options: Record<string, string> }} Rules */

export const START = "startpos";
export const RESIGNED = "resigned";
/** The result when one of three or four has resigned. */
export const NO_WINNER = "nowinner";

/** @param {string} word */
export const isResult = (word) => /^(p[1-4]win|draw)$/.test(word) || word === NO_WINNER;

/** @param {string} text @returns {Rules} */
export function parseRules(text) {
  const [game = "", ...options] = words(text);
  const pairs = options.map((option) => [option.split("=")[0], option.split("=")[1] ?? ""]);
  return { game: game.toLowerCase(), options: Object.fromEntries(pairs) };
}

/** @param {Rules} rules */
export function formatRules({ game, options }) {
  return [game, ...Object.entries(options).map((option) => option.join("="))].join(" ");
}

/** An option's value in lower case, if the rules set it. @param {string} rules @param {string} name */
export function ruleOption(rules, name) {
  const options = Object.entries(parseRules(rules).options);
  return options.findLast(([key]) => key.toLowerCase() === name.toLowerCase())?.[1].toLowerCase();
}

/** @param {GameRecord} record */
export function positionCommand({ start, moves }) {
  const base = start === START ? START : `fen ${words(start).join(" ")}`;
  return `position ${base}${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`;
}

/** Text that `parseRecord` and `parseEnding` read back. @param {GameRecord} record @param {Ending} [ending] */
export function formatRecord(record, ending) {
  return [record.rules, positionCommand(record), endingWords(ending).join(" ")].join("\n").trim();
}

/** The part of an address, from `#` on, that holds a record. @param {GameRecord} record @param {Ending} [ending] */
export function fragmentOf({ rules, start, moves }, ending) {
  const text = [rules, start === START ? "" : start, "moves", ...moves, ...endingWords(ending)].join(" ");
  return `#${words(text).map(encodeURIComponent).join("_").replaceAll("%3D", "=")}`;
}

/** @param {Ending} ending */
function endingWords({ result = "", reason = "", forfeits = [] } = {}) {
  const faults = forfeits.map(({ seat, cause }) => `p${seat + 1}:${cause}`);
  return isResult(result) ? ["result", result, reason, ...faults] : [];
}

/** Such as `p1:time p2:hang`. @param {string} text @returns {Forfeit[]} */
export function parseForfeits(text) {
  return [...text.matchAll(/p(\d):(\S+)/g)].map(([, seat, cause]) => ({ seat: Number(seat) - 1, cause }));
}
