// Yote, as the page presents it.

import { ruleOption, START } from "../game/record.js";
import { NO_SELECTION } from "../game/view-state.js";
import { t } from "../lang/language.js";
import { words } from "../text.js";
import { HAND, parseMove, parsePosition, piecesLeft, placeOf } from "./notation.js";
import { YoteView } from "./view.js";

/** How many plies before the quiet limit the warning begins, at most. */
const NOTICE = 20;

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
  get text() {
    return t.yote;
  },
  ladders: {
    yote: [49, 604, 877, 1169, 1499, 1846, 2129, 2376, 2659, 2887, 3175],
    "yote-phased": [112, 207, 465, 731, 965, 1225, 1499, 1704, 1876, 2115, 2461],
  },
  ruleNeeds: {},
  recognises: (start, [first = ""]) => (start === START ? /^[a-f]\d/.test(first) : / [wb] \d/.test(start)),
  impliedRules: () => ({}),
  hasDraws: true,
  losses: { mistake: 0.1, blunder: 0.25 },
  // tests/browser/tips.test.js checks the tips against the engine.
  guide: (game, rule) =>
    t.yote.guide({
      isPhased: game === "yote-phased",
      fromHand: rule("RemoveFromHand") === "true",
      mustJump: rule("MandatoryCapture") === "true",
      threePieces: rule("ThreePieceDraw") === "true",
      blocked: rule("Blocked"),
      quietLimit: rule("QuietLimit"),
    }),
  seats: () => 2,
  score: (frame, seat) => piecesLeft(frame.fen, seat),
  isFullWin: (frame) => frame.reason === "captured",
  createView: (actions) => new YoteView(actions),

  // A move to the next square shows all that it does.
  needsEffect: isJump,

  piecesTaken: (move) => (isJump(move) ? 1 + Number(parseMove(move).removal !== "") : 0),

  brief(move) {
    const { from, to, removal } = parseMove(move);
    if (!to || from === HAND) return to || t.yote.pass;
    return isJump(move) ? t.yote.briefJump(from, to, removal) : t.yote.briefStep(from, to);
  },

  selectionFor: () => NO_SELECTION,

  describeEnd({ fen, reason }) {
    if (reason !== "blocked") return "";
    return t.yote.blocked(
      t.yote.colours["wb".indexOf(words(fen)[1])],
      piecesLeft(fen, 0),
      piecesLeft(fen, 1),
    );
  },

  advise(move, _effect, isHalfMade) {
    const { from, to, removal } = parseMove(move);
    if (isHalfMade) return t.yote.remove(removal);
    if (!to || from === HAND) return to ? t.yote.place(to) : t.yote.pass;
    return isJump(move) ? t.yote.jump(from, to, removal) : t.yote.step(from, to);
  },

  news: (since, whoAt) =>
    since
      .slice(-1)
      .map((last) => yote.narrate(last, whoAt(last.seat)))
      .join(""),

  narrate({ move, effect: { jumps, removes } }, who) {
    const { from, to } = parseMove(move);
    if (!to) return t.yote.passed(who);
    if (from === HAND) return t.yote.placed(who, to);
    return jumps ? t.yote.jumped(who, from, to, jumps[0], removes?.[0] ?? "") : t.yote.stepped(who, from, to);
  },

  warning({ frame, rules }, options) {
    const limit = Number(ruleOption(rules, "QuietLimit") ?? options.get("QuietLimit")?.default);
    const left = limit - parsePosition(frame.fen).quiet;
    if (frame.repetitions > 1) return t.yote.warnRepetition;
    if (left <= Math.min(NOTICE, limit / 2)) return t.yote.warnQuiet(left);
    const [fewer, more] = [0, 1].map((seat) => piecesLeft(frame.fen, seat)).sort((a, b) => a - b);
    const isThin = ruleOption(rules, "ThreePieceDraw") === "true" && fewer <= 3 && more <= 5;
    return isThin ? t.yote.warnThree : "";
  },
};
