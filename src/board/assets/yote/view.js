// The Yote board with both hands.

import { fill, html, set, svg } from "../dom.js";
import { t } from "../lang/language.js";
import { drawMark } from "../ui/marks.js";
import { Grid, neighbour } from "./grid.js";
import { Hand } from "./hand.js";
import { HAND, parseMove, parsePosition, piecesLeft, placeOf } from "./notation.js";
import { Picker } from "./picker.js";

/** @import { Frame } from "../engine/referee.js" */
/** @import { Actions, Mark, BoardView, View } from "../game/kinds.js" */
/** @import { Look } from "./grid.js" */

// The measures of art/yote-board.svg.
const SQUARE = 96;
const BORDER = 36;

/** @implements {BoardView} */
export class YoteView {
  #actions;
  /** @type {View | null} */
  #view = null;
  #picker = new Picker([]);
  /** The square of a jump that has been animated already, while the removal was chosen. */
  #previewed = "";
  #grid = new Grid(
    (square) => this.#tap(square),
    (square) => this.#actions.noteFocus(square),
  );
  #hands = [0, 1].map((seat) => new Hand(seat, () => this.#tap(HAND)));
  #marks = svg("svg", { class: "marks", viewBox: "0 0 648 552", "aria-hidden": "true" });

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    const board = html("div", { class: "board yote-board" }, this.#grid.root, this.#marks);
    this.root = html("div", { class: "yote-view" }, this.#hands[1].root, board, this.#hands[0].root);
  }

  /** @param {View} view */
  render(view) {
    const { frame, match, names, canAct } = view;
    this.#picker = canAct ? new Picker(frame.moves, match.view.selection) : new Picker([]);
    this.#view = view;
    set(this.root, { "data-near": match.soleHuman === 1 ? 1 : 0, "data-mover": frame.seat });
    this.#grid.render(this.#looks(frame));
    const { from, to } = this.#picker;
    if (to && to !== this.#previewed) this.#grid.slide(from, to);
    if (canAct) this.#previewed = to;
    const { hands } = parsePosition(frame.fen);
    this.#hands.forEach((hand, seat) => {
      const active = frame.seat === seat && match.result === "none";
      const left = piecesLeft(frame.fen, seat);
      hand.render({ name: names[seat], held: hands[seat], left, active, role: this.#handRole(active) });
    });
  }

  /** It ends at once: the position is already drawn, and the next move need not wait. */
  async animate() {
    const last = this.#view?.frame.last;
    const { from, to } = parseMove(last?.move ?? "");
    if (from === HAND) this.#grid.drop(to);
    else if (to && to !== this.#previewed) this.#grid.slide(from, to);
    for (const square of taken(last?.effect)) this.#grid.fade(square);
    this.#previewed = "";
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const drawn = marks.map((mark) => {
      const { from, to, removal } = parseMove(mark.move);
      const centres = (/** @type {string[]} */ places) => places.filter(isSquare).map(centreOf);
      return to && drawMark(mark, centres([from, to]), centres([removal]));
    });
    fill(this.#marks, ...drawn.reverse());
  }

  prompt() {
    const { from, to, sources, removals } = this.#picker;
    const frame = this.#view?.frame;
    if (to) {
      const where = removals.has(HAND) ? (removals.size > 1 ? "either" : "hand") : "board";
      const text = t.yote.askRemoval(1 - (frame?.seat ?? 0), where);
      return {
        text,
        action: { label: t.page.cancel, run: () => void this.press("Escape") },
        isMidMove: true,
      };
    }
    if (frame?.moves[0] === "pass") {
      const action = { label: t.yote.passButton, run: () => this.#actions.choose("pass"), primary: true };
      return { text: t.yote.askPass, action };
    }
    if (from) return { text: t.yote.askTarget, isMidMove: true };
    if (this.#mustCapture()) return { text: t.yote.askCapture };
    if (!sources.has(HAND)) return { text: t.yote.askMove };
    return {
      text: sources.size > 1 ? t.yote.askEither : t.yote.askPlacement,
    };
  }

  /** @param {string} key */
  press(key) {
    const isPress = key === " " || key === "Enter";
    if (!isPress && !(key === "Escape" && this.#picker.from)) return false;
    if (!isPress) this.#actions.choose(this.#picker.cancelled);
    else if (this.#mustPass) this.#actions.choose("pass");
    this.#actions.focusOn(this.#focused);
    return true;
  }

  /** @param {string} arrow */
  walk(arrow) {
    this.#actions.focusOn(neighbour(this.#focused, arrow));
  }

  /** @param {string} square */
  focus(square) {
    this.#grid.focus(square);
  }

  get #focused() {
    return this.#view?.match.view.focus ?? "";
  }

  get #mustPass() {
    return this.#view?.frame.moves[0] === "pass";
  }

  /** @param {string} place */
  #tap(place) {
    this.#actions.focusOn(place === HAND ? this.#focused : place);
    if (this.#view?.canAct) this.#actions.choose(this.#mustPass ? "pass" : this.#picker.tap(place));
  }

  #mustCapture() {
    const frame = this.#view?.frame;
    return this.#view?.canAct && frame?.moves.every((move) => frame.effects?.get(move)?.jumps);
  }

  /** @param {boolean} active */
  #handRole(active) {
    const { from, to, sources, removals } = this.#picker;
    if (!active) return removals.has(HAND) ? "removable" : undefined;
    if (to || !sources.has(HAND)) return undefined;
    return from === HAND ? "chosen" : "source";
  }

  /** While a removal is chosen, the jump is shown as made. @param {Frame} frame @returns {(square: string) => Look} */
  #looks(frame) {
    const picker = this.#picker;
    const { owners } = parsePosition(frame.fen);
    const last = parseMove(picker.to ? "" : (frame.last?.move ?? ""));
    const ghosts = picker.to
      ? (frame.effects?.get(picker.candidates[0].move)?.jumps ?? [])
      : taken(frame.last?.effect);
    const victim = 1 - (picker.to ? frame.seat : (frame.last?.seat ?? 0));
    if (picker.to) {
      [picker.from, ...ghosts].forEach((square) => owners.delete(square));
      owners.set(picker.to, frame.seat);
    }
    const roles = this.#roles(frame);
    return (square) => ({
      owner: owners.get(square),
      ghost: ghosts.includes(square) ? victim : undefined,
      role: roles.get(square),
      trail: square === last.from || square === last.to,
      open: picker.canPlace(square),
    });
  }

  /** @param {Frame} frame */
  #roles(frame) {
    const { from, to, candidates, sources, destinations, removals } = this.#picker;
    /** @type {Map<string, Look["role"]>} */
    const roles = new Map();
    if (!from && this.#mustCapture()) sources.forEach((square) => roles.set(square, "forced"));
    for (const { move, to: square } of candidates.filter((candidate) => destinations.has(candidate.to))) {
      roles.set(square, frame.effects?.get(move)?.jumps ? "leap" : "target");
    }
    removals.forEach((square) => roles.set(square, "removable"));
    return roles.set(to || from, "chosen");
  }
}

/** @param {string} place */
const isSquare = (place) => place.length === 2;

/** The squares that a move emptied of enemies. @param {import("../engine/replies.js").Effect} [effect] */
const taken = (effect) => [...(effect?.jumps ?? []), ...(effect?.removes ?? [])].filter(isSquare);

/** @param {string} square */
function centreOf(square) {
  const { column, row } = placeOf(square);
  return { x: BORDER + (column + 0.5) * SQUARE, y: BORDER + (row + 0.5) * SQUARE };
}
