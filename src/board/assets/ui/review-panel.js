// The review of a game: its graph, each seat's account, and the mistakes with the better move.

import { button, fill, html, set, write } from "../dom.js";
import { Review } from "../game/review.js";
import { percent, signed } from "../text.js";
import { reviewGraph } from "./review-graph.js";
import { token } from "./token.js";

/** @import { Director } from "../game/director.js" */
/** @import { Mark } from "../game/kinds.js" */
/** @import { Match } from "../game/match.js" */
/** @import { Verdict } from "../game/review.js" */

export class ReviewPanel {
  title = "Review";
  #note = html("p", { class: "note" });
  #start = button({ class: "primary" }, () => this.start(), "Review this game");
  #summary = html("div", { class: "summary" });
  #mistakes = html("div", { class: "mistakes" });
  root = html("section", {}, this.#summary, this.#note, this.#start, this.#mistakes);
  /** @type {Review | null} */
  #review = null;
  #director;
  #changed;

  /** @param {Director} director @param {() => void} changed */
  constructor(director, changed) {
    this.#director = director;
    this.#changed = changed;
  }

  /** A mistake at the moment on show, with the better move. @returns {Mark[]} */
  get marks() {
    const { cursor, frame } = this.#director.match;
    const verdict = this.#review?.mistakes.find(({ ply }) => ply === cursor);
    if (!verdict) return [];
    return [
      { move: verdict.best, effect: frame.effects?.get(verdict.best), tone: "best", label: "✓" },
      { move: verdict.played, effect: frame.effects?.get(verdict.played), tone: "bad", label: "?" },
    ];
  }

  start() {
    const { match } = this.#director;
    if (!this.#review && isReviewable(match)) this.#review = new Review(match, this.#changed);
    this.#changed();
  }

  /** @param {Match} match */
  render(match) {
    if (this.#review && !this.#review.isOf(match)) {
      this.#review.cancel();
      this.#review = null;
    }
    const review = this.#review;
    this.#start.hidden = review !== null || !isReviewable(match);
    write(
      this.#note,
      review ? progress(review) : "Once a game is over, see where it turned and what was better.",
    );
    if (!review) return void [this.#summary, this.#mistakes].forEach((part) => fill(part));
    fill(
      this.#summary,
      reviewGraph(review, (ply) => this.#director.goTo(ply)),
      review.done && accounts(review),
    );
    // Rows are only added, so that they can be pressed while the review goes on.
    this.#mistakes.append(
      ...review.mistakes.slice(this.#mistakes.children.length).map((verdict) => this.#row(match, verdict)),
    );
    review.mistakes.forEach(({ ply }, at) =>
      set(this.#mistakes.children[at], { "aria-pressed": String(ply === match.cursor) }),
    );
  }

  /** @param {Match} match @param {Verdict} verdict */
  #row({ kind }, { ply, seat, played, best, loss }) {
    const grade = loss >= kind.losses.blunder ? "Blunder" : "Mistake";
    const text = html(
      "span",
      {},
      `${ply + 1}. `,
      html("code", {}, played),
      ", better ",
      html("code", {}, best),
    );
    const attributes = { class: "mistake", "data-grade": grade, title: `${grade} by ${kind.colours[seat]}` };
    return button(
      attributes,
      () => this.#director.goTo(ply),
      token(kind.id, seat),
      text,
      html("b", {}, `−${percent(loss)}`),
    );
  }
}

/** @param {Match} match */
const isReviewable = (match) => match.plies > 0 && (match.isOver || match.source !== null);

/** @param {Review} review */
function progress({ problem, done, verdicts, choices, mistakes }) {
  if (problem) return `The review stopped: ${problem}.`;
  if (!done) return `Judging move ${verdicts.length + 1} of ${choices.length}…`;
  return mistakes.length > 0 ? "Tap a mistake to see the better move." : "No mistakes were found.";
}

/** Where there are throws, luck stands apart from skill. @param {Review} review */
function accounts(review) {
  const { kind, seats, frames } = review.match;
  const hasLuck = frames.some(({ throwing }) => throwing);
  const rows = Array.from({ length: seats }, (_, seat) => {
    const losses = review.mistakes.filter((verdict) => verdict.seat === seat).map(({ loss }) => loss);
    const blunders = losses.filter((loss) => loss >= kind.losses.blunder).length;
    const { luck, own, rivals } = review.account(seat);
    const cells = hasLuck
      ? [luck, own, rivals].map((part) => `${signed(part * 100, 0)}%`)
      : [losses.length - blunders, blunders];
    const name = html("th", { scope: "row" }, token(kind.id, seat), kind.colours[seat]);
    return html("tr", {}, name, ...cells.map((cell) => html("td", {}, String(cell))));
  });
  const titles = hasLuck ? ["Luck", "Own play", "Rivals' play"] : ["Mistakes", "Blunders"];
  const head = html("tr", {}, html("td"), ...titles.map((title) => html("th", { scope: "col" }, title)));
  const caption = hasLuck && html("caption", {}, "What raised or lowered each chance of winning");
  return html("table", { class: "figures" }, caption, html("thead", {}, head), html("tbody", {}, ...rows));
}
