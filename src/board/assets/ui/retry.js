// A mistake played again: the person looks for a better move, and the review judges it.

import { gradeOf } from "../game/grades.js";
import { t } from "../lang/language.js";
import { messageOf, sentences } from "../text.js";
import { hintOf } from "./messages.js";

/** @import { GameController } from "../game/controller.js" */
/** @import { Verdict } from "../game/grades.js" */
/** @import { BoardView } from "../game/kinds.js" */
/** @import { Review } from "../game/review.js" */
/** @import { Message } from "./messages.js" */

/** A loss that would show as 0% is none. @param {number} loss */
const shown = (loss) => (loss >= 0.005 ? loss : 0);

export class Retry {
  /** What became of the move tried; null while it is being judged. @type {(() => Pick<Message, "headline" | "detail">) | null | undefined} */
  #outcome;
  #isMended = false;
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
    const answer = { label: t.review.showBest, run: reveal };
    if (match.cursor === ply) {
      const { text, action } = board.prompt();
      const headline = t.review.findBetter(match.kind.text.colours[seat]);
      return {
        headline,
        detail: sentences(hintOf(controller), text),
        seat,
        tone: "step",
        actions: [action ?? answer],
      };
    }
    if (this.#outcome === undefined) void this.#judge();
    if (!this.#outcome) return { headline: t.review.judging, detail: "", seat, tone: "step" };
    const playOn = { label: t.status.playOn, run: () => controller.setPaused(false) };
    const isMended = this.#isMended && !match.source;
    return {
      ...this.#outcome(),
      seat,
      tone: "step",
      actions: isMended ? [playOn, answer] : [{ label: t.status.tryAgain, run: again }, answer],
    };
  }

  async #judge() {
    const { kind, frame } = this.#review.match;
    this.#outcome = null;
    try {
      const { loss, givenAway } = await this.#review.judge(this.#mistake.ply, frame);
      const grade = gradeOf(kind, loss);
      const verdict = grade !== "good" ? grade : givenAway > 0 ? "gift" : loss === 0 ? "best" : "good";
      const before = this.#mistake;
      this.#isMended = verdict === "best" || verdict === "good";
      this.#outcome = () => ({
        headline: t.review.verdicts[verdict],
        detail: sentences(
          t.review.costNow(shown(loss), givenAway),
          t.review.costBefore(shown(before.loss), before.givenAway),
        ),
      });
    } catch (error) {
      this.#outcome = () => ({ headline: t.review.cannotJudge, detail: messageOf(error) });
    }
    this.#changed();
  }
}
