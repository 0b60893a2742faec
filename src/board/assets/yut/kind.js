// Yut Nori, as the page presents it.

import { count } from "../text.js";
import { guide } from "./guide.js";
import { COLOURS, countAt, HOME, parseMove, parsePosition, placeName, RESULTS, WAITING } from "./notation.js";
import { YutTable } from "./table.js";

/** @type {import("../game/kinds.js").Kind} */
export const yut = {
  id: "yut",
  title: "Yut Nori",
  variants: { yut: "Yut Nori" },
  ruleLabels: {
    Players: "Players",
    Pieces: "Pieces each",
    BackDo: "Back-do: the marked stick alone moves one back",
    Finish: "A piece is home when it",
    DoubleThrow: "A capture with yut or mo earns a throw too",
  },
  colours: COLOURS,
  losses: { mistake: 0.03, blunder: 0.1 },
  guide,
  seats: (frame) => parsePosition(frame.fen).teams.length,
  needsEffect: (move) => parseMove(move).from !== "",
  warning: () => "",
  createTable: (actions) => new YutTable(actions),

  // The lead at the finish: how many pieces the nearest rival still had out.
  score(frame, seat) {
    const rivals = parsePosition(frame.fen).teams.filter((_, rival) => rival !== seat);
    return Math.min(...rivals.map((team) => team.length - countAt(team, HOME)));
  },

  narrate({ last }, who) {
    const { result, from } = parseMove(last?.move ?? "");
    const { path = [], captures, stacks, home, lost } = last?.effect ?? {};
    const { name } = RESULTS[result];
    const loss = lost ? " With no piece on the board, the back-do is lost." : "";
    if (!from) return `${who} threw ${name}.${loss}`;
    if (home) return `${who} brought ${count(Number(home[0]), "piece")} home with ${name}.${loss}`;
    const to = placeName(path[path.length - 1]);
    const move = from === WAITING ? `entered with ${name} on ${to}` : `moved ${name} from ${from} to ${to}`;
    const victims = captures && count(Number(captures[1]), `${COLOURS[Number(captures[0][1]) - 1]} piece`);
    const meeting = victims ? ` and captured ${victims}` : stacks ? `, making a stack of ${stacks[0]}` : "";
    return `${who} ${move}${meeting}.${loss}`;
  },
};
