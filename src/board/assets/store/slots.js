// The first format of saved games: numbered slots, one to a tab, each with one game of a kind.

import { saveBookmark } from "./bookmark.js";
import { addGame, GAME_PREFIX, isStoredGame } from "./library.js";
import { attempt, isCount, isLasting, isText, load, namesUnder, remove } from "./storage.js";

/** @import { Bookmark } from "./bookmark.js" */

const TAB_KEY = "yote-board.slot";

/** Moves every slot's games into the library. The tab's own slot, or else the last played in, is opened. */
export function emptySlots() {
  /** @type {Map<string, Bookmark & { savedAt: number }>} */
  const slots = new Map();
  const moved = [];
  for (const name of namesUnder("game.")) {
    const [, number, kind] = name.split(".");
    const old = load(name, "saved game", isSlotGame);
    if (!old) continue;
    const { current = kind, savedAt = 0 } = load(`slot.${number}`, "note of the last game", isHeader) ?? {};
    const { id } = addGame(fromSlotGame(old, savedAt));
    slots.set(number, { kind: current, games: { ...slots.get(number)?.games, [kind]: id }, savedAt });
    if (isLasting(GAME_PREFIX + id)) moved.push(name);
  }
  const own = slots.get(attempt(() => sessionStorage.getItem(TAB_KEY)) ?? "");
  const slot = own ?? [...slots.values()].sort((a, b) => b.savedAt - a.savedAt).at(0);
  if (!slot) return;
  saveBookmark({ kind: slot.kind, games: slot.games });
  moved.forEach(remove);
  if (namesUnder("game.").length === 0) namesUnder("slot.").forEach(remove);
}

/** @param {any} old @param {number} playedAt */
export function fromSlotGame({ moves, counted, ...rest }, playedAt) {
  const more = { teams: [], line: 0, takingBack: false, result: "", playedAt };
  return { ...rest, ...more, lines: [moves], counted: counted ? "never" : "no" };
}

/** @param {any} value @returns {value is object} */
function isSlotGame(value) {
  return typeof value.counted === "boolean" && isStoredGame(fromSlotGame(value, 0));
}

/** @param {any} value @returns {value is { current: string, savedAt: number }} */
function isHeader(value) {
  return isText(value.current) && isCount(value.savedAt);
}
