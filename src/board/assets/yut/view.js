// The Yut Nori board with its players, sticks and results.

import { fill, html } from "../dom.js";
import { ruleOption, START } from "../game/record.js";
import { token } from "../ui/token.js";
import { Track } from "./track.js";
import { COLOURS, countAt, HOME, parseMove, parsePosition, RESULTS, WAITING } from "./notation.js";
import { Picker } from "./picker.js";
import { Tray } from "./tray.js";

/** @import { Frame, Played } from "../engine/referee.js" */
/** @import { Actions, Mark, BoardView, View } from "../game/kinds.js" */

/** What is drawn while the move into `frame` is animated. @typedef {{ frame: Frame, teams: string[][], retracing: string[], held: string[] }} Transit */

/** @implements {BoardView} */
export class YutView {
  isHalfMade = false;
  #actions;
  /** @type {View | null} */
  #view = null;
  /** @type {Transit | null} */
  #transit = null;
  #picker = new Picker(null);
  #track = new Track((place) => this.#tap(place));
  #seats = html("div", { class: "yut-seats" });
  #tray = new Tray({
    act: () => this.#act(),
    choose: (result) => this.#choose(result),
    setBackDo: (on) => this.#actions.restartWith("BackDo", String(on)),
  });

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.root = html("div", { class: "yut-view" }, this.#seats, this.#tray.root, this.#track.root);
    this.root.addEventListener("keydown", (event) => this.#walk(event));
  }

  /** @param {View} view */
  render(view) {
    const { frame, match, canAct } = view;
    if (frame !== this.#view?.frame || canAct !== this.#view.canAct) {
      this.#picker = new Picker(canAct && !frame.throwing ? frame : null);
    }
    this.#view = view;
    const transit = this.#transit?.frame === frame ? this.#transit : null;
    const position = transit ?? parsePosition(frame.fen);
    const { teams, held } = position;
    const mover = transit || frame.seat < 0 ? (frame.last?.seat ?? 0) : frame.seat;
    const past = match.frames.slice(0, match.cursor + 1);
    const backDo = ruleOption(match.rules, "BackDo") === "true";
    const thrownAt = past.findLastIndex(({ last }) => last?.thrown);

    this.#track.render(position, mover, this.#picker, latestMoves(past));
    this.#tray.render({
      held,
      picker: this.#picker,
      throwing: frame.throwing,
      canAct,
      backDo,
      isFresh: !match.source && match.plies === 0 && match.start === START,
    });
    this.#tray.sticks.render(past[thrownAt]?.last?.move, thrownAt, backDo, !(transit && frame.last?.thrown));
    fill(this.#seats, ...teams.map((team, seat) => seatCard(team, seat, view.names[seat], seat === mover)));
    this.#seats.dataset.seats = String(teams.length);
  }

  /** @param {Frame} before @param {AbortSignal} signal */
  async animate(before, signal) {
    const view = this.#view;
    const last = view?.frame.last;
    if (!view || !last) return;
    const transit = (this.#transit = { frame: view.frame, ...parsePosition(before.fen) });
    const size = last.thrown ? 0 : lift(transit.teams[last.seat], parseMove(last.move).from);
    this.render(view);
    try {
      await (last.thrown ? this.#tray.sticks.toss(signal) : this.#track.run(last, size, signal));
    } finally {
      if (this.#transit === transit) this.#transit = null;
    }
    const { captures, path = [] } = last.effect;
    if (captures)
      this.#track.knockOff(path[path.length - 1], Number(captures[0][1]) - 1, Number(captures[1]));
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#track.mark(marks);
  }

  prompt() {
    const { pending, ways, results } = this.#picker;
    const frame = this.#view?.frame;
    if (frame?.throwing) return { text: frame.last?.effect.again ? "Throw again." : "Throw the sticks." };
    if (ways.length > 1)
      return { text: "Tap a glowing station: by the shortcut, or straight on.", isMidMove: true };
    if (!pending)
      return { text: results.size > 1 ? "Choose a result, then tap a ringed piece." : "Tap a ringed piece." };
    const { captures, stacks, home } = frame?.effects?.get(pending.move) ?? {};
    const purpose = captures ? "capture" : stacks ? "stack" : home ? "go home" : "move";
    return { text: `Tap the piece again or the glowing station to ${purpose}.`, isMidMove: true };
  }

  /** @param {string} key */
  press(key) {
    const result = Object.keys(RESULTS)[Number(key) - 1];
    if (key === " " || key === "Enter") this.#act();
    else if (key === "Escape") this.#tap("");
    else if (result) this.#choose(result);
    else return false;
    return true;
  }

  focus() {
    this.#tray.focus();
  }

  /** In play the arrow keys walk the pieces. Otherwise they are left to step through the game. @param {KeyboardEvent} event */
  #walk(event) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const match = this.#view?.match;
    if (!step || event.altKey || !match) return;
    const isLooking = match.source || match.isPast || match.frame.result !== "none";
    if (isLooking && /Left|Right/.test(event.key)) return;
    event.preventDefault();
    this.#track.walk(step);
  }

  #act() {
    if (this.#view?.frame.throwing) this.#actions.throwSticks();
    else this.#actions.playSensibly(this.#picker.candidates);
  }

  /** @param {string} result */
  #choose(result) {
    this.#picker.choose(result);
    this.#actions.refresh();
  }

  /** @param {string} place */
  #tap(place) {
    const move = this.#picker.tap(place);
    if (!move) return this.#actions.refresh();
    // The station is about to be empty, and the next thing to press is the main button.
    this.focus();
    this.#actions.play(move);
  }
}

/** Takes the moving pieces out of `team`, and says how many they are. @param {string[]} team @param {string} from */
function lift(team, from) {
  const size = from === WAITING ? 1 : countAt(team, from);
  for (let lifted = 0; lifted < size; lifted++) team[team.indexOf(from)] = "";
  return size;
}

/** The moves of the last seat that moved a piece, back to the start of that turn. @param {Frame[]} frames */
function latestMoves(frames) {
  /** @type {Played[]} */
  const moves = [];
  for (const { last } of frames.toReversed()) {
    if (!last || (moves.length > 0 && last.seat !== moves[0].seat)) break;
    if (!last.thrown) moves.push(last);
  }
  return moves;
}

/** @param {string[]} team @param {number} seat @param {string | undefined} name @param {boolean} active */
function seatCard(team, seat, name, active) {
  const tally = (/** @type {string} */ place, /** @type {string} */ word) =>
    html("span", { class: `tally ${word}` }, `${countAt(team, place)}`, html("span", {}, ` ${word}`));
  const who = html(
    "div",
    { class: "seat-who" },
    html("span", { class: "seat-name" }, name || COLOURS[seat]),
    html(
      "span",
      { class: "seat-about" },
      name && html("span", { class: "seat-colour" }, `${COLOURS[seat]} · `),
      tally(WAITING, "waiting"),
      tally(HOME, "home"),
    ),
  );
  return html("div", { class: "seat", "data-active": active }, token("yut", seat), who);
}
