// The review of a game: its graph, each seat's figures, the turning points, and the mistakes to try again.

import { button, fill, html, set, write } from "../dom.js";
import { gradeOf, turningPoints } from "../game/grades.js";
import { Review } from "../game/review.js";
import { languageEvents, t } from "../lang/language.js";
import { capitalised, percent, sentences } from "../text.js";
import { iconButton } from "./icons.js";
import { Retry } from "./retry.js";
import { reviewFigures } from "./review-figures.js";
import { reviewGraph } from "./review-graph.js";
import { token } from "./token.js";

/** @import { Referee } from "../engine/referee.js" */
/** @import { GameController } from "../game/controller.js" */
/** @import { Turn, Verdict } from "../game/grades.js" */
/** @import { Mark, BoardView } from "../game/kinds.js" */
/** @import { Match } from "../game/match.js" */
/** @import { Message } from "./messages.js" */

export class ReviewPanel {
  title = () => t.review.title;
  #note = html("p", { class: "note" });
  #start = button({ class: "primary" }, () => this.start());
  #graph = html("div", { class: "summary" });
  #summary = html("div", { class: "summary" });
  #mistakes = html("div", { class: "mistakes" });
  #captures = html("div", { class: "summary" });
  root = html(
    "section",
    {},
    this.#graph,
    this.#summary,
    this.#note,
    this.#start,
    this.#mistakes,
    this.#captures,
  );
  /** @type {Review | null} */
  #review = null;
  /** @type {Retry | null} */
  #retry = null;
  #controller;
  #referee;
  #changed;
  #reveal;

  /** @param {GameController} controller @param {Referee} referee @param {() => void} changed @param {() => void} reveal Brings the board into view. */
  constructor(controller, referee, changed, reveal) {
    this.#referee = referee;
    this.#controller = controller;
    this.#changed = changed;
    this.#reveal = reveal;
    languageEvents.addEventListener("change", () => this.#clear());
  }

  /** The mistake at the moment on show, unless it is being tried again. */
  get #mistake() {
    const { match } = this.#controller;
    const review = this.#review;
    return match.view.trial
      ? undefined
      : review?.mistakes.find(({ ply }) => review.frames[ply] === match.frame);
  }

  /** That mistake, with the better move. @returns {Mark[]} */
  get marks() {
    const { effects } = this.#controller.match.frame;
    const verdict = this.#mistake;
    if (!verdict) return [];
    return [
      { move: verdict.best, effect: effects?.get(verdict.best), tone: "best", label: "✓" },
      { move: verdict.played, effect: effects?.get(verdict.played), tone: "bad", label: "?" },
    ];
  }

