// The lines above the board: whose turn it is, what just happened, and how the game ended.

import { button, fill, html, set, write } from "../dom.js";
import { winnerOf } from "../game/match.js";
import { token } from "./token.js";

/** @import { Option } from "../engine/replies.js" */
/** @import { Director } from "../game/director.js" */
/** @import { Action, Table } from "../game/kinds.js" */
/** @import { Match } from "../game/match.js" */

/** @typedef {{ headline: string, detail: string, seat?: number, tone?: string, actions?: (Action | undefined)[] }} Message */
/** @typedef {Record<"playAgain" | "review" | "playFromHere" | "leave", () => void>} Commands */

/** @type {Record<string, string | undefined>} */
const REASONS = {
  home: "Every piece is home.",
  repetition: "The same position stood for the third time.",
  quiet: "Nothing was placed or captured within the limit.",
  threepieces: "Both sides are down to three pieces or fewer.",
  blocked: "The side to move has no move.",
  time: "By forfeit: an engine ran out of time.",
  hang: "By forfeit: an engine stopped answering.",
  crash: "By forfeit: an engine crashed.",
  illegal: "By forfeit: an engine played an illegal move.",
};

export class Status {
  #badge = html("span", { class: "status-badge" });
  #headline = html("strong", { id: "headline" });
  #detail = html("span", { id: "detail" });
  #warning = html("span", { id: "warning" });
  #buttons = html("div", { class: "status-actions" });
  /** @type {Action[]} */
  #actions = [];
  #commands;

  /** @param {Commands} commands */
  constructor(commands) {
    this.#commands = commands;
    const text = html(
      "div",
      { class: "status-text", role: "status" },
      this.#headline,
      this.#detail,
      this.#warning,
    );
    this.root = html("div", { class: "status" }, this.#badge, text, this.#buttons);
  }

  /** @param {Director} director @param {Table} table @param {Map<string, Option>} options */
  render(director, table, options) {
    const { match } = director;
    const { headline, detail, seat = -1, tone, actions = [] } = this.#message(director, table);
    set(this.root, { "data-tone": tone });
    fill(this.#badge, seat >= 0 && token(match.kind.id, seat));
    write(this.#headline, headline);
    write(this.#detail, detail);
    write(this.#warning, match.frame.result === "none" ? match.kind.warning(match, options) : "");
    this.#offer(actions.flatMap((action) => action ?? []));
  }

  /** Buttons that stay the same are kept, and with them the focus. @param {Action[]} actions */
  #offer(actions) {
    const labels = (/** @type {Action[]} */ list) => list.map(({ label }) => label).join();
    const changed = labels(actions) !== labels(this.#actions);
    this.#actions = actions;
    const create = (/** @type {Action} */ { label, primary }, /** @type {number} */ at) =>
      button({ class: primary && "primary" }, () => this.#actions[at].run(), label);
    if (changed) fill(this.#buttons, ...actions.map(create));
  }

  /** @param {Director} director @param {Table} table @returns {Message} */
  #message(director, table) {
    const { match, problem } = director;
    const { frame } = match;
    if (problem) {
      const actions = [{ label: "Try again", run: () => director.setPaused(false) }];
      return { headline: "The game cannot go on", detail: sentence(problem), tone: "problem", actions };
    }
    if (match.source) return this.#replayMessage(match, match.source);
    if (frame.result !== "none") {
      const { playAgain, review } = this.#commands;
      const actions = [
        { label: "Review", run: review },
        { label: "Play again", run: playAgain, primary: true },
      ];
      return { ...ending(match, frame.result, frame.reason), actions };
    }
    if (match.playerAt() !== "human") return engineMessage(director);
    const { text, action } = table.prompt();
    const headline = match.soleHuman === frame.seat ? "Your turn" : `${nameOf(match, frame.seat)}'s turn`;
    const news = director.hint ? `Hint: ${director.hint}.` : action ? "" : narration(match);
    return {
      headline,
      detail: `${news} ${text}`.trim(),
      seat: frame.seat,
      tone: action && "step",
      actions: [action],
    };
  }

  /** @param {Match} match @param {import("../game/match.js").Source} source @returns {Message} */
  #replayMessage(match, { title, result, reason = "" }) {
    const { frame } = match;
    const actions = [
      frame.result === "none" ? { label: "Play from here", run: this.#commands.playFromHere } : undefined,
      { label: "Close", run: this.#commands.leave },
    ];
    if (frame.result !== "none") return { ...ending(match, frame.result, frame.reason), actions };
    if (result && result !== "none" && match.cursor === match.plies)
      return { ...ending(match, result, reason), actions };
    const detail = `${narration(match)} ${nameOf(match, frame.seat)} to ${frame.throwing ? "throw" : "move"}.`;
    return { headline: title, detail: detail.trim(), seat: frame.seat, actions };
  }
}

/** @param {Director} director @returns {Message} */
function engineMessage(director) {
  const { match, paused } = director;
  const { seat, throwing } = match.frame;
  const detail = narration(match);
  if (paused || match.cursor < match.plies) {
    const actions = [{ label: "Play on from here", run: () => director.resume() }];
    return { headline: `${nameOf(match, seat)} to ${throwing ? "throw" : "move"}`, detail, seat, actions };
  }
  const pause = match.players.includes("human")
    ? undefined
    : { label: "Pause", run: () => director.setPaused(true) };
  return {
    headline: `${nameOf(match, seat)} is ${throwing ? "throwing" : "thinking"}…`,
    detail,
    seat,
    actions: [pause],
  };
}

/** @param {Match} match @param {string} result @param {string} reason @returns {Message} */
function ending(match, result, reason) {
  const seat = winnerOf(result);
  const headline = seat < 0 ? "Draw" : seat === match.soleHuman ? "You win!" : `${nameOf(match, seat)} wins`;
  const loser = seat >= 0 && reason === "captured" && `${match.kind.colours[1 - seat]} has no pieces left.`;
  return { headline, detail: loser || (REASONS[reason] ?? reason), seat, tone: "over" };
}

/** @param {Match} match @param {number} seat */
const nameOf = (match, seat) => (seat === match.soleHuman ? "You" : match.kind.colours[seat]);

/** @param {Match} match */
function narration(match) {
  const { frame } = match;
  return frame.last ? match.kind.narrate(frame, nameOf(match, frame.last.seat)) : "";
}

/** @param {string} text */
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
