// What the screen shows of a game: the line and the moment, the selection, the hint and the keyboard's focus.
// The controller changes it. The boards, the status and the keys only read it.

/** @import { Frame } from "../engine/referee.js" */

/**
 * The part of a move that has been chosen. What is not chosen is empty.
 * @typedef {object} Selection
 * @property {string} from The piece's place.
 * @property {string} to Where a jump lands, while its removal is being chosen.
 * @property {string} result The throw to use.
 */

/** @type {Selection} */
export const NO_SELECTION = Object.freeze({ from: "", to: "", result: "" });

/**
 * @typedef {object} Moment
 * @property {number} line Line 0 is the game, and the others are side lines.
 * @property {number} cursor How many of the line's moves are on the board.
 * @property {boolean} [takingBack] Whether Undo led here, so that the next new move is the game's.
 * @property {boolean} [isStepping] Whether ← and → step through the moves, and do not walk the board.
 * @property {Frame | null} [trial] A position in which the person tries one move for whichever seat, and no engine answers.
 */

export class ViewState {
  line = 0;
  cursor = 0;
  takingBack = false;
  isStepping = false;
  /** @type {Frame | null} */
  trial = null;
  selection = NO_SELECTION;
  /** The move suggested here, or empty. */
  hint = "";
  /** The square or station that the keyboard is on. Empty is the board's own starting place. */
  focus = "";

  /** @param {Moment} moment */
  moveTo({ line, cursor, takingBack = false, isStepping = false, trial = null }) {
    Object.assign(this, { line, cursor, takingBack, isStepping, trial });
    this.clearChoice();
  }

  clearChoice() {
    this.selection = NO_SELECTION;
    this.hint = "";
  }

  /** How the text of a move begins that the board already shows half made, or empty. */
  get halfMove() {
    const { from, to } = this.selection;
    return to && from + to;
  }

  /** A hint goes once another move is half made, or the half that it finishes is taken back. @param {Selection} selection */
  select(selection) {
    const before = this.halfMove;
    this.selection = selection;
    if (this.halfMove !== before && !(this.halfMove && this.hint.startsWith(this.halfMove))) this.hint = "";
  }
}
