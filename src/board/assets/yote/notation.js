// Yote's position and move text, taken apart for drawing.

import { words } from "../text.js";

export const HAND = "h";

/** The squares as they are drawn: rank 5 first. */
export const ROWS = [5, 4, 3, 2, 1].map((rank) => [..."abcdef"].map((file) => `${file}${rank}`));

/** @param {string} fen @returns {{ owners: Map<string, number>, hands: number[], quiet: number }} */
export function parsePosition(fen) {
  const [board, , white, black, quiet] = words(fen);
  const cells = [...board.replaceAll("/", "").replace(/\d/g, (run) => ".".repeat(Number(run)))];
  const pieces = ROWS.flat().map((square, at) => /** @type {const} */ ([square, "wb".indexOf(cells[at])]));
  const owners = new Map(pieces.filter(([, seat]) => seat >= 0));
  return { owners, hands: [Number(white), Number(black)], quiet: Number(quiet ?? 0) };
}

/** A placement comes from `HAND`. In a pass every part is empty. @param {string} move */
export function parseMove(move) {
  const [, first = "", second = "", removal = ""] = /^([a-f]\d)([a-f]\d)?(?:x(.+))?$/.exec(move) ?? [];
  return { move, from: second ? first : first && HAND, to: second || first, removal };
}

/** Where a square is drawn. @param {string} square */
export function placeOf(square) {
  return { column: square.charCodeAt(0) - "a".charCodeAt(0), row: ROWS.length - Number(square[1]) };
}

/** A seat's pieces, on the board and in hand. @param {string} fen @param {number} seat */
export function piecesLeft(fen, seat) {
  const { owners, hands } = parsePosition(fen);
  return hands[seat] + [...owners.values()].filter((owner) => owner === seat).length;
}
