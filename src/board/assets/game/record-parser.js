// Reads a game from a link or from pasted text. Only the shape is judged here: the referee decides what is legal.

import { t } from "../lang/language.js";
import { words } from "../text.js";
import { findKind, KINDS } from "./kinds.js";
import { formatRules, isResult, parseForfeits, parseRules, START } from "./record.js";

/** @import { Kind } from "./kinds.js" */
/** @import { Ending, GameRecord } from "./record.js" */

/** What follows the word `result` in a link. @param {string} text @returns {Ending} */
export function parseEnding(text) {
  const [result, ...rest] = split(text).ending;
  if (result === undefined) return {};
  if (!isResult(result)) throw new Error(t.causes.notResult(result));
  return {
    result,
    reason: rest.find((word) => !word.includes(":")),
    forfeits: parseForfeits(rest.join(" ")),
  };
}

/** The words of a game, and those of its ending. @param {string} text */
function split(text) {
  const [, fragment] = /#(\S+)/.exec(text) ?? [];
  const plain = fragment ? decode(fragment).replaceAll("_", " ") : text;
  const unnumbered = words(plain).filter((word) => !/^\d+\.$/.test(word) || fragment);
  // A link is often sent with the rest of a sentence stuck to it.
  const parts = words(unnumbered.join(" ").replace(/[\p{P}>]+$/u, ""));
  const at = [...parts, "result"].indexOf("result");
  return { parts: parts.slice(0, at), ending: parts.slice(at + 1) };
}

/** @param {string} fragment */
function decode(fragment) {
  try {
    return decodeURIComponent(fragment);
  } catch (cause) {
    throw new Error(t.causes.brokenLink, { cause });
  }
}

/**
 * Reads position text, a move list or a `position` command, each with or without rules before it, or a link.
 * @param {string} text
 * @param {string} [currentRules] Used when the text names none, unless it is in another game's notation.
 * @returns {GameRecord[]} What it may mean, the likeliest first: a word can name both a game and a move.
 */
export function parseRecord(text, currentRules) {
  const { parts } = split(text);
  if (parts.length === 0) throw new Error(t.causes.noText);
  const game = parts[0].toLowerCase();
  const kind = findKind(game);
  if (!kind && parts[1]?.includes("=")) throw new Error(t.causes.noSuchGame(game));
  if (!kind) return [readUnnamed(parts, currentRules)];

  const rulesEnd = [...parts, ""].findIndex((word, at) => at > 0 && !word.includes("="));
  const body = readBody(parts.slice(rulesEnd));
  if (rulesEnd > 1) return [{ rules: [game, ...parts.slice(1, rulesEnd)].join(" "), ...body }];
  const named = withImpliedRules(kind, game, body);
  const isAlsoMove = [game, parts[1] ?? ""].every((word) => kind.recognises(START, [word.toLowerCase()]));
  return isAlsoMove ? [named, readUnnamed(parts, currentRules)] : [named];
}

/** @param {string[]} parts @param {string} [currentRules] @returns {GameRecord} */
function readUnnamed(parts, currentRules) {
  const body = readBody(parts);
  const kind = KINDS.find(({ recognises }) => recognises(body.start, body.moves));
  const isCurrent = currentRules !== undefined && (!kind || findKind(parseRules(currentRules).game) === kind);
  if (kind) return withImpliedRules(kind, isCurrent ? currentRules : kind.id, body);
  // The referee will name the word that is at fault.
  if (isCurrent) return { rules: currentRules, ...body };
  throw new Error(t.causes.noGameNamed);
}

/** @param {string[]} parts */
function readBody(parts) {
  const body = parts
    .map((word) => word.toLowerCase())
    .filter((word) => !["position", "fen", START].includes(word));
  const end = body.includes("moves") ? body.indexOf("moves") : body[0]?.includes("/") ? body.length : 0;
  return {
    start: body.slice(0, end).join(" ") || START,
    moves: body.slice(end).filter((word) => word !== "moves"),
  };
}

/** @param {Kind} kind @param {string} rules @param {Omit<GameRecord, "rules">} body @returns {GameRecord} */
function withImpliedRules(kind, rules, { start, moves }) {
  const { game, options } = parseRules(rules);
  const implied = kind.recognises(start, moves) ? kind.impliedRules(start, moves) : {};
  return { rules: formatRules({ game, options: { ...options, ...implied } }), start, moves };
}
