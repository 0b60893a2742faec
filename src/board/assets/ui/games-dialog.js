// The dialog that lists the games of a runner's games.csv.

import { button, enable, fill, html, write } from "../dom.js";
import { GamesFile } from "../game/games-file.js";
import { describeRules } from "../game/kinds.js";
import { winnerOf } from "../game/match.js";
import { count } from "../text.js";
import { Dialog } from "./dialog.js";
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
  /** @type {Map<string, string>} */
  #rulesInWords = new Map();
  #picker = html("input", { type: "file", accept: ".csv,text/csv", hidden: true });
  #search = html("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Find games",
    hidden: true,
  });
  #list = html("div", { class: "games" });
  #range = html("span", { id: "games-range", role: "status" });
  #previous = iconButton("back", "Previous page", () => this.#showFrom(this.#first - PAGE));
  #next = iconButton("forward", "Next page", () => this.#showFrom(this.#first + PAGE));
  #pager = html("div", { class: "steps", hidden: true }, this.#previous, this.#range, this.#next);

  /** @param {App} app @param {string | null} serverFile The name of the file given on the command line. */
  constructor(app, serverFile) {
    this.#app = app;
    this.#serverFile = serverFile;
    for (const pager of [this.#previous, this.#next]) pager.dataset.repeats = "";
    this.#search.addEventListener("input", () => this.#filter());
    this.#picker.addEventListener("change", () => {
      const [file] = this.#picker.files ?? [];
      if (file) void this.#load(file.name, () => file.arrayBuffer());
      this.#picker.value = "";
    });
  }

  open() {
    const choose = button({}, () => this.#picker.click(), "Choose a file…");
    const about =
      !this.#file &&
      !this.#serverFile &&
      "Open a games.csv from yote-runner, and step through any of its games.";
    const top = html("div", { class: "row" }, this.#search, choose, this.#picker);
    fill(this.#list, ...(about ? [html("p", { class: "note" }, about)] : this.#list.children));
    this.#dialog = new Dialog("Recorded games", top, this.#list, this.#pager);
    if (!this.#file && this.#serverFile) void this.#load(this.#serverFile, fetchGames);
  }

  /** @param {string} name @param {() => Promise<ArrayBuffer>} read */
  async #load(name, read) {
    await this.#dialog?.attempt(`${name} cannot be opened`, async () => {
      this.#file = new GamesFile(name, await read());
      this.#search.value = "";
      this.#search.hidden = this.#pager.hidden = false;
      this.#filter();
    });
  }

  #filter() {
    this.#found = this.#file?.find(this.#search.value, (game) => this.#describe(game)) ?? [];
    this.#showFrom(0);
  }

  /** @param {number} first */
  #showFrom(first) {
    const file = this.#file;
    const shown = this.#found.slice(first, first + PAGE);
    const total = count(this.#found.length, "game");
    this.#first = first;
    fill(this.#list, ...shown.map((index) => file && this.#row(file.game(index)))).scrollTop = 0;
    write(this.#range, shown.length > 0 ? `${first + 1}–${first + shown.length} of ${total}` : "No games");
    enable(this.#previous, first > 0);
    enable(this.#next, first + PAGE < this.#found.length);
  }

  /** @param {ReturnType<GamesFile["game"]>} game */
  #describe({ record, source }) {
    const { names, result = "", reason = "", forfeits = [], isTorn } = source;
    const nameOf = (/** @type {number} */ seat) => names[seat] || `p${seat + 1}`;
    const winner = winnerOf(result);
    const outcome = isTorn ? "cut short, no result" : winner >= 0 ? `${nameOf(winner)} won` : result;
    const faults = forfeits.map(({ seat, cause }) => `${nameOf(seat)} forfeited (${cause})`);
    const rules =
      this.#rulesInWords.get(record.rules) ?? describeRules(record.rules, this.#app.referee.options);
    this.#rulesInWords.set(record.rules, rules);
    return [rules, outcome, faults.join(", ") || reason].filter(Boolean).join(" · ");
  }

  /** @param {ReturnType<GamesFile["game"]>} game */
  #row(game) {
    const { number, record, source } = game;
    const { names } = source;
    const about = `${this.#describe(game)} · ${count(record.moves.length, "move")}`;
    const open = () =>
      this.#dialog?.attempt(`Game ${number} cannot be shown`, async () => {
        const match = await this.#app.openGames.visit(record, source);
        match.view.moveTo({ line: 0, cursor: 0 });
        this.#dialog?.close();
        this.#app.show(match);
      });
    const text = html("span", {}, html("b", {}, names.filter(Boolean).join(" – ")), html("small", {}, about));
    return button({ class: "game" }, () => void open(), html("i", {}, number), text);
  }
}

async function fetchGames() {
  const response = await fetch("games.csv");
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
}
