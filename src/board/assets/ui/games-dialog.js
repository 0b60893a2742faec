// The dialog that lists the games of a runner's games.csv.

import { button, enable, fill, html, set, write } from "../dom.js";
import { fetchFromServer } from "../engine/server.js";
import { GamesFile } from "../game/games-file.js";
import { describeRules } from "../game/kinds.js";
import { t } from "../lang/language.js";
import { lookUp } from "../text.js";
import { Dialog } from "./dialog.js";
import { faultOf, resultInBrief } from "./endings.js";
import { iconButton } from "./icons.js";

/** @import { App } from "../app.js" */

const PAGE = 50;

/** It lives as long as the page, so that the list is found again as it was left. */
export class GamesDialog {
  #app;
  #serverFile;
  /** @type {Dialog | null} */
  #dialog = null;
  /** @type {GamesFile | null} */
  #file = null;
  /** @type {number[]} */
  #found = [];
  #first = 0;
  /** By language and rules. @type {Map<string, string>} */
  #rulesInWords = new Map();
  #picker = html("input", { type: "file", accept: ".csv,text/csv", hidden: true });
  #search = html("input", { type: "search", hidden: true });
  #list = html("div", { class: "games" });
  #range = html("span", { id: "games-range", role: "status" });
  #pager = html("div", { class: "steps", hidden: true });

  /** @param {App} app @param {string | null} serverFile The name of the file given on the command line. */
  constructor(app, serverFile) {
    this.#app = app;
    this.#serverFile = serverFile;
    this.#search.addEventListener("input", () => this.#filter());
    this.#picker.addEventListener("change", () => {
      const [file] = this.#picker.files ?? [];
      if (file) void this.#load(file.name, () => file.arrayBuffer());
      this.#picker.value = "";
    });
  }

  open() {
    const choose = button({}, () => this.#picker.click(), t.recorded.choose);
    const about = !this.#file && !this.#serverFile && t.recorded.about;
    const top = html("div", { class: "row" }, this.#search, choose, this.#picker);
    const turn = (
      /** @type {"back" | "forward"} */ icon,
      /** @type {string} */ label,
      /** @type {number} */ step,
    ) =>
      set(
        iconButton(icon, label, () => this.#showFrom(this.#first + step)),
        { "data-repeats": true },
      );
    set(this.#search, { placeholder: t.library.search, "aria-label": t.library.find });
    fill(
      this.#pager,
      turn("back", t.recorded.previous, -PAGE),
      this.#range,
      turn("forward", t.recorded.next, PAGE),
    );
    if (this.#file) this.#showFrom(this.#first);
    else fill(this.#list, about && html("p", { class: "note" }, about));
    this.#dialog = new Dialog(t.recorded.title, top, this.#list, this.#pager);
    if (!this.#file && this.#serverFile) void this.#load(this.#serverFile, fetchGames);
  }

  /** @param {string} name @param {() => Promise<ArrayBuffer>} read */
  async #load(name, read) {
    await this.#dialog?.attempt(
      (cause) => t.recorded.cannotOpen(name, cause),
      async () => {
        this.#file = new GamesFile(name, await read());
        this.#search.value = "";
        this.#search.hidden = this.#pager.hidden = false;
        this.#filter();
      },
    );
  }

  #filter() {
    this.#found = this.#file?.find(this.#search.value, (game) => this.#describe(game)) ?? [];
    this.#showFrom(0);
  }

  /** @param {number} first */
  #showFrom(first) {
    const file = this.#file;
    const shown = this.#found.slice(first, first + PAGE);
    this.#first = first;
    fill(this.#list, ...shown.map((index) => file && this.#row(file.game(index)))).scrollTop = 0;
    write(
      this.#range,
      shown.length > 0
        ? t.recorded.range(first + 1, first + shown.length, this.#found.length)
        : t.recorded.none,
    );
    enable(this.#pager.children[0], first > 0);
    enable(this.#pager.children[2], first + PAGE < this.#found.length);
  }

  /** @param {ReturnType<GamesFile["game"]>} game */
  #describe({ record, source }) {
    const { names, result = "", reason = "", forfeits = [], isTorn } = source;
    const nameOf = (/** @type {number} */ seat) => names[seat] || `p${seat + 1}`;
    const outcome = isTorn ? t.results.torn : resultInBrief(result, (seat) => ({ name: nameOf(seat) }));
    const faults = forfeits.map(({ seat, cause }) => faultOf(nameOf(seat), cause));
    const cause =
      lookUp(t.results.reasons, reason) ?? lookUp(t.ending.faults, reason)?.(t.ending.anEngine) ?? reason;
    const key = `${t.code} ${record.rules}`;
    const rules = this.#rulesInWords.get(key) ?? describeRules(record.rules, this.#app.referee.options);
    this.#rulesInWords.set(key, rules);
    return [rules, outcome, faults.join(", ") || (cause !== "none" && cause)].filter(Boolean).join(" · ");
  }

  /** @param {ReturnType<GamesFile["game"]>} game */
  #row(game) {
    const { number, record, source } = game;
    const { names } = source;
    const about = `${this.#describe(game)} · ${t.results.moves(record.moves.length)}`;
    const open = () =>
      this.#dialog?.attempt(
        (cause) => t.recorded.cannotShow(number, cause),
        async () => {
          const match = await this.#app.openGames.visit(record, source);
          match.view.moveTo({ line: 0, cursor: 0 });
          this.#dialog?.close();
          this.#app.show(match);
        },
      );
    const text = html("span", {}, html("b", {}, names.filter(Boolean).join(" – ")), html("small", {}, about));
    return button({ class: "game" }, () => void open(), html("i", {}, number), text);
  }
}

const fetchGames = async () => (await fetchFromServer("games.csv")).arrayBuffer();
