// A game as text: rules, start and moves, as in a runner's games.csv.

import { words } from "../text.js";

/**
 * @typedef {object} GameRecord
 * @property {string} rules Such as `yut Players=3`.
 * @property {string} start `startpos`, or position text.
 * @property {string[]} moves
 */

/** @typedef {{ seat: number, cause: string }} Forfeit */
/** What the runner says of a game's end, which the moves may not show. @typedef {{ result?: string, reason?: string, forfeits?: Forfeit[] }} Ending */

/** @typedef {{ game: string, options: Record<string, string> }} Rules */

export const START = "startpos";
const RESULT = /^(p[1-4]win|draw)$/;
const THROW = /^(do|gae|geol|yut|mo|backdo)$/i;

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

/** Text that `parseRecord` reads back. @param {GameRecord} record */
export const formatRecord = (record) => `${record.rules}\n${positionCommand(record)}`;

/** The part of an address, from `#` on, that holds a record. @param {GameRecord} record @param {Ending} ending */
export function fragmentOf({ rules, start, moves }, { result = "", reason = "", forfeits = [] } = {}) {
  const faults = forfeits.map(({ seat, cause }) => `p${seat + 1}:${cause}`);
  const ending = RESULT.test(result) ? ["result", result, reason, ...faults] : [];
  const text = [rules, start === START ? "" : start, "moves", ...moves, ...ending].join(" ");
  return `#${words(text).map(encodeURIComponent).join("_").replaceAll("%3D", "=")}`;
}

/** Such as `p1:time p2:hang`. @param {string} text @returns {Forfeit[]} */
export function parseForfeits(text) {
  return [...text.matchAll(/p(\d):(\S+)/g)].map(([, seat, cause]) => ({ seat: Number(seat) - 1, cause }));
}

/** What follows the word `result` in a link. @param {string} text @returns {Ending} */
export function parseEnding(text) {
  const [result, ...rest] = split(text).ending;
  if (result === undefined) return {};
  if (!RESULT.test(result)) throw new Error(`'${result}' is not a result`);
  return {
    result,
    reason: rest.find((word) => !word.includes(":")),
    forfeits: parseForfeits(rest.join(" ")),
  };
}

/** The words of a game, and those of its ending. @param {string} text */
function split(text) {
  const [, fragment] = /#(\S+)/.exec(text) ?? [];
  const plain = fragment ? decodeURIComponent(fragment).replaceAll("_", " ") : text;
  const unnumbered = words(plain).filter((word) => !/^\d+\.$/.test(word) || fragment);
  // A link is often sent with the rest of a sentence stuck to it.
  const parts = words(unnumbered.join(" ").replace(/[\p{P}>]+$/u, ""));
  const at = [...parts, "result"].indexOf("result");
  return { parts: parts.slice(0, at), ending: parts.slice(at + 1) };
}

/**
 * Reads position text, a move list or a `position` command, each with or without rules before it, or a link.
 * Only the shape is judged here: the referee decides whether it is legal.
 * @param {string} text
 * @param {string} currentRules Used when the text names none and looks like the same game.
 * @returns {GameRecord[]} What it may mean, the likeliest first: `yut` names both a game and a throw.
 */
export function parseRecord(text, currentRules) {
  const { parts } = split(text);
  if (parts.length === 0) throw new Error("there is no text");
  if (!/^(yote|yut$)/i.test(parts[0])) return [readBody("", parts, currentRules)];

  const rulesEnd = [...parts, ""].findIndex((word, at) => at > 0 && !word.includes("="));
  const rules = [parts[0].toLowerCase(), ...parts.slice(1, rulesEnd)].join(" ");
  const named = readBody(rules, parts.slice(rulesEnd), currentRules);
  if (rules !== "yut") return [named];
  const implied = { ...named, rules: guessRules(named.start, named.moves, rules) };
  return THROW.test(parts[1] ?? "") ? [implied, readBody("", parts, currentRules)] : [implied];
}

/** @param {string} rules @param {string[]} parts @param {string} currentRules @returns {GameRecord} */
function readBody(rules, parts, currentRules) {
  const body = parts
    .map((word) => word.toLowerCase())
    .filter((word) => !["position", "fen", START].includes(word));
  const end = body.includes("moves") ? body.indexOf("moves") : body[0]?.includes("/") ? body.length : 0;
  const start = body.slice(0, end).join(" ") || START;
  const moves = body.slice(end).filter((word) => word !== "moves");
  return { rules: rules || guessRules(start, moves, currentRules), start, moves };
}

/** @param {string} start @param {string[]} moves @param {string} currentRules */
function guessRules(start, moves, currentRules) {
  const current = parseRules(currentRules);
  if (start === START && moves.length === 0) return currentRules;
  const isYut = start === START ? THROW.test(moves[0]) : /(throw|move)$/.test(start);
  if (!isYut && /[a-f]\d|[wb] \d/.test(`${start} ${moves[0]}`))
    return current.game === "yut" ? "yote" : currentRules;
  if (!isYut) return currentRules;

  const options = current.game === "yut" ? current.options : {};
  if ([start, ...moves].some((text) => text.includes("backdo"))) options.BackDo = "true";
  if (moves.some((move) => move.includes("-"))) options.Shortcuts = "optional";
  if (/\db/.test(start)) Object.assign(options, { BackDo: "true", Retrace: "true" });
  if (start !== START) {
    const seats = words(start)[0].split("/");
    Object.assign(options, { Players: seats.length, Pieces: seats[0].split(",").length });
  }
  return formatRules({ game: "yut", options });
}
