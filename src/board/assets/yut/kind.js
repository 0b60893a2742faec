// Yut Nori, as the page presents it.

import { NO_SELECTION } from "../game/view-state.js";
import { count, listOf } from "../text.js";
import { guide } from "./guide.js";
import { COLOURS, countAt, HOME, parseMove, parsePosition, placeName, RESULTS, WAITING } from "./notation.js";
import { YutView } from "./view.js";

const FULL_SET = 4;

/** @param {string} seat Such as `p2`. @param {number} pieces */
const victimsOf = (seat, pieces) => count(pieces, `${COLOURS[Number(seat[1]) - 1]} piece`);

/** @type {import("../game/kinds.js").Kind} */
export const yut = {
  id: "yut",
  title: "Yut Nori",
  variants: { yut: "Yut Nori" },
  ruleLabels: {
    Players: "Players",
    Pieces: "Pieces each",
    BackDo: "Back-do: the marked stick alone moves one back",
    Finish: "A piece is home",
    DoubleThrow: "A capture with yut or mo earns a throw too",
    Shortcuts: "A shortcut",
    Retrace: "Back-do goes back up a diagonal",
  },
  ruleNeeds: { Retrace: "BackDo" },
  describeRule: (name, value) =>
    ({
      Players: `${value} players`,
      Pieces: `${count(Number(value), "piece")} each`,
      BackDo: "with back-do",
      Finish: "a piece must pass the start to get home",
      DoubleThrow: "a capture with yut or mo earns no throw",
      Shortcuts: "shortcuts may be passed up",
      Retrace: "back-do goes back up a diagonal",
    })[name] ?? name,
  colours: COLOURS,
  hasDraws: false,
  namePrompt: "Name, or team: Mina, Jo",
  losses: { mistake: 0.03, blunder: 0.1 },
  guide,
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
    const { result, from, keepsOn } = parseMove(move);
    const { name } = RESULTS[result];
    return !from
      ? name
      : from === WAITING
        ? `enter with ${name}`
        : `${name} from ${from}${keepsOn ? ", straight on" : ""}`;
  },

  advise(move, effect) {
    const { result, from, keepsOn } = parseMove(move);
    const piece =
      from === WAITING ? "enter a piece" : `move from station ${from}${keepsOn ? " straight on" : ""}`;
    const purpose = effect?.captures
      ? ", to capture"
      : effect?.stacks
        ? ", to stack"
        : effect?.home
          ? ", to go home"
          : "";
    return `${piece} with ${RESULTS[result].name}${purpose}`;
  },

  // A turn is several moves, and several turns may have gone by. No capture may be missed among them.
  news(since, nameOf) {
    const last = since.at(-1);
    const captures = since.filter(({ effect }) => effect.captures);
    if (!last || captures.every((capture) => capture === last))
      return last ? yut.narrate(last, nameOf(last.seat)) : "";
    const sentences = [...new Set(captures.map(({ seat }) => seat))].map((seat) => {
      /** @type {Map<string, number>} */
      const taken = new Map();
      for (const { effect } of captures.filter((capture) => capture.seat === seat)) {
        const [victim, pieces] = effect.captures ?? [];
        taken.set(victim, (taken.get(victim) ?? 0) + Number(pieces));
      }
      return `${nameOf(seat)} captured ${listOf([...taken].map((loss) => victimsOf(...loss)))}.`;
    });
    return sentences.join(" ");
  },

  narrate(played, who) {
    const { result, from } = parseMove(played.move);
    const { path = [], captures, stacks, home, lost } = played.effect;
    const { name } = RESULTS[result];
    const loss = lost ? " With no piece on the board, the back-do is lost." : "";
    if (!from) return `${who} threw ${name}.${loss}`;
    if (home) return `${who} brought ${count(Number(home[0]), "piece")} home with ${name}.${loss}`;
    const to = placeName(path[path.length - 1]);
    const move = from === WAITING ? `entered with ${name} on ${to}` : `moved ${name} from ${from} to ${to}`;
    const victims = captures && victimsOf(captures[0], Number(captures[1]));
    const meeting = victims ? ` and captured ${victims}` : stacks ? `, making a stack of ${stacks[0]}` : "";
    return `${who} ${move}${meeting}.${loss}`;
  },
};
