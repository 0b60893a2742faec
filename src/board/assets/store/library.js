// Every game that was played on this device, each under a name of its own, and the outcomes of those deleted.

import { findKind } from "../game/kinds.js";
import { isPlayer } from "../game/players.js";
import { isResult, parseRules, START } from "../game/record.js";
import { t } from "../lang/language.js";
import { isOutcome, seedOf } from "./outcome.js";
import {
  isCount,
  isLasting,
  isList,
  isText,
  load,
  namesUnder,
  remove,
  save,
  setAside,
  unsavedNames,
} from "./storage.js";
import { TOTALS_NAME } from "./totals.js";

/** @import { SavedGame } from "../game/match.js" */
/** @import { Outcome } from "./outcome.js" */
/** @import { Format } from "./storage.js" */

/** `result` is the game's, or empty if unknown; `playedAt` is its last move's time. @typedef {SavedGame & { result: string, playedAt: number }} StoredGame */
/** @typedef {{ id: string, game: StoredGame }} Entry */

export const GAME_PREFIX = "saved.";
export const OUTCOME_PREFIX = "outcome.";

/** @type {Format<StoredGame>} */
export const GAME = { what: "game", version: 2, isSound: isStoredGame };
/** @type {Format<Outcome>} */
export const OUTCOME = { what: "statistics", version: 2, isSound: isOutcome };

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {string} id */
export const loadGame = (id) => load(GAME_PREFIX + id, GAME);

/** @param {string} id @param {StoredGame} game @param {string} [old] The name of a value that it replaces. */
export const saveGame = (id, game, old) => save(GAME_PREFIX + id, GAME, game, old);

/** Whether a reload would find the game as it is now. @param {string} id */
export const isSaved = (id) => isLasting(GAME_PREFIX + id);

/** Its outcome stays, so that making room does not change the statistics. @param {string} id */
export function removeGame(id) {
  const outcome = loadGame(id)?.outcome;
  if (outcome) save(OUTCOME_PREFIX + outcome.id, OUTCOME, outcome, GAME_PREFIX + id);
  else remove(GAME_PREFIX + id);
}

/** @param {string} id @param {string} why */
export const setGameAside = (id, why) => setAside(GAME_PREFIX + id, GAME.what, why);

/** Whether there is nothing in a game to keep. @param {SavedGame} game */
export const isBlank = ({ lines, start }) => lines[0] === "" && start === START;

/** The last played first. */
export const allGames = () => gamesAmong(namesUnder(GAME_PREFIX));

/** The games that a reload would lose, or set back. */
export const unsavedGames = () => gamesAmong(unsavedNames()).filter(({ game }) => !isBlank(game));

/** What a reload would lose, as a sentence, or empty. */
export function describeUnsaved() {
  const { length } = unsavedGames();
  const isStatistic = (/** @type {string} */ name) => name.startsWith(OUTCOME_PREFIX) || name === TOTALS_NAME;
  return length > 0 || unsavedNames().some(isStatistic) ? t.saves.unsaved(length) : "";
}

/** One for each game, however many copies of it there are. Where they end differently, the first ending stands. */
export function allOutcomes() {
  const ofDeleted = namesUnder(OUTCOME_PREFIX).flatMap((name) => load(name, OUTCOME) ?? []);
  const ofKept = allGames().flatMap(({ game }) => game.outcome ?? []);
  // Of copies with one ending, the one played last may have gone on to a record.
  const latest = new Map([...ofDeleted, ...ofKept.reverse()].map((outcome) => [outcome.id, outcome]));
  const counted = [...latest.values()].filter(({ concession }) => concession !== "withdrawn");
  const lastFirst = counted.sort((a, b) => byEnding(b, a));
  return [...new Map(lastFirst.map((outcome) => [`${outcome.game} ${seedOf(outcome)}`, outcome])).values()];
}

/** The earlier first, or else the one that was not won. @param {Outcome} a @param {Outcome} b */
const byEnding = (a, b) =>
  (a.rated?.at ?? 0) - (b.rated?.at ?? 0) || (a.day ?? 0) - (b.day ?? 0) || Number(a.won) - Number(b.won);

/**
 * Takes in a game from elsewhere, and loses no move of one that is here.
 * @param {Entry} entry
 * @param {Entry[]} here
 * @param {string} [old] The name of a value that it replaces.
 */
export function addGame({ id: wanted, game }, here, old) {
  const whole = here.find((other) => holds(other.game, game));
  const same = whole ?? here.find((other) => holds(game, other.game));
  const id = same?.id ?? (here.some((other) => other.id === wanted) ? newId() : wanted);
  const [longer, shorter] = whole ? [whole.game, game] : [game, same?.game];
  const outcome = longer.outcome ?? shorter?.outcome ?? null;
  if (!whole || old || outcome !== longer.outcome) saveGame(id, { ...longer, outcome }, old);
  // Or a second, different continuation in the same file would overwrite this one.
  if (same) same.game = { ...longer, outcome };
  return { id, isNew: !whole };
}

/** @param {string[]} names @returns {Entry[]} */
function gamesAmong(names) {
  const ids = names
    .filter((name) => name.startsWith(GAME_PREFIX))
    .map((name) => name.slice(GAME_PREFIX.length));
  const games = ids.flatMap((id) => {
    const game = loadGame(id);
    return game ? [{ id, game }] : [];
  });
  return games.sort((a, b) => b.game.playedAt - a.game.playedAt);
}

/** Whether `whole` is the same game as `part`, and has all its moves and its ending. @param {StoredGame} whole @param {StoredGame} part */
function holds(whole, part) {
  const isIn = (/** @type {string} */ moves) =>
    moves === "" || whole.lines.some((line) => `${line} `.startsWith(`${moves} `));
  const isSame = whole.seed === part.seed && whole.rules === part.rules && whole.start === part.start;
  const isWithdrawn = whole.outcome?.concession === "withdrawn";
  const hasEnding =
    !isResult(part.result) ||
    isWithdrawn ||
    (whole.lines[0] === part.lines[0] && whole.concession?.result === part.concession?.result);
  return isSame && hasEnding && part.lines.every(isIn);
}

/** @param {any} value */
function isConcession({ result, reason, forfeits }) {
  return (
    isResult(result) &&
    isText(reason) &&
    isList(forfeits, (fault) => isCount(fault?.seat) && isText(fault.cause))
  );
}

/** @param {any} value @returns {value is StoredGame} */
function isStoredGame(value) {
  return (
    [value.rules, value.start, value.result].every(isText) &&
    findKind(parseRules(value.rules).game) !== undefined &&
    (value.style === undefined || isText(value.style)) &&
    (value.elo === undefined || isCount(value.elo)) &&
    (!value.concession || isConcession(value.concession)) &&
    Object.values(value.declined ?? {}).every(isCount) &&
    [value.seed, value.line, value.cursor, value.elapsed, value.playedAt].every(isCount) &&
    [value.assisted, value.takingBack, value.counts].every((flag) => typeof flag === "boolean") &&
    (value.outcome === null || isOutcome(value.outcome)) &&
    isList(value.lines, isText) &&
    value.line < value.lines.length &&
    isList(value.players, isPlayer) &&
    isList(value.teams, (team) => isList(team, isText))
  );
}
