// Yut Nori, as the page presents it.

import { START } from "../game/record.js";
import { NO_SELECTION } from "../game/view-state.js";
import { t } from "../lang/language.js";
import { sentences, words } from "../text.js";
import { countAt, HOME, parseMove, parsePosition, purposeOf, RESULTS, WAITING } from "./notation.js";
import { YutView } from "./view.js";

const FULL_SET = 4;

/** @param {string} seat Such as `p2`. @param {number} pieces */
const victimsOf = (seat, pieces) => ({ seat: Number(seat[1]) - 1, pieces });

/** @param {string} move */
function partsOf(move) {
  const { result, from, keepsOn } = parseMove(move);
  return { name: t.yut.results[result], isThrow: !from, from: from === WAITING ? "" : from, keepsOn };
}

/** @type {import("../game/kinds.js").Kind} */
export const yut = {
  id: "yut",
  get text() {
    return t.yut;
  },
  ladders: { yut: [0, 54, 101, 158, 196, 237, 282, 320, 364, 412, 511] },
  ruleNeeds: { Retrace: "BackDo" },
  recognises: (start, [first = ""]) =>
    start === START ? Object.hasOwn(RESULTS, first) : / (throw|move)$/.test(start),
  impliedRules(start, moves) {
    const seats = start === START ? null : words(start)[0].split("/");
    return {
      ...([start, ...moves].some((text) => text.includes("backdo")) && { BackDo: "true" }),
      ...(moves.some((move) => move.includes("-")) && { Shortcuts: "optional" }),
      ...(/\db/.test(start) && { BackDo: "true", Retrace: "true" }),
      ...(seats && { Players: String(seats.length), Pieces: String(seats[0].split(",").length) }),
    };
  },
  hasDraws: false,
  losses: { mistake: 0.03, blunder: 0.1 },
  // tests/browser/tips.test.js checks the tips against the engine.
  guide: (_game, rule) =>
    t.yut.guide({
      mayKeepOn: rule("Shortcuts") === "optional",
      doubleThrow: rule("DoubleThrow") === "true",
      mustPass: rule("Finish") === "pass",
      backDo: rule("BackDo") === "true",
      retrace: rule("BackDo") === "true" && rule("Retrace") === "true",
    }),
  seats: (frame) => parsePosition(frame.fen).teams.length,
  needsEffect: (move) => parseMove(move).from !== "",
  warning: () => "",
  piecesTaken: () => 0,
  describeEnd: () => "",
  selectionFor: (hint) => ({ ...NO_SELECTION, result: parseMove(hint).result }),
  isFullWin: (frame) => parsePosition(frame.fen).teams[0].length === FULL_SET,
  createView: (actions) => new YutView(actions),

  // The lead at the finish: how many pieces the nearest rival still had out.
  score(frame, seat) {
    const rivals = parsePosition(frame.fen).teams.filter((_, rival) => rival !== seat);
    return Math.min(...rivals.map((team) => team.length - countAt(team, HOME)));
  },

  brief(move) {
    const { name, isThrow, from, keepsOn } = partsOf(move);
    return isThrow ? name : t.yut.brief(name, from, keepsOn);
  },

  advise(move, effect) {
    const { name, from, keepsOn } = partsOf(move);
    return t.yut.advise(name, from, keepsOn, purposeOf(effect));
  },

  // A turn is several moves, and several turns may have gone by. No capture may be missed among them.
  news(since, whoAt) {
    const last = since.at(-1);
    const captures = since.filter(({ effect }) => effect.captures);
    if (!last || captures.every((capture) => capture === last))
      return last ? yut.narrate(last, whoAt(last.seat)) : "";
    const reports = [...new Set(captures.map(({ seat }) => seat))].map((seat) => {
      /** @type {Map<string, number>} */
      const taken = new Map();
      for (const { effect } of captures.filter((capture) => capture.seat === seat)) {
        const [victim, pieces] = effect.captures ?? [];
        taken.set(victim, (taken.get(victim) ?? 0) + Number(pieces));
      }
      return t.yut.captured(
        whoAt(seat),
        [...taken].map((loss) => victimsOf(...loss)),
      );
    });
    return sentences(...reports);
  },

  narrate(played, who) {
    const { name, isThrow, from } = partsOf(played.move);
    const { path = [], captures, stacks, home, lost } = played.effect;
    const victims = captures && victimsOf(captures[0], Number(captures[1]));
    const move = {
      result: name,
      from,
      to: path[path.length - 1],
      victims,
      stack: stacks && Number(stacks[0]),
    };
    return sentences(
      isThrow
        ? t.yut.threw(who, name)
        : home
          ? t.yut.broughtHome(who, name, Number(home[0]))
          : t.yut.moved(who, move),
      lost && t.yut.backDoLost,
    );
  },
};
