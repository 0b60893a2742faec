// The saves of earlier versions: `game.SLOT.KIND` with `slot.SLOT` (0.1.0), `match.ID` (0.1.1), and `statistics`.

import { parseRules } from "../game/record.js";
import { saveBookmark } from "./bookmark.js";
import { addGame, allGames, allOutcomes, GAME } from "./library.js";
import { outcomeId, seedOf } from "./outcome.js";
import { attempt, hasCopies, isCount, isList, isText, load, namesUnder, remove } from "./storage.js";
import { addTotals, allTotals, hasTallies } from "./totals.js";

/** @import { Bookmark } from "./bookmark.js" */
/** @import { Entry, StoredGame } from "./library.js" */
/** @import { Format } from "./storage.js" */

const TAB_KEY = "yote-board.slot";
export const OLD_TOTALS_NAME = "statistics";

/** @type {Format<Pick<import("./totals.js").Totals, "games">>} */
export const OLD_TOTALS = { what: "statistics", version: 1, isSound: hasTallies };

/** @type {Format<any>} */
export const OLD_GAME = {
  what: GAME.what,
  version: 1,
  /** @returns {value is any} */
  isSound(value) {
    const old = withLines(value);
    const isCounted = ["no", "played", "won", "never"].includes(old.counted);
    return isCounted && isText(old.rules) && isList(old.lines, isText) && GAME.isSound(upgrade(old));
  },
};

/** @type {Format<{ current: string, savedAt: number }>} */
const SLOT = {
  what: "bookmark",
  version: 1,
  /** @returns {value is { current: string, savedAt: number }} */
  isSound: (value) => isText(value.current) && isCount(value.savedAt),
};

/** @param {string} name */
export const isOldGame = (name) => /^(match|game)\./.test(name);

/** @param {string} name @param {any} value Of the format `OLD_GAME`. @returns {Entry} */
export function fromOldGame(name, value, playedAt = 0) {
  const id = name.startsWith("match.") ? name.slice("match.".length) : `${value.seed.toString(36)}-${name}`;
  return { id, game: upgrade({ playedAt, ...withLines(value) }) };
}

/**
 * Moves the old saves into the library. Each stays stored until its successor is, so a full storage loses none,
 * and the next visit goes on with the rest.
 */
export function migrate() {
  const names = namesUnder("").filter(isOldGame);
  const totals = load(OLD_TOTALS_NAME, OLD_TOTALS);
  if (names.length === 0 && !totals) return;
  const here = allGames();
  const seeds = [];
  /** @type {Map<string, Bookmark & { savedAt: number }>} */
  const slots = new Map();
  for (const name of names) {
    const old = load(name, OLD_GAME);
    if (!old) continue;
    const [prefix, slot, kind] = name.split(".");
    const { current = kind, savedAt = 0 } = (prefix === "game" && load(`slot.${slot}`, SLOT)) || {};
    const { id } = addGame(fromOldGame(name, old, savedAt), here, name);
    seeds.push(old.seed);
    if (prefix === "game")
      slots.set(slot, { kind: current, games: { ...slots.get(slot)?.games, [kind]: id }, savedAt });
  }
  if (totals)
    addTotals({ games: totals.games, seeds: [...new Set([...seeds, ...unclaimedSeeds()])] }, OLD_TOTALS_NAME);

  // The tab's own slot is opened, or else the one last played in.
  const own = slots.get(attempt(() => sessionStorage.getItem(TAB_KEY)) ?? "");
  const slot = own ?? [...slots.values()].sort((a, b) => b.savedAt - a.savedAt).at(0);
  if (slot) saveBookmark({ kind: slot.kind, games: slot.games });
  // A slot's date is needed for as long as its games are stored in the old form.
  if (!hasCopies()) namesUnder("slot.").forEach(remove);
}

/** Of games that moved at an earlier visit, when there was no room to move their totals. */
function unclaimedSeeds() {
  const claimed = new Set(allTotals().flatMap(({ seeds }) => seeds));
  const counted = allOutcomes().filter(({ inTotals }) => inTotals);
  return counted.map(seedOf).filter((seed) => !claimed.has(seed));
}

/** A game of 0.1.0 in the shape of 0.1.1. @param {any} value */
function withLines({ moves, ...old }) {
  if (typeof old.counted !== "boolean") return old;
  const more = { lines: [moves], teams: [], line: 0, takingBack: false, result: "" };
  return { ...old, ...more, counted: old.counted ? "never" : "no" };
}

/** @param {any} value @returns {StoredGame} */
function upgrade({ counted, ...old }) {
  const outcome = ["played", "won"].includes(counted) && {
    id: outcomeId(old.seed, old.lines[0] ?? ""),
    game: parseRules(old.rules).game,
    won: counted === "won",
    drawn: old.result === "draw",
    day: null,
    inTotals: counted,
  };
  return { playedAt: 0, ...old, counts: counted !== "never", outcome: outcome || null };
}
