// What a review makes of its verdicts: grades, accuracy, luck and turning points.

/** @import { Kind } from "./kinds.js" */

/**
 * @typedef {object} Verdict
 * @property {number} ply How many moves came before.
 * @property {number} seat
 * @property {string} played
 * @property {string} best
 * @property {boolean} isForced Whether there was no other move.
 * @property {number[]} before Each seat's expected score, had the best move been played.
 * @property {number[]} after The same after the move that was played.
 * @property {number} loss What the mover gave away, in whole thousandths of a win.
 * @property {number} lost The pieces that the reply captured.
 * @property {number} givenAway Those of them that the move gave away.
 * @property {number} traded Those of them that were made up for.
 */

/** A swing towards `seat`, by the move after `ply` moves or by the throws just before it. @typedef {{ ply: number, seat: number, byThrow: boolean, from: number, to: number }} Turn */

const TURNING_POINTS = 3;

/** The grade of a move that was not the best. `yote-runner analyse` grades alike. @param {Pick<Kind, "losses">} kind @param {number} loss */
export function gradeOf({ losses }, loss) {
  return loss >= losses.blunder ? "blunder" : loss >= losses.mistake ? "mistake" : "good";
}

/**
 * The mean worth of a seat's choices, from 0 to 1, or null if it had none. The best move is worth 1, and each
 * loss the size of a mistake halves that. A move that gives pieces away is worth 0, and so is one more choice for
 * each piece that is lost for nothing after another move than the best.
 * @param {Pick<Kind, "losses">} kind
 * @param {Verdict[]} verdicts
 * @param {number} seat
 */
export function accuracyOf({ losses }, verdicts, seat) {
  const own = verdicts.filter((verdict) => verdict.seat === seat && !verdict.isForced);
  const worth = own.reduce(
    (sum, { loss, givenAway }) => sum + (givenAway > 0 ? 0 : 0.5 ** (loss / losses.mistake)),
    0,
  );
  const choices = own.reduce(
    (sum, { played, best, lost, traded }) => sum + 1 + (played === best ? 0 : lost - traded),
    0,
  );
  return choices > 0 ? worth / choices : null;
}

/**
 * What moved a seat's chance from its even share at the start to where it ended. The three parts add up to that.
 * @param {Verdict[]} verdicts
 * @param {number} seat
 * @param {number} seats
 */
export function accountOf(verdicts, seat, seats) {
  const account = { luck: 0, own: 0, rivals: 0 };
  let chance = 1 / seats;
  for (const { before, after, seat: mover } of verdicts) {
    // Between one choice and the next there are only throws.
    account.luck += before[seat] - chance;
    account[mover === seat ? "own" : "rivals"] += after[seat] - before[seat];
    chance = after[seat];
  }
  return account;
}

/**
 * The largest swings of at least a mistake's size, in the order of play. Those that changed the favourite go first.
 * @param {Pick<Kind, "losses">} kind
 * @param {Verdict[]} verdicts
 * @returns {Turn[]}
 */
export function turningPoints({ losses }, verdicts) {
  const swings = verdicts.flatMap(({ ply, before, after }, at) => {
    const previous = verdicts[at - 1];
    const thrown = previous?.ply < ply - 1 ? [swing(ply, true, previous.after, before)] : [];
    return [...thrown, swing(ply, false, before, after)];
  });
  return swings
    .filter(({ from, to }) => to - from >= losses.mistake)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, TURNING_POINTS)
    .sort((a, b) => a.ply - b.ply || Number(b.byThrow) - Number(a.byThrow));
}

/** @param {number} ply @param {boolean} byThrow @param {number[]} before @param {number[]} after */
function swing(ply, byThrow, before, after) {
  const highest = (/** @type {number[]} */ values) => values.indexOf(Math.max(...values));
  const seat = highest(after.map((share, seat) => share - before[seat]));
  const [from, to] = [before[seat], after[seat]];
  return { ply, seat, byThrow, from, to, weight: to - from + Number(highest(before) !== highest(after)) };
}
