// What the board stores, for a test to start from.

import { readFileSync } from "node:fs";
import { ROOT } from "./server.js";

/** One piece each, far apart, with White to move. Only the upper levels are sure enough to offer a draw. */
export const DEAD_DRAW = "5b/6/6/6/w5 w 0 0";

/** @param {string} format A folder of tests/formats. */
export const sample = (format) =>
  JSON.parse(readFileSync(`${ROOT}/tests/formats/${format}/storage.json`, "utf8"));

/** Values as local storage holds them. @param {Record<string, object>} values */
export function asStorage(values) {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)]));
}

/** A game against the computer, as it is stored. @param {string} rules @param {string} moves @param {object} [more] */
export function savedGame(rules, moves, more) {
  const place = {
    start: "startpos",
    lines: [moves],
    line: 0,
    cursor: moves.split(" ").length,
    takingBack: false,
  };
  const progress = {
    seed: 1,
    elapsed: 0,
    assisted: false,
    counts: true,
    outcome: null,
    result: "none",
    playedAt: 1,
  };
  return { version: 2, rules, players: ["human", 1], teams: [], ...place, ...progress, ...more };
}

/** The storage of a browser in the middle of that game. @param {string} rules @param {string} moves @param {object} [more] */
export function playing(rules, moves, more) {
  const kind = rules.startsWith("yut") ? "yut" : "yote";
  return asStorage({
    "yote-board.bookmark": { version: 1, kind, games: { [kind]: "a" } },
    "yote-board.saved.a": savedGame(rules, moves, more),
  });
}
