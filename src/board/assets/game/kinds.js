// What the page needs to show a game, and the list of games.

import { t } from "../lang/language.js";
import { yote } from "../yote/kind.js";
import { yut } from "../yut/kind.js";
import { formatRules, parseRules, ruleOption } from "./record.js";

/** @import { Frame, Played } from "../engine/referee.js" */
/** @import { Effect, Option } from "../engine/replies.js" */
/** @import { Guide, Who } from "../lang/en.js" */
/** @import { Match } from "./match.js" */
/** @import { Selection } from "./view-state.js" */

/**
 * @typedef {object} Kind
 * @property {"yote" | "yut"} id
 * @property {KindText} text In the language in use.
 * @property {Record<string, number[]>} ladders For each value of the option `Game`, the ratings of the lowest `Elo` and of levels 1 to 10.
 * @property {Record<string, string>} ruleNeeds Switches that mean nothing without another.
 * @property {(start: string, moves: string[]) => boolean} recognises Whether a position, or else the first move, is in its notation.
 * @property {(start: string, moves: string[]) => Record<string, string>} impliedRules The rule options that they need.
 * @property {boolean} hasDraws Only a game for two may have them.
 * @property {{ mistake: number, blunder: number }} losses The least winning chance that each gives away.
 * @property {(game: string, rule: (name: string) => string) => Guide} guide How to play under the rules in force.
 * @property {(frame: Frame) => number} seats
 * @property {(move: string) => boolean} needsEffect Whether the board must know its effect beforehand.
 * @property {(move: string) => number} piecesTaken How many a move takes off for good.
 * @property {(move: string) => string} brief A move in a few words, for a list.
 * @property {(move: string, effect?: Effect, isHalfMade?: boolean) => string} advise A move, or the rest of it, as an instruction.
 * @property {(hint: string) => Selection} selectionFor What a hint selects.
 * @property {(frame: Frame) => string} describeEnd An ending that needs the position to explain it, or empty.
 * @property {(played: Played, who: Who) => string} narrate A move that was made, as a sentence.
 * @property {(since: Played[], whoAt: (seat: number) => Who) => string} news What a person must hear of the moves since their last.
 * @property {(frame: Frame) => boolean} isFullWin Whether a win took a whole game, and so may set a record.
 * @property {(match: Match, options: Map<string, Option>) => string} warning Of an approaching draw, or empty.
 * @property {(frame: Frame, seat: number) => number} score A winner's margin.
 * @property {(actions: Actions) => BoardView} createView
 */

/**
 * @typedef {object} KindText
 * @property {string} title
 * @property {Record<string, string>} variants The title of each value of the option `Game`.
 * @property {string[]} colours Each seat's name.
 * @property {string} namePrompt What an empty field for a seat's names shows.
 * @property {Record<string, string>} ruleLabels The rule options that the game reads.
 * @property {Record<string, (value: string) => string>} ruleNotes Each of them when it is not at its default.
 */

/**
 * What a board may ask for.
 * @typedef {object} Actions
 * @property {(choice: string | Selection) => void} choose A whole move, or part of one.
 * @property {(place: string) => void} focusOn Moves the keyboard to a place on the board.
 * @property {(place: string) => void} noteFocus Tells where the browser has moved it.
 * @property {() => void} throwSticks
 * @property {(among: string[]) => void} playSensibly
 * @property {(option: string, value: string) => void} restartWith Starts a new game with one rule changed.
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
 * @property {(arrow: string) => void} walk Moves the focus by an arrow key.
 * @property {(key: string) => boolean} press Takes a key that no control wanted; true if it was used.
 * @property {(place: string) => void} focus
 */

export const KINDS = [yote, yut];

/** @param {string} game A value of the option `Game`. */
export const findKind = (game) => KINDS.find(({ ladders }) => Object.hasOwn(ladders, game));

/** Rules in words, such as "Yote · a jump must be taken". @param {string} rules @param {Map<string, Option>} declared */
export function describeRules(rules, declared) {
  const { game } = parseRules(rules);
  const kind = findKind(game);
  if (!kind) return rules;
  const changes = Object.keys(kind.text.ruleLabels).flatMap((name) => {
    const value = ruleOption(rules, name);
    return value === undefined || value === declared.get(name)?.default
      ? []
      : [kind.text.ruleNotes[name](value)];
  });
  return [kind.text.variants[game], ...changes].join(" · ");
}

/**
 * The rules with one option changed. A switch takes along the one that it needs, or those that need it.
 * @param {string} rules
 * @param {string} name
 * @param {string} value
 * @param {Map<string, Option>} declared
 */
export function withRule(rules, name, value, declared) {
  const changes = new Map([[name, value]]);
  for (const [option, needed] of Object.entries(kindOf(rules).ruleNeeds)) {
    if (name === option && value === "true") changes.set(needed, value);
    if (name === needed && value === "false") changes.set(option, value);
  }
  const { game, options } = parseRules(rules);
  // Pasted rules may spell a name in another case.
  const changed = [...changes.keys()].map((key) => key.toLowerCase());
  const kept = Object.entries(options).filter(([key]) => !changed.includes(key.toLowerCase()));
  const added = [...changes].filter(([key, setting]) => setting !== declared.get(key)?.default);
  return formatRules({ game, options: Object.fromEntries([...kept, ...added]) });
}

/** @param {string} rules */
export function kindOf(rules) {
  const { game } = parseRules(rules);
  const kind = findKind(game);
  if (!kind) throw new Error(t.causes.noSuchGame(game));
  return kind;
}
