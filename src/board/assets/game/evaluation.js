// An engine's score as a share of the win for each seat, and as text.

import { percent, signed } from "../text.js";
import { winnerOf } from "./match.js";

/** @import { Info } from "../engine/replies.js" */

/** The lead, in hundredths of a piece, at which a Yote bar shows 73%. A scale for drawing, not a forecast. */
const LEAD_SCALE = 250;

/** @param {Info} info @param {number} mover @returns {number[]} */
export function sharesOf({ chances, mate, cp = 0 }, mover) {
  if (chances) return chances;
  const share = mate === undefined ? 1 / (1 + Math.exp(-cp / LEAD_SCALE)) : Number(mate > 0);
  return mover === 0 ? [share, 1 - share] : [1 - share, share];
}

/** Equal shares unless somebody has won. @param {string} result @param {number} seats */
export function sharesOfResult(result, seats) {
  const winner = winnerOf(result);
  return Array.from({ length: seats }, (_, seat) => (winner < 0 ? 1 / seats : Number(seat === winner)));
}

/** The mover's chance in Yut Nori; in Yote, White's lead or a forced win. @param {Info} info @param {number} mover */
export function scoreText({ chances, mate, cp = 0 }, mover) {
  if (chances) return percent(chances[mover]);
  if (mate === undefined) return signed((mover === 0 ? cp : -cp) / 100, 2);
  return `${mate > 0 === (mover === 0) ? "White" : "Black"} in ${Math.ceil(Math.abs(mate) / 2)}`;
}
