// Live analysis: the switch, the bar of winning chances and the best lines.

import { button, fill, html, set, write } from "../dom.js";
import { Analysis } from "../game/analysis.js";
import { scoreText } from "../game/evaluation.js";
import { t } from "../lang/language.js";
import { sentences } from "../text.js";
import { ChancesBar } from "./chances-bar.js";

/** @import { Referee } from "../engine/referee.js" */
/** @import { Mark } from "../game/kinds.js" */
/** @import { Match } from "../game/match.js" */

const LINES = 3;
const PLIES_SHOWN = 4;

export class AnalysisPanel {
  title = () => t.analysis.title;
  /** It stands by the board, so that it shows whichever tab is open. */
  bar = new ChancesBar();
  #switch = html("input", { type: "checkbox", role: "switch" });
  #rows = Array.from({ length: LINES }, (_, rank) =>
    button({ class: "variation" }, () => void this.#trace(rank)),
  );
  #forecast = html("p", { class: "forecast" });
  #note = html("p", { class: "note" });
  root = html(
    "section",
    {},
    html("label", { class: "switch" }, this.#switch, () => t.analysis.live),
    this.#forecast,
    ...this.#rows,
    this.#note,
  );
  #analysis;
  #referee;
  #changed;
  #reveal;
  /** @type {Match | null} */
  #match = null;
  /** The line that is drawn move by move. @type {{ rank: number, frame: Match["frame"], marks: Mark[] } | null} */
  #traced = null;

  /** @param {Referee} referee @param {() => void} changed @param {() => void} reveal Brings the board into view. */
  constructor(referee, changed, reveal) {
    this.#reveal = reveal;
    this.#referee = referee;
    this.#changed = changed;
    this.#analysis = new Analysis(referee, LINES, changed);
    this.#switch.addEventListener("change", changed);
  }

  get isOn() {
    return this.#switch.checked;
  }

  /** @returns {Mark[]} */
  get marks() {
    const effects = this.#match?.frame.effects;
    const firstMoves = this.#analysis.lines.map(({ moves: [move] }, at) => {
      return /** @type {Mark} */ ({
        move,
        effect: effects?.get(move),
        tone: at === 0 ? "best" : "other",
        label: `${at + 1}`,
      });
    });
    return this.#traced?.marks ?? firstMoves;
  }

  /** @param {Match} match */
  render(match) {
    this.#match = match;
    if (this.isOn) this.#analysis.follow(match);
    else this.#analysis.stop();
    if (!this.isOn || this.#traced?.frame !== match.frame) this.#traced = null;
    this.bar.root.hidden = !this.isOn;
    this.bar.render(match, this.#analysis.forecast);
    // The bar has no room for the figure of a small chance.
    write(set(this.#forecast, { hidden: !this.isOn }), `${this.bar.root.ariaLabel}.`);
    this.#rows.forEach((row, rank) => {
      const line = this.#analysis.lines[rank];
      set(row, { hidden: !line, "aria-pressed": String(this.#traced?.rank === rank) });
      // The parts are kept, or a click that spans an update would be lost.
      if (row.children.length === 0) fill(row, html("i", {}, `${rank + 1}`), html("b"), html("span"));
      write(row.children[1], line ? scoreText(line, match.frame.seat, match.kind.text.colours) : "");
      write(row.children[2], line?.moves.slice(0, PLIES_SHOWN).map(match.kind.brief).join(" · ") ?? "");
    });
    write(this.#note, this.#describe(match));
  }

  /** @param {Match} match */
  #describe({ frame, kind, result }) {
    const { problem, lines } = this.#analysis;
    if (!this.isOn) return t.analysis.about;
    if (problem) return t.analysis.stopped(problem);
    if (result !== "none") return t.analysis.over;
    if (frame.throwing) return t.analysis.throwDue;
    if (lines.length === 0) return t.analysis.thinking;
    const [{ chances, usedTables, depth, nodes }] = lines;
    const { colours } = kind.text;
    const unit = !chances
      ? t.analysis.score(colours[0], depth, nodes)
      : usedTables
        ? t.analysis.exactChance(colours[frame.seat])
        : t.analysis.chance(colours[frame.seat], depth, nodes);
    return sentences(unit, t.analysis.tapLine);
  }

  /** @param {number} rank */
  async #trace(rank) {
    const match = this.#match;
    const moves = this.#analysis.lines[rank]?.moves.slice(0, PLIES_SHOWN);
    if (!match || !moves || this.#traced?.rank === rank) {
      this.#traced = null;
      return this.#changed();
    }
    const { frame } = match;
    const frames = await this.#referee.follow(match.record(), frame, moves);
    const steps = frames.flatMap(({ last }) => (last && !last.thrown ? [last] : []));
    const marks = steps.map(({ move, effect, seat }, at) => {
      return /** @type {Mark} */ ({
        move,
        effect,
        tone: seat === frame.seat ? "best" : "bad",
        label: `${at + 1}`,
      });
    });
    this.#traced = { rank, frame, marks };
    this.#reveal();
    this.#changed();
  }
}
