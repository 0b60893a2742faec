// The list of moves, a turn to a row, and the side lines.

import { button, fill, html, set, write } from "../dom.js";
import { describeRules } from "../game/kinds.js";
import { describeComputer } from "../game/players.js";
import { languageEvents, t } from "../lang/language.js";
import { token } from "./token.js";

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { GameController } from "../game/controller.js" */
/** @import { Match } from "../game/match.js" */

export class MovesPanel {
  title = () => t.moves.title;
  #rules = html("p", { class: "note" });
  #lines = html("div", { class: "lines", role: "group", "aria-label": () => t.moves.lines });
  #list = html("ol", { class: "moves" });
  root = html("section", {}, this.#rules, this.#lines, this.#list);
  /** The frames that are listed, the start included. @type {Frame[]} */
  #listed = [];
  #linesListed = "";
  #controller;
  #referee;
  #reveal;

  /** @param {GameController} controller @param {Referee} referee @param {() => void} reveal Brings the board into view. */
  constructor(controller, referee, reveal) {
    this.#controller = controller;
    this.#referee = referee;
    this.#reveal = reveal;
    languageEvents.addEventListener("change", () => (this.#listed = []));
  }

  /** @param {Match} match */
  render(match) {
    if (match.frames[this.#listed.length - 1] !== this.#listed.at(-1) || this.#listed.length === 0) {
      this.#listed = [match.frames[0]];
      fill(set(this.#list, { "data-kind": match.kind.id }));
      write(
        this.#rules,
        [describeRules(match.rules, this.#referee.options), ...describeComputer(match)].join(" · "),
      );
    }
    for (const frame of match.frames.slice(this.#listed.length)) this.#append(match, frame);
    this.#renderLines(match);
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#list.querySelector(`[data-ply="${match.cursor}"]`);
    if (current instanceof HTMLElement) {
      current.ariaCurrent = "true";
      // scrollIntoView would scroll the page as well, away from the board on a phone.
      this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2;
    }
  }

  /** @param {Match} match */
  #renderLines({ id, kind, lines, line, mayRevise }) {
    const labels = lines.map((frames, at) => {
      const fork = frames.findIndex((frame, ply) => frame !== lines[0][ply]);
      const size = frames.length - 1;
      if (at === 0) return t.moves.game(size);
      // A line that has just been opened past a concession has no move of its own yet.
      if (fork < 0) return t.moves.sideLine(size + 1, "…", size);
      return t.moves.sideLine(fork, kind.brief(frames[fork].last?.move ?? ""), size);
    });
    const listing = [id, line, mayRevise, ...labels].join();
    if (listing === this.#linesListed) return;
    this.#linesListed = listing;
    const choices = labels.map((label, at) =>
      button({ "aria-pressed": String(at === line) }, () => this.#goTo(lines[at].length - 1, at), label),
    );
    const promote =
      line > 0 && mayRevise && button({ class: "link" }, () => this.#controller.promote(), t.moves.promote);
    fill(this.#lines, ...(lines.length > 1 ? [...choices, promote] : []));
  }

  /** @param {Match} match @param {Frame} frame */
  #append({ kind }, frame) {
    const previous = this.#listed.at(-1)?.last;
    const ply = this.#listed.push(frame) - 1;
    if (!frame.last) return;
    const { move, seat, thrown } = frame.last;
    if (previous?.seat !== seat) this.#list.append(html("li", {}, token(kind.id, seat)));
    const title = kind.narrate(frame.last, { name: kind.text.colours[seat] });
    const attributes = { class: thrown && "thrown", "data-ply": ply, "data-move": move, tabindex: -1, title };
    this.#list.lastElementChild?.append(button(attributes, () => this.#goTo(ply), kind.brief(move)));
  }

  /** @param {number} ply @param {number} [line] */
  #goTo(ply, line) {
    this.#controller.goTo(ply, line);
    this.#reveal();
  }
}
