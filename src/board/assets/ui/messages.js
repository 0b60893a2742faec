// What the status line says: whose turn it is, what just happened, and how the game ended.

import { AGREED_DRAW } from "../game/match.js";
import { t } from "../lang/language.js";
import { capitalised, sentences } from "../text.js";
import { endingMessage, sideOf } from "./endings.js";

/** @import { GameController } from "../game/controller.js" */
/** @import { Action, BoardView } from "../game/kinds.js" */
/** @import { Match, Source } from "../game/match.js" */
/** @import { Who } from "../lang/en.js" */

/** @typedef {{ headline: string, detail: string, seat?: number, tone?: string, actions?: (Action | undefined)[] }} Message */
/** @typedef {Record<"playAgain" | "review" | "playFromHere" | "leave", () => void>} Commands */

/** @param {GameController} controller @param {BoardView} board @param {Commands} commands @returns {Message} */
export function messageFor(controller, board, commands) {
  const { match, problem } = controller;
  if (problem) {
    const actions = [{ label: t.status.tryAgain, run: () => controller.setPaused(false) }];
    return {
      headline: t.status.stopped,
      detail: `${capitalised(problem)}.`,
      tone: "problem",
      actions,
    };
  }
  if (match.source) return replayMessage(match, match.source, commands);
  const back = { label: t.status.backToGame, run: () => controller.backToGame() };
  if (match.isPast) return pastMessage(controller, board, back);
  const message = presentMessage(controller, board, commands);
  if (match.line === 0) return message;
  const own = message.tone === "over" ? [] : (message.actions ?? []).filter(Boolean);
  const actions = own.length > 0 ? own : [back];
  return { ...message, headline: t.status.sideLine(message.headline), tone: message.tone ?? "past", actions };
}

/** @param {GameController} controller @param {BoardView} board @param {Commands} commands @returns {Message} */
function presentMessage(controller, board, { playAgain, review }) {
  const { match } = controller;
  const { frame } = match;
  const playOn = { label: t.status.playOn, run: () => controller.playOn() };
  if (match.result !== "none") {
    const concession = match.isLive ? match.concession : null;
    const hasComputerResigned = concession?.forfeits.some(({ seat }) => match.players[seat] !== "human");
    const actions = [
      hasComputerResigned ? playOn : { label: t.review.title, run: review },
      { label: t.status.playAgain, run: playAgain, primary: true },
    ];
    return { ...endingMessage(match, concession ?? frame, narration(match)), actions };
  }
  if (match.playerAt() !== "human") return engineMessage(controller);
  const { text, action, isMidMove } = board.prompt();
  if (match.isDrawOffered && !isMidMove && !match.view.hint) {
    const seat = 1 - frame.seat;
    const actions = [{ label: t.ending.accept, run: () => controller.concede(AGREED_DRAW) }, playOn];
    return {
      headline: t.ending.offersDraw(whoAt(match, seat)),
      detail: narration(match),
      seat,
      tone: "step",
      actions,
    };
  }
  return {
    headline: t.status.turn(whoAt(match, frame.seat)),
    detail: sentences(hintOf(controller) || (!isMidMove && news(match)), text),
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
  const choice = takingBack ? t.status.playOrRedo : t.status.startsSideLine;
  const wait = t.status.notYours(whoAt(match, seat), throwing);
  const consequence =
    match.playerAt() === "human" ? (throwing ? "" : choice) : match.players.includes("human") ? wait : "";
  const hint = hintOf(controller);
  const detail = isMidMove ? sentences(hint, text) : sentences(hint || narration(match), consequence);
  const headline = (takingBack ? t.status.takenBack : t.status.lookingBack)(match.cursor, match.plies);
  return { headline, detail, seat, tone: "past", actions: [action ?? back] };
}

/** @param {Match} match @param {Source} source @param {Commands} commands @returns {Message} */
function replayMessage(match, source, commands) {
  const { frame, isLive } = match;
  const actions = [
    frame.result === "none" ? { label: t.status.playFromHere, run: commands.playFromHere } : undefined,
    { label: t.page.close, run: commands.leave },
  ];
  if (isLive && source.isTorn) return { headline: t.ending.noResult, detail: t.ending.torn, actions };
  // The runner's word comes first: a seat that has forfeited cannot win, even if its pieces come home.
  const ending = isLive && source.result && source.result !== "none" ? source : frame;
  if (ending.result !== "none") return { ...endingMessage(match, ending, narration(match)), actions };
  const detail = sentences(narration(match), `${t.status.due(whoAt(match, frame.seat), frame.throwing)}.`);
  return { headline: source.title(), detail, seat: frame.seat, actions };
}

/** @param {GameController} controller @returns {Message} */
function engineMessage(controller) {
  const { match, paused } = controller;
  const { seat, throwing } = match.frame;
  const toggle = {
    label: paused ? t.status.playOn : t.status.pause,
    run: () => controller.setPaused(!paused),
  };
  const headline = (paused ? t.status.due : t.status.busy)(whoAt(match, seat), throwing);
  const detail = narration(match);
  return { headline, detail, seat, actions: match.players.includes("human") ? [] : [toggle] };
}

/** Who has a seat's turn after `ply` moves. @param {Match} match @param {number} seat @returns {Who} */
function whoAt(match, seat, ply = match.cursor) {
  const name = match.memberAt(seat, ply);
  return name === undefined ? sideOf(match, seat) : { name };
}

/** @param {Match} match */
function narration(match) {
  const { last } = match.frame;
  return last ? match.kind.narrate(last, whoAt(match, last.seat, match.cursor - 1)) : "";
}

/** What has happened since the seat to act last did. @param {Match} match */
function news(match) {
  const played = match.frames.slice(0, match.cursor + 1).flatMap(({ last }) => last ?? []);
  const lastOf = (/** @type {number} */ seat) => played.findLastIndex((entry) => entry.seat === seat);
  const since = played.slice(lastOf(match.frame.seat) + 1);
  return match.kind.news(since, (seat) => whoAt(match, seat, lastOf(seat))) || narration(match);
}

/** @param {GameController} controller */
export function hintOf({ match }) {
  const { hint, halfMove } = match.view;
  return hint && t.status.hint(match.kind.advise(hint, match.frame.effects?.get(hint), halfMove !== ""));
}
