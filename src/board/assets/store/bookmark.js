// Which games a tab has open. A reload keeps them, and a new tab begins with those last played in any tab.

import { attempt, isText, load, save } from "./storage.js";

/** The kind on show, and each kind's game. @typedef {{ kind: string, games: Record<string, string | undefined> }} Bookmark */

const TAB_KEY = "yote-board.bookmark";
const BOOKMARK = { what: "bookmark", version: 1, isSound: isBookmark };

/** @returns {Bookmark} */
export function loadBookmark() {
  const own = attempt(() => JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "null"));
  return own && isBookmark(own) ? own : (loadShared() ?? { kind: "", games: {} });
}

/** @param {Bookmark} bookmark */
export function saveBookmark(bookmark) {
  const { kind, games } = bookmark;
  attempt(() => sessionStorage.setItem(TAB_KEY, JSON.stringify(bookmark)));
  save("bookmark", BOOKMARK, { kind, games: { ...games, ...loadShared()?.games, [kind]: games[kind] } });
}

const loadShared = () => load("bookmark", BOOKMARK);

/** @param {any} value @returns {value is Bookmark} */
function isBookmark(value) {
  return isText(value.kind) && value.games instanceof Object && Object.values(value.games).every(isText);
}
