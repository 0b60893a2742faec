// What the page needs to show a game, and the list of games.

import { yote } from "../yote/kind.js";
import { yut } from "../yut/kind.js";
import { parseRules, ruleOption } from "./record.js";

/** @import { Frame, Played } from "../engine/referee.js" */
/** @import { Effect, Option } from "../engine/replies.js" */
/** @import { Match } from "./match.js" */

/**
 * @typedef {object} Kind
 * @property {"yote" | "yut"} id
 * @property {string} title
 * @property {Record<string, string>} variants Values of the option `Game`, with their titles.
 * @property {Record<string, string>} ruleLabels The rule options that the game reads.
 * @property {(name: string, value: string) => string} describeRule A rule option that is not at its default, in words.
 * @property {string[]} colours Each seat's name.
 * @property {{ mistake: number, blunder: number }} losses The least winning chance that each gives away.
 * @property {(game: string, rule: (name: string) => string) => Guide} guide How to play under the rules in force.
 * @property {(frame: Frame) => number} seats
 * @property {(move: string) => boolean} needsEffect Whether the board must know its effect beforehand.
 * @property {(move: string) => string} brief A move in a few words, for a list.
 * @property {(move: string, effect?: Effect) => string} advise A move as an instruction.
 * @property {(played: Played, who: string) => string} narrate A move that was made, as a sentence.
 * @property {(since: Played[], nameOf: (seat: number) => string) => string} news What a person must hear of the moves since their last.
 * @property {(frame: Frame) => boolean} isFullWin Whether a win took a whole game, and so may set a record.
 * @property {(match: Match, options: Map<string, Option>) => string} warning Of an approaching draw, or empty.
 * @property {(frame: Frame, seat: number) => number} score A winner's margin.
 * @property {(actions: Actions) => BoardView} createView
 */

/** @typedef {{ intro: string, rules: string[], controls: string[], tips: string[] }} Guide */

/**
 * What a board may ask for.
 * @typedef {object} Actions
 * @property {(move: string) => void} play
 * @property {() => void} throwSticks
 * @property {(among: string[]) => void} playSensibly
 * @property {(option: string, value: string) => void} restartWith Starts a new game with one rule changed.
 * @property {() => void} refresh Draws the page again after a change of selection.
 */

/** @typedef {{ match: Match, frame: Frame, canAct: boolean, names: string[] }} View */
/** @typedef {{ label: string, run: () => void, primary?: boolean }} Action */
/** A move drawn over the board. @typedef {{ move: string, effect?: Effect, tone: "best" | "other" | "bad", label: string }} Mark */

/**
 * The board of one game, with its pieces and controls.
 * @typedef {object} BoardView
 * @property {HTMLElement} root
 * @property {(view: View) => void} render
 * @property {(before: Frame, signal: AbortSignal) => Promise<void>} animate From `before` to the frame last rendered.
 * @property {(marks: Mark[]) => void} mark
 * @property {() => { text: string, action?: Action, isMidMove?: boolean }} prompt What the person to act should do next.
 * @property {boolean} isHalfMade Whether the board shows half a move, which Undo must take back before any other.
 * @property {(key: string) => boolean} press Takes a key that no control wanted; true if it was used.
 * @property {() => void} focus
 */

export const KINDS = [yote, yut];

/** Rules in words, such as "Yote · a jump must be taken". @param {string} rules @param {Map<string, Option>} declared */
export function describeRules(rules, declared) {
  const { game } = parseRules(rules);
  const kind = KINDS.find(({ variants }) => Object.hasOwn(variants, game));
  if (!kind) return rules;
  const changes = Object.keys(kind.ruleLabels).flatMap((name) => {
    const value = ruleOption(rules, name);
    return value === undefined || value === declared.get(name)?.default
      ? []
      : [kind.describeRule(name, value)];
  });
  return [kind.variants[game], ...changes].join(" · ");
}

/** @param {string} rules */
export function kindOf(rules) {
  const { game } = parseRules(rules);
  const kind = KINDS.find(({ variants }) => Object.hasOwn(variants, game));
  if (!kind) throw new Error(`there is no game named '${game}'`);
  return kind;
}
