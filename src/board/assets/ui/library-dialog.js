// The list of every game played on this device, with export and import.

import { button, fill, html, write } from "../dom.js";
import { describeRules, kindOf } from "../game/kinds.js";
import { winnerOf } from "../game/match.js";
import { playerNames } from "../game/players.js";
import { exportAll, importAll } from "../store/backup.js";
import { allGames, removeGame } from "../store/library.js";
import { count, words } from "../text.js";
import { Dialog } from "./dialog.js";
import { iconButton } from "./icons.js";
import { token } from "./token.js";

/** @import { App } from "../app.js" */
/** @import { StoredGame } from "../store/library.js" */

const PAGE = 30;
const KEEPING =
  "Games are kept in this browser only, and a browser may clear them: Safari does after a week without a visit, " +
  "unless the page is on the home screen. Export saves them all in a file.";

export class LibraryDialog {
  #app;
  #list = html("div", { class: "library" });
  #news = html("p", { role: "status" });
  #dialog;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const picker = html("input", { type: "file", accept: ".json,application/json", hidden: true });
    picker.addEventListener("change", () => {
      const [file] = picker.files ?? [];
      if (file) void this.#import(file);
      picker.value = "";
    });
    const files = html(
      "div",
      { class: "row" },
      button({}, exportAll, "Export"),
      button({}, () => picker.click(), "Import…"),
      picker,
    );
    this.#dialog = new Dialog(
      "Your games",
      files,
      this.#news,
      this.#list,
      html("p", { class: "note" }, KEEPING),
    );
    this.#render(PAGE);
  }

  /** @param {number} shown */
  #render(shown) {
    const games = allGames().filter(({ game }) => game.lines[0] !== "" || game.start !== "startpos");
    fill(
      this.#list,
      ...games.slice(0, shown).map(({ id, game }) => this.#row(id, game)),
      games.length === 0 && html("p", {}, "No game has been played here yet."),
      games.length > shown && button({}, () => this.#render(shown + PAGE), "Show more"),
    );
  }

  /** @param {string} id @param {StoredGame} game */
  #row(id, game) {
    const { referee, computer, openGames } = this.#app;
    const kind = kindOf(game.rules);
    const names = playerNames(game, computer.guestName).map((name, seat) => name || kind.colours[seat]);
    const winner = winnerOf(game.result);
    const outcome = winner >= 0 ? `${names[winner]} won` : { draw: "drawn", none: "unfinished" }[game.result];
    const about = [
      describeRules(game.rules, referee.options),
      outcome,
      count(words(game.lines[0]).length, "move"),
      game.playedAt > 0 &&
        new Date(game.playedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    ];
    const text = html(
      "span",
      {},
      html("b", {}, names.join(" – ")),
      html("small", {}, about.filter(Boolean).join(" · ")),
    );
    const row = html("div", { class: "row" });
    const offer = () =>
      fill(
        row,
        button(
          { class: "game" },
          () => void this.#open(id, false),
          token(kind.id, Math.max(winner, 0)),
          text,
        ),
        iconButton("graph", "Review", () => void this.#open(id, true)),
        !openGames.isOpen(id) && iconButton("delete", "Delete", ask),
      );
    const erase = () => {
      removeGame(id);
      row.remove();
    };
    // Keep comes where Delete was, so that a second tap loses nothing.
    const ask = () => {
      const keep = button({}, offer, "Keep");
      fill(row, html("span", { class: "question" }, "Delete this game?"), button({}, erase, "Delete"), keep);
      keep.focus();
    };
    return offer();
  }

  /** @param {string} id @param {boolean} toReview */
  async #open(id, toReview) {
    await this.#dialog.attempt("The game cannot be opened", async () => {
      const match = await this.#app.openGames.open(id);
      if (!match) throw new Error("it is damaged, or another tab has deleted it");
      Object.assign(match, { line: 0, cursor: match.lines[0].length - 1, takingBack: false });
      this.#dialog.close();
      this.#app.show(match);
      if (toReview) this.#app.review();
    });
  }

  /** @param {File} file */
  async #import(file) {
    await this.#dialog.attempt(`${file.name} cannot be imported`, async () => {
      const { added, known, damaged } = importAll(await file.text());
      const rest = `${known > 0 ? `, ${known} here already` : ""}${damaged > 0 ? `, ${damaged} damaged` : ""}`;
      write(this.#news, `${count(added, "game")} added${rest}.`);
      this.#render(PAGE);
    });
  }
}
