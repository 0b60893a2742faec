// Who can sit at a seat.

import { t } from "../lang/language.js";
import { lookUp } from "../text.js";

/**
 * A person, the engine named by `--engine`, or the built-in engine: matched to the person's rating, or at a level.
 * @typedef {"human" | "guest" | "matched" | number} Player
 */

export const TOP_LEVEL = 10;
export const NAMED_LEVELS = { easy: 4, medium: 6, hard: 9 };
export const DEFAULT_STYLE = "balanced";

/** @param {number} level */
export const nameOfLevel = (level) => Object.entries(NAMED_LEVELS).find(([, named]) => named === level)?.[0];

/** Whether it is the built-in engine below full strength, which alone has a style. @param {Player | undefined} player */
export const isLimited = (player) =>
  player === "matched" || (typeof player === "number" && player < TOP_LEVEL);

/** Who sits at each seat, in words. One of several people with no name gets none. @param {{ players: Player[], teams: string[][] }} game @param {string | null} guestName */
export function playerNames({ players, teams }, guestName) {
  const people = players.filter((player) => player === "human").length;
  return players.map((player, seat) => {
    if (player === "human") return t.formats.list(teams[seat] ?? []) || (people === 1 ? t.players.you : "");
    if (player === "guest") return guestName ?? t.players.guest;
    if (player === "matched") return t.players.matched;
    return t.players.computers[nameOfLevel(player) ?? ""] ?? t.players.computerAt(player);
  });
}

/** What the names do not say of the computer. @param {{ players: Player[], style?: string, elo?: number }} game */
export function describeComputer({ players, style = DEFAULT_STYLE, elo }) {
  const hasStyle = style !== DEFAULT_STYLE && players.some(isLimited);
  return [
    ...(elo === undefined ? [] : [t.players.rated(elo)]),
    ...(hasStyle ? [t.players.style(lookUp(t.players.styles, style) ?? style)] : []),
  ];
}

/** @param {unknown} value @returns {value is Player} */
export function isPlayer(value) {
  const isLevel = Number.isInteger(value) && Number(value) >= 1 && Number(value) <= TOP_LEVEL;
  return isLevel || value === "human" || value === "guest" || value === "matched";
}
