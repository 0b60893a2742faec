// Whether a move gave pieces away. A chance of winning cannot tell once the game is lost, so this counts captures.

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { GameRecord } from "./record.js" */

/**
 * @typedef {object} Material
 * @property {number} lost The pieces that the reply captured.
 * @property {number} givenAway Those of them that another move would have saved, and that cannot be won back at once.
 * @property {number} traded Those of the rest that the move itself, or the next one, makes up for.
 * @property {string[]} safest The moves that come out best after any reply, if pieces were given away.
 */

/** @type {Material} */
export const NOTHING_LOST = { lost: 0, givenAway: 0, traded: 0, safest: [] };

/**
 * @param {Referee} referee
 * @param {Kind} kind
 * @param {GameRecord} record The game before the move.
 * @param {Frame[]} frames Before the move, after it, and after the reply. With no reply, the greediest is assumed.
 * @param {AbortSignal} signal
 * @returns {Promise<Material>}
 */
export async function materialOf(referee, { piecesTaken }, record, [before, after, known], signal) {
  const most = (/** @type {string[]} */ moves) => Math.max(0, ...moves.map(piecesTaken));
  const played = after.last?.move ?? "";
  const answer = known?.last?.move ?? after.moves.find((move) => piecesTaken(move) === most(after.moves));
  const lost = answer && after.result === "none" ? piecesTaken(answer) : 0;
  if (!answer || lost === 0) return NOTHING_LOST;

  const [reply] = known
    ? [known]
    : await referee.follow({ ...record, moves: [...record.moves, played] }, after, [answer], signal);
  const gained = piecesTaken(played) + most(reply.moves);
  const replies = await referee.replies(record.rules, before, signal);
  const balances = before.moves.map((move, at) => piecesTaken(move) - most(replies[at]));
  const best = Math.max(...balances);
  const givenAway = Math.max(0, Math.min(lost, best - (gained - lost)));
  return {
    lost,
    givenAway,
    traded: Math.min(lost - givenAway, gained),
    safest: givenAway > 0 ? before.moves.filter((_, at) => balances[at] === best) : [],
  };
}
