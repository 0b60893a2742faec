// A mistake played again: the person looks for a better move, and the review judges it.

import { gradeOf } from "../game/grades.js";
import { count, messageOf, percent } from "../text.js";
import { hintOf } from "./messages.js";

/** @import { GameController } from "../game/controller.js" */
/** @import { Verdict } from "../game/grades.js" */
/** @import { BoardView } from "../game/kinds.js" */
/** @import { Review } from "../game/review.js" */
/** @import { Message } from "./messages.js" */

/** @param {number} loss @param {number} pieces */
const costOf = (loss, pieces) =>
  [pieces > 0 && count(pieces, "piece"), loss >= 0.005 && percent(loss)].filter(Boolean).join(" and ") ||
  "nothing";

export class Retry {
  /** What became of the move tried; null while it is being judged. @type {Pick<Message, "headline" | "detail"> | null | undefined} */
  #outcome;
  #review;
  #mistake;
  #changed;

  /** @param {Review} review @param {Verdict} mistake @param {() => void} changed */
  constructor(review, mistake, changed) {
    this.#review = review;
    this.#mistake = mistake;
    this.#changed = changed;
  }

  /** @param {GameController} controller @param {BoardView} board @param {Record<"again" | "reveal", () => void>} commands @returns {Message} */
  message(controller, board, { again, reveal }) {
    const { match } = controller;
    const { ply, seat } = this.#mistake;
    const answer = { label: "Show the best", run: reveal };
    if (match.cursor === ply) {
      const { text, action } = board.prompt();
      const headline = `Find better for ${match.kind.colours[seat]}`;
      return {
        headline,
        detail: `${hintOf(controller)} ${text}`.trim(),
        seat,
        tone: "step",
        actions: [action ?? answer],
      };
    }
    if (this.#outcome === undefined) void this.#judge();
    if (!this.#outcome) return { headline: "Judging…", detail: "", seat, tone: "step" };
    const playOn = { label: "Play on", run: () => controller.setPaused(false) };
    const isMended = this.#outcome.headline.endsWith("!") && !match.source;
    return {
      ...this.#outcome,
      seat,
      tone: "step",
      actions: isMended ? [playOn, answer] : [{ label: "Try again", run: again }, answer],
    };
  }

  async #judge() {
    const { kind, frame } = this.#review.match;
    this.#outcome = null;
    try {
      const { loss, givenAway } = await this.#review.judge(this.#mistake.ply, frame);
      const grade = gradeOf(kind, loss);
      const praise =
        givenAway > 0 ? "It still gives pieces away" : loss === 0 ? "The best move!" : "A good move!";
      const detail = `It gives away ${costOf(loss, givenAway)}. The game's move gave away ${costOf(this.#mistake.loss, this.#mistake.givenAway)}.`;
      this.#outcome = { headline: grade === "good" ? praise : `Still a ${grade}`, detail };
    } catch (error) {
      this.#outcome = { headline: "It cannot be judged", detail: messageOf(error) };
    }
    this.#changed();
  }
}
