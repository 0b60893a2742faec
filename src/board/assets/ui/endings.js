// How a game ended, in words.

import { winnerOf } from "../game/match.js";
import { NO_WINNER, RESIGNED } from "../game/record.js";
import { t } from "../lang/language.js";
import { lookUp, sentences } from "../text.js";

/** @import { Match } from "../game/match.js" */
/** @import { Ending } from "../game/record.js" */
/** @import { Who } from "../lang/en.js" */

/** Everyone at a seat. @param {Match} match @param {number} seat @returns {Who} */
export function sideOf(match, seat) {
  const team = match.teams[seat] ?? [];
  if (team.length > 0) return { name: t.formats.list(team), isTeam: team.length > 1 };
  return { name: match.kind.text.colours[seat], isYou: seat === match.soleHuman };
}

/** @param {Match} match @param {Ending} ending @param {string} lastMove As a sentence. */
export function endingMessage(match, ending, lastMove) {
  const seat = winnerOf(ending.result ?? "");
  const unwon = ending.result === NO_WINNER ? t.ending.noWinner : t.ending.draw;
  const headline = seat < 0 ? unwon : t.ending.wins(sideOf(match, seat));
  return { headline, detail: causeOf(match, ending, seat, lastMove), seat, tone: "over" };
}

/** @param {Match} match @param {Ending} ending @param {number} winner @param {string} lastMove */
function causeOf(match, { reason = "", forfeits = [] }, winner, lastMove) {
  const { colours } = match.kind.text;
  const loser = forfeits[0]?.seat ?? (match.seats === 2 && winner >= 0 ? 1 - winner : undefined);
  if (reason === RESIGNED && loser !== undefined) return t.ending.resigned(sideOf(match, loser));
  if (forfeits.length > 0)
    return t.ending.byForfeit(forfeits.map(({ seat, cause }) => faultOf(colours[seat], cause)));
  if (lookUp(t.ending.faults, reason)) return t.ending.byForfeit([faultOf(t.ending.anEngine, reason)]);
  if (reason === "captured" && loser !== undefined)
    return sentences(lastMove, t.ending.wipedOut(colours[loser]));
  return match.kind.describeEnd(match.frame) || (lookUp(t.ending.reasons, reason) ?? reason);
}

/** @param {string} name @param {string} cause */
export const faultOf = (name, cause) =>
  lookUp(t.ending.faults, cause)?.(name) ?? t.ending.otherFault(name, cause);

/** For a list of games. Empty if the result is unknown. @param {string} result @param {(seat: number) => Who} sideAt */
export function resultInBrief(result, sideAt) {
  const winner = winnerOf(result);
  const others = { draw: t.results.drawn, none: t.results.unfinished, [NO_WINNER]: t.results.noWinner };
  return winner >= 0 ? t.results.won(sideAt(winner)) : (lookUp(others, result) ?? result);
}
