// What the status line says: whose turn it is, what just happened, and how the game ended.

import { winnerOf } from "../game/match.js";
import { capitalised, listOf } from "../text.js";

/** @import { GameController } from "../game/controller.js" */
/** @import { Action, BoardView } from "../game/kinds.js" */
/** @import { Match, Source } from "../game/match.js" */

/** @typedef {{ headline: string, detail: string, seat?: number, tone?: string, actions?: (Action | undefined)[] }} Message */
/** @typedef {Record<"playAgain" | "review" | "playFromHere" | "leave", () => void>} Commands */

/** @type {Record<string, string | undefined>} */
const REASONS = {
  home: "Every piece is home.",
  repetition: "The same position stood for the third time.",
  quiet: "Nothing was placed or captured within the limit.",
  threepieces: "Both sides are down to three pieces or fewer.",
  adjudicated: "Both engines agreed on the result.",
};

/** @type {Record<string, string | undefined>} */
const FAULTS = {
  time: "ran out of time",
  hang: "stopped answering",
  crash: "crashed",
  illegal: "played an illegal move",
};

/** @param {GameController} controller @param {BoardView} board @param {Commands} commands @returns {Message} */
export function messageFor(controller, board, commands) {
  const { match, problem } = controller;
  if (problem) {
    const actions = [{ label: "Try again", run: () => controller.setPaused(false) }];
    return {
      headline: "The game cannot go on",
      detail: `${capitalised(problem)}.`,
      tone: "problem",
      actions,
    };
  }
  if (match.source) return replayMessage(match, match.source, commands);
  const back = { label: "Back to the game", run: () => controller.backToGame() };
  if (match.isPast) return pastMessage(controller, board, back);
  const message = presentMessage(controller, board, commands);
  if (match.line === 0) return message;
  const own = message.tone === "over" ? [] : (message.actions ?? []).filter(Boolean);
  const actions = own.length > 0 ? own : [back];
  return { ...message, headline: `Side line: ${message.headline}`, tone: message.tone ?? "past", actions };
}

/** @param {GameController} controller @param {BoardView} board @param {Commands} commands @returns {Message} */
function presentMessage(controller, board, { playAgain, review }) {
  const { match } = controller;
  const { frame } = match;
  if (frame.result !== "none") {
    const actions = [
      { label: "Review", run: review },
      { label: "Play again", run: playAgain, primary: true },
    ];
    return { ...ending(match, frame.result, frame.reason), actions };
  }
  if (match.playerAt() !== "human") return engineMessage(controller);
  const { text, action, isMidMove } = board.prompt();
  const name = nameOf(match, frame.seat);
  return {
    headline: name === "You" ? "Your turn" : `${name}'s turn`,
    detail: `${hintOf(controller) || (isMidMove ? "" : news(match))} ${text}`.trim(),
    seat: frame.seat,
    tone: action && "step",
    actions: [action],
  };
}

/** @param {GameController} controller @param {BoardView} board @param {Action} back @returns {Message} */
function pastMessage(controller, board, back) {
  const { match } = controller;
  const { seat, throwing } = match.frame;
  const { text, action, isMidMove } = board.prompt();
  const { takingBack } = match.view;
  const choice = takingBack ? "Play another move, or redo." : "A move here starts a side line.";
  const wait = `${nameOf(match, seat)} ${throwing ? "throws" : "moves"} next: step back or on to play.`;
  const consequence =
    match.playerAt() === "human" ? (throwing ? "" : choice) : match.players.includes("human") ? wait : "";
  const hint = hintOf(controller);
  const detail = isMidMove ? `${hint} ${text}` : `${hint || narration(match)} ${consequence}`;
  const headline = `${takingBack ? "Taken back" : "Looking back"}: ${match.cursor} of ${match.plies}`;
  return { headline, detail: detail.trim(), seat, tone: "past", actions: [action ?? back] };
}

/** @param {Match} match @param {Source} source @param {Commands} commands @returns {Message} */
function replayMessage(match, { title, result, reason = "", forfeits = [], isTorn }, commands) {
  const { frame } = match;
  const actions = [
    frame.result === "none" ? { label: "Play from here", run: commands.playFromHere } : undefined,
    { label: "Close", run: commands.leave },
  ];
  const isAtEnd = match.isLive;
  if (isAtEnd && isTorn)
    return { headline: "No result", detail: "This row of the file is cut short here.", actions };
  // The runner's word comes first: a seat that has forfeited cannot win, even if its pieces come home.
  if (isAtEnd && result && result !== "none") {
    const faults = forfeits.map(({ seat, cause }) => `${match.kind.colours[seat]} ${FAULTS[cause] ?? cause}`);
    const causes = listOf(faults) || (FAULTS[reason] && `an engine ${FAULTS[reason]}`);
    return { ...ending(match, result, reason), ...(causes && { detail: `By forfeit: ${causes}.` }), actions };
  }
  if (frame.result !== "none") return { ...ending(match, frame.result, frame.reason), actions };
  const detail = `${narration(match)} ${nameOf(match, frame.seat)} to ${frame.throwing ? "throw" : "move"}.`;
  return { headline: title, detail: detail.trim(), seat: frame.seat, actions };
}

/** @param {GameController} controller @returns {Message} */
function engineMessage(controller) {
  const { match, paused } = controller;
  const { seat, throwing } = match.frame;
  const [name, detail] = [nameOf(match, seat), narration(match)];
  const toggle = { label: paused ? "Play on" : "Pause", run: () => controller.setPaused(!paused) };
  const headline = paused
    ? `${name} to ${throwing ? "throw" : "move"}`
    : `${name} is ${throwing ? "throwing" : "thinking"}…`;
  return { headline, detail, seat, actions: match.players.includes("human") ? [] : [toggle] };
}

/** @param {Match} match @param {string} result @param {string} reason @returns {Message} */
function ending(match, result, reason) {
  const seat = winnerOf(result);
  const team = match.teams[seat] ?? [];
  const winner = listOf(team) || nameOf(match, seat);
  const headline =
    seat < 0 ? "Draw" : winner === "You" || team.length > 1 ? `${winner} win!` : `${winner} wins`;
  const wipedOut =
    seat >= 0 &&
    reason === "captured" &&
    `${narration(match)} ${match.kind.colours[1 - seat]} has no pieces left.`;
  return {
    headline,
    detail: (wipedOut || match.kind.describeEnd(match.frame) || (REASONS[reason] ?? reason)).trim(),
    seat,
    tone: "over",
  };
}

/** @param {Match} match @param {number} seat */
export function nameOf(match, seat, ply = match.cursor) {
  return match.memberAt(seat, ply) ?? (seat === match.soleHuman ? "You" : match.kind.colours[seat]);
}

/** @param {Match} match */
function narration(match) {
  const { last } = match.frame;
  return last ? match.kind.narrate(last, nameOf(match, last.seat, match.cursor - 1)) : "";
}

/** What has happened since the seat to act last did. @param {Match} match */
function news(match) {
  const played = match.frames.slice(0, match.cursor + 1).flatMap(({ last }) => last ?? []);
  const lastOf = (/** @type {number} */ seat) => played.findLastIndex((entry) => entry.seat === seat);
  const since = played.slice(lastOf(match.frame.seat) + 1);
  return match.kind.news(since, (seat) => nameOf(match, seat, lastOf(seat))) || narration(match);
}

/** @param {GameController} controller */
export function hintOf({ match }) {
  const { hint, halfMove } = match.view;
  return hint && `Hint: ${match.kind.advise(hint, match.frame.effects?.get(hint), halfMove !== "")}.`;
}