  /** What the status line says of a mistake that is on show or being tried again. @param {BoardView} board @returns {Message | undefined} */
  message(board) {
    const controller = this.#controller;
    const [review, verdict] = [this.#review, this.#mistake];
    const tried = review?.mistakes.find(({ ply }) => review.frames[ply] === controller.match.view.trial);
    if (tried) {
      const commands = { again: () => this.#tryAgain(tried), reveal: () => this.#goTo(tried.ply) };
      return this.#retry?.message(controller, board, commands);
    }
    if (!review || !verdict || this.root.hidden || board.prompt().isMidMove) return undefined;
    const { kind, frame } = controller.match;
    const { ply, seat, best, loss, givenAway } = verdict;
    const grade = gradeOf(kind, loss);
    const colour = kind.text.colours[seat];
    const next = review.mistakes.find((mistake) => mistake.ply > ply);
    return {
      headline:
        grade === "good"
          ? t.review.gift(colour, givenAway)
          : t.review.error(colour, grade === "blunder", loss),
      detail: sentences(
        grade !== "good" && givenAway > 0 && t.review.alsoGift(givenAway),
        t.review.better(kind.advise(best, frame.effects?.get(best))),
      ),
      seat,
      tone: "past",
      actions: [
        { label: t.status.tryAgain, run: () => this.#tryAgain(verdict) },
        next
          ? { label: t.review.next, run: () => this.#goTo(next.ply) }
          : { label: t.status.backToGame, run: () => controller.backToGame() },
      ],
    };
  }

  start() {
    const { match } = this.#controller;
    if (this.#review?.frames !== match.frames || this.#review.problem) this.#drop();
    if (!this.#review && match.plies > 0) this.#review = new Review(match, this.#referee, this.#changed);
    if (!match.isPlayedOut) this.#controller.noteHelp();
    this.#changed();
  }

  /** @param {Match} match */
  render(match) {
    if (!this.#review?.isOf(match)) this.#drop();
    const review = this.#review;
    this.#start.hidden = match.plies === 0 || (review?.frames === match.frames && !review.problem);
    write(this.#start, match.line > 0 ? t.review.ofSideLine : t.review.ofGame);
    write(this.#note, review ? progress(review) : t.review.about);
    if (!review) return;
    fill(
      this.#graph,
      reviewGraph(review, (ply) => this.#goTo(ply)),
    );
    if (review.done && this.#summary.children.length === 0) {
      const turns = turningPoints(match.kind, review.verdicts).map((turn) => this.#turnRow(review, turn));
      fill(
        this.#summary,
        ...reviewFigures(review),
        turns.length > 0 && html("h3", {}, t.review.turningPoints),
        ...turns,
      );
      const captures = review.verdicts
        .filter(({ lost, givenAway }) => lost > givenAway)
        .map((verdict) => this.#captureRow(review, verdict));
      fill(this.#captures, captures.length > 0 && html("h3", {}, t.review.otherLosses), ...captures);
    }
    // Rows are only added, so that they can be pressed while the review goes on.
    const { mistakes } = review;
    this.#mistakes.append(
      ...mistakes.slice(this.#mistakes.children.length).map((verdict) => this.#row(match, verdict)),
    );
    mistakes.forEach((verdict, at) =>
      set(this.#mistakes.children[at].children[0], { "aria-pressed": String(verdict === this.#mistake) }),
    );
  }

  #drop() {
    this.#review?.cancel();
    this.#review = this.#retry = null;
    this.#clear();
  }

  #clear() {
    for (const part of [this.#graph, this.#summary, this.#mistakes, this.#captures]) fill(part);
  }

  /** @param {number} ply */
  #goTo(ply) {
    if (!this.#review) return;
    this.#controller.goTo(ply, this.#review.match.lines.indexOf(this.#review.frames));
    this.#reveal();
  }

  /** @param {Verdict} verdict */
  #tryAgain(verdict) {
    if (!this.#review) return;
    this.#retry = new Retry(this.#review, verdict, this.#changed);
    this.#controller.beginTrial(verdict.ply, this.#review.match.lines.indexOf(this.#review.frames));
    this.#reveal();
  }

  /** @param {Match} match @param {Verdict} verdict */
  #row({ kind }, verdict) {
    const { ply, seat, played, loss, givenAway } = verdict;
    const grade = gradeOf(kind, loss);
    const colour = kind.text.colours[seat];
    const show = button(
      {
        class: "mistake",
        "data-grade": grade,
        title:
          grade === "good"
            ? t.review.gift(colour, givenAway)
            : t.review.error(colour, grade === "blunder", loss),
      },
      () => this.#goTo(ply),
      token(kind.id, seat),
      html(
        "span",
        {},
        `${ply + 1}. ${capitalised(kind.advise(played))}`,
        givenAway > 0 && html("small", {}, ` ${t.review.giftNote(givenAway)}`),
      ),
      grade !== "good" && html("b", {}, `−${percent(loss)}`),
    );
    return html(
      "div",
      { class: "row" },
      show,
      iconButton("again", t.review.tryMove(ply + 1), () => this.#tryAgain(verdict)),
    );
  }

  /** @param {Review} review @param {Verdict} verdict */
  #captureRow({ match: { kind } }, { ply, seat, lost, givenAway, traded }) {
    const say = traded > 0 ? t.review.traded : t.review.tooLate;
    const text = `${ply + 2}. ${say(kind.text.colours[seat], lost - givenAway)}`;
    return button(
      { class: "turning" },
      () => this.#goTo(ply + 2),
      token(kind.id, seat),
      html("span", {}, text),
    );
  }

  /** @param {Review} review @param {Turn} turn */
  #turnRow({ match: { kind }, frames }, { ply, seat, byThrow, from, to }) {
    const { last } = frames[byThrow ? ply : ply + 1];
    const cause = last ? kind.narrate(last, { name: kind.text.colours[last.seat] }) : "";
    const text = `${byThrow ? ply : ply + 1}. ${sentences(cause, t.review.rose(kind.text.colours[seat], from, to))}`;
    return button({ class: "turning" }, () => this.#goTo(ply), token(kind.id, seat), html("span", {}, text));
  }
}

/** @param {Review} review */
function progress({ problem, done, verdicts, choices, mistakes, isExact }) {
  if (problem) return t.review.stopped(problem);
  if (!done) return t.review.progress(Math.min(verdicts.length + 1, choices.length), choices.length);
  const advice = mistakes.length > 0 ? t.review.tapMistake : t.review.noMistakes;
  return sentences(isExact && verdicts.length > 0 && t.review.exact, advice);
}
