// An engine's score as each seat's chance, and as text.

import { t } from "../lang/language.js";
import { percent } from "../text.js";
import { winnerOf } from "./match.js";

/** @import { Info } from "../engine/replies.js" */

/** Each seat's chance of winning, and the chance of a draw. They add up to 1. @typedef {{ wins: number[], draw: number }} Forecast */

/** @param {Info | undefined} info @param {number} mover @returns {Forecast} */
export function forecastOf(info, mover) {
  if (info?.chances) return { wins: info.chances, draw: 0 };
  if (!info?.wdl) throw new Error(t.causes.noChances);
  const [win, draw, loss] = info.wdl;
  return { wins: mover === 0 ? [win, loss] : [loss, win], draw };
}

/** @param {string} result @param {number} seats @returns {Forecast} */
export function forecastOfResult(result, seats) {
  const winner = winnerOf(result);
  return {
    wins: Array.from({ length: seats }, (_, seat) => Number(seat === winner)),
    draw: Number(result === "draw"),
  };
}

/** Each seat's expected score: a draw is shared. @param {Forecast} forecast */
export const sharesOf = ({ wins, draw }) => wins.map((win) => win + draw / wins.length);

/** The mover's chance in Yut Nori; in Yote, White's score or a forced win. @param {Info} info @param {number} mover @param {string[]} colours */
export function scoreText({ chances, mate, cp = 0 }, mover, colours) {
  if (chances) return percent(chances[mover]);
  if (mate === undefined)
    return t.formats.signed((mover === 0 ? cp : -cp) / 100, { minimumFractionDigits: 2 });
  return t.analysis.winsIn(colours[mate > 0 ? mover : 1 - mover], Math.ceil(Math.abs(mate) / 2));
}
