// Yote, as the page presents it.

import { ruleOption } from "../game/record.js";
import { NO_SELECTION } from "../game/view-state.js";
import { count, words } from "../text.js";
import { guide } from "./guide.js";
import { COLOURS, HAND, parseMove, parsePosition, piecesLeft, placeOf } from "./notation.js";
import { YoteView } from "./view.js";

/** How many plies before the quiet limit the warning begins, at most. */
const NOTICE = 20;

/** @param {string} place */
const removed = (place) => (place === HAND ? "one from the hand" : place);

/** @param {string} move */
function isJump(move) {
  const { from, to } = parseMove(move);
  if (from === HAND || !to) return false;
  const [start, end] = [placeOf(from), placeOf(to)];
  return Math.hypot(start.column - end.column, start.row - end.row) > 1;
}

/** @type {import("../game/kinds.js").Kind} */
export const yote = {
  id: "yote",
  title: "Yote",
  variants: { yote: "Yote", "yote-phased": "Yote, placing first" },
  ruleLabels: {
    MandatoryCapture: "A jump must be taken",
    RemoveFromHand: "The second piece may come from the hand",
    ThreePieceDraw: "Drawn at three pieces or fewer each",
    Blocked: "A side that cannot move",
    QuietLimit: "Quiet moves before a draw",
  },
  ruleNeeds: {},
  describeRule: (name, value) =>
    ({
      MandatoryCapture: "a jump must be taken",
      RemoveFromHand: "the second piece may come from the hand",
      ThreePieceDraw: "drawn at three pieces or fewer each",
      Blocked:
        value === "loss" ? "a side that cannot move loses" : "when a side cannot move, more pieces win",
    })[name] ?? `drawn after ${value} quiet moves`,
  colours: COLOURS,
  hasDraws: true,
  namePrompt: "Name, if you like",
  losses: { mistake: 0.1, blunder: 0.25 },
  guide,
  seats: () => COLOURS.length,
  score: (frame, seat) => piecesLeft(frame.fen, seat),
  isFullWin: (frame) => frame.reason === "captured",
  createView: (actions) => new YoteView(actions),

  // A move to the next square shows all that it does.
  needsEffect: isJump,

  piecesTaken: (move) => (isJump(move) ? 1 + Number(parseMove(move).removal !== "") : 0),

  brief(move) {
    const { from, to, removal } = parseMove(move);
    if (!to || from === HAND) return move;
    if (!isJump(move)) return `${from} to ${to}`;
    return `${from} jumps to ${to}${removal && `, takes ${removal === HAND ? "from hand" : removal}`}`;
  },

  selectionFor: () => NO_SELECTION,

  describeEnd({ fen, reason }) {
    if (reason !== "blocked") return "";
    const blocked = COLOURS["wb".indexOf(words(fen)[1])];
    return `${blocked} has no move. White has ${count(piecesLeft(fen, 0), "piece")}, and Black ${piecesLeft(fen, 1)}.`;
  },

  advise(move, _effect, isHalfMade) {
    const { from, to, removal } = parseMove(move);
    if (isHalfMade) return `remove ${removed(removal)}`;
    if (!to || from === HAND) return to ? `place on ${to}` : "pass";
    if (!isJump(move)) return `step from ${from} to ${to}`;
    return `jump from ${from} to ${to}${removal && ` and remove ${removed(removal)}`}`;
  },

  news: (since, nameOf) =>
    since
      .slice(-1)
      .map((last) => yote.narrate(last, nameOf(last.seat)))
      .join(""),

  narrate({ move, effect: { jumps, removes } }, who) {
    const { from, to } = parseMove(move);
    if (!to) return `${who} had no move and passed.`;
    if (from === HAND) return `${who} placed on ${to}.`;
    if (!jumps) return `${who} stepped from ${from} to ${to}.`;
    const second = removes ? ` and removed ${removed(removes[0])}` : "";
    return `${who} jumped from ${from} to ${to}, captured ${jumps[0]}${second}.`;
  },

  warning({ frame, rules }, options) {
    const limit = Number(ruleOption(rules, "QuietLimit") ?? options.get("QuietLimit")?.default);
    const left = limit - parsePosition(frame.fen).quiet;
    if (frame.repetitions > 1) return "This position has stood twice. A third time is a draw.";
    if (left <= Math.min(NOTICE, limit / 2))
      return `Draw in ${count(left, "move")} unless a piece is placed or captured.`;
    const [fewer, more] = COLOURS.map((_, seat) => piecesLeft(frame.fen, seat)).sort((a, b) => a - b);
    const isThin = ruleOption(rules, "ThreePieceDraw") === "true" && fewer <= 3 && more <= 5;
    return isThin ? "It is a draw once both sides have three pieces or fewer." : "";
  },
};
