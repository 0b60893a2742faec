// The Yut Nori board with its players, sticks and results.

import { fill, html } from "../dom.js";
import { ruleOption, START } from "../game/record.js";
import { t } from "../lang/language.js";
import { sentences } from "../text.js";
import { token } from "../ui/token.js";
import { Track } from "./track.js";
import { countAt, HOME, parseMove, parsePosition, purposeOf, RESULTS, WAITING } from "./notation.js";
import { Picker } from "./picker.js";
import { Tray } from "./tray.js";

/** @import { Frame, Played } from "../engine/referee.js" */
/** @import { Actions, Mark, BoardView, View } from "../game/kinds.js" */

/** What is drawn while the move into `frame` is animated. @typedef {{ frame: Frame, teams: string[][], retracing: string[], held: string[] }} Transit */

/** Where the keyboard is when it is on no station. */
const MAIN_BUTTON = "";

/** @implements {BoardView} */
export class YutView {
  #actions;
  /** @type {View | null} */
  #view = null;
  /** @type {Transit | null} */
  #transit = null;
  #picker = new Picker(null);
  #track = new Track(
    (place) => this.#tap(place),
    (place) => this.#actions.noteFocus(place),
  );
  #seats = html("div", { class: "yut-seats" });
  #tray = new Tray({
    act: () => this.#act(),
    focused: () => this.#actions.noteFocus(MAIN_BUTTON),
    choose: (result) => this.#choose(result),
    setBackDo: (on) => this.#actions.restartWith("BackDo", String(on)),
  });

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.root = html("div", { class: "yut-view" }, this.#seats, this.#tray.root, this.#track.root);
  }

  /** @param {View} view */
  render(view) {
    const { frame, match, canAct } = view;
    this.#picker = canAct && !frame.throwing ? new Picker(frame, match.view.selection) : new Picker(null);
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
    fill(
      this.#seats,
      ...teams.map((team, seat) =>
        seatCard(team, seat, view.names[seat], seat === mover, match.teams[seat]?.length > 1),
      ),
    );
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
    const { pending, ways, result, results } = this.#picker;
    const frame = this.#view?.frame;
    if (!frame) return { text: "" };
    if (frame.throwing) return { text: frame.last?.effect.again ? t.yut.askThrowAgain : t.yut.askThrow };
    if (ways.length > 1) return { text: t.yut.askWay, isMidMove: true };
    if (!pending) {
      const isStuck = parsePosition(frame.fen).held.includes("backdo") && !results.has("backdo");
      const text = result ? t.yut.askPiece : t.yut.askResult;
      return { text: sentences(text, isStuck && t.yut.backDoStuck) };
    }
    return { text: t.yut.askConfirm(purposeOf(frame.effects?.get(pending.move))), isMidMove: true };
  }

  /** @param {string} key */
  press(key) {
    const result = Object.keys(RESULTS)[Number(key) - 1];
    if (key === " " || key === "Enter") this.#act();
    else if (key === "Escape") this.#actions.choose(this.#picker.cancelled);
    else if (result) this.#choose(result);
    else return false;
    return true;
  }

  /** @param {string} arrow */
  walk(arrow) {
    const step = arrow === "ArrowLeft" || arrow === "ArrowUp" ? -1 : 1;
    const { stops } = this.#track;
    const at = stops.indexOf(this.#view?.match.view.focus ?? MAIN_BUTTON);
    this.#actions.focusOn(stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length) ?? MAIN_BUTTON);
  }

  /** A station that cannot be pressed hands the keyboard to the main button. @param {string} place */
  focus(place) {
    if (this.#track.stops.includes(place)) this.#track.focus(place);
    else this.#tray.focus();
  }

  #act() {
    if (this.#view?.frame.throwing) this.#actions.throwSticks();
    else this.#actions.playSensibly(this.#picker.candidates);
    this.#actions.focusOn(MAIN_BUTTON);
  }

  /** @param {string} result */
  #choose(result) {
    if (!this.#picker.results.has(result)) return;
    this.#actions.choose(this.#picker.choose(result));
    this.#actions.focusOn(MAIN_BUTTON);
  }

  /** @param {string} place */
  #tap(place) {
    const choice = this.#picker.tap(place);
    this.#actions.choose(choice);
    this.#actions.focusOn(typeof choice === "string" ? MAIN_BUTTON : place);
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

/** @param {string[]} team @param {number} seat @param {string | undefined} name @param {boolean} active @param {boolean} isTeam */
function seatCard(team, seat, name, active, isTeam) {
  const [colour, waiting, home] = [t.yut.colours[seat], countAt(team, WAITING), countAt(team, HOME)];
  const who = html(
    "div",
    { class: "seat-who" },
    html("span", { class: "seat-name", "data-team": isTeam }, name || colour),
    html(
      "span",
      { class: "seat-about" },
      name && html("span", { class: "seat-colour" }, `${colour} · `),
      html("span", { class: "tally waiting" }, t.yut.waitingCount(waiting)),
      html("span", { class: "tally home" }, t.yut.homeCount(home)),
      html("span", { class: "tally-brief", "aria-hidden": "true" }, `⌂ ${home}`),
    ),
  );
  return html("div", { class: "seat", "data-active": active }, token("yut", seat), who);
}
