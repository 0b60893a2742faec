// Yut Nori's position and move text, taken apart for drawing.

import { t } from "../lang/language.js";
import { words } from "../text.js";

export const WAITING = "0";
export const HOME = "h";

/** Each result's steps, and how many sticks show their flat side. @type {Record<string, { steps: string, flat: number }>} */
export const RESULTS = {
  do: { steps: "1", flat: 1 },
  gae: { steps: "2", flat: 2 },
  geol: { steps: "3", flat: 3 },
  yut: { steps: "4", flat: 4 },
  mo: { steps: "5", flat: 0 },
  backdo: { steps: "−1", flat: 1 },
};

/** Each seat's pieces by place, the stations whose back-do goes up a diagonal, and the results held. @param {string} fen */
export function parsePosition(fen) {
  const [teams, , held] = words(fen);
  return {
    teams: teams.split("/").map((team) => team.replaceAll("b", "").split(",")),
    retracing: [...teams.matchAll(/(\d+)b/g)].map(([, place]) => place),
    held: held === "-" ? [] : held.split(","),
  };
}

/** In a throw, `from` is empty. A move that passes up its shortcut `keepsOn`. @param {string} move */
export function parseMove(move) {
  const [result, from = "", destination] = move.split(/[@-]/);
  return { move, result, from, keepsOn: destination !== undefined };
}

/** @param {string[]} team @param {string} place */
export const countAt = (team, place) => team.filter((at) => at === place).length;

/** @param {string} place */
export const placeName = (place) =>
  ({ [WAITING]: t.yut.waiting, [HOME]: t.yut.home })[place] ?? t.yut.station(place);

/** What a move is good for. @param {import("../engine/replies.js").Effect} [effect] */
export const purposeOf = ({ captures, stacks, home } = {}) =>
  captures ? "capture" : stacks ? "stack" : home ? "home" : "";
