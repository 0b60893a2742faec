// The list of every game played on this device: to search, open, delete, export and import.

import { button, enable, fill, html, write } from "../dom.js";
import { describeRules, kindOf } from "../game/kinds.js";
import { winnerOf } from "../game/match.js";
import { playerNames } from "../game/players.js";
import { findGames } from "../game/search.js";
import { exportAll, importAll } from "../store/backup.js";
import { allGames, describeUnsaved, isBlank, isSaved, removeGame } from "../store/library.js";
import { count, words } from "../text.js";
import { Dialog } from "./dialog.js";
import { download } from "./download.js";
import { iconButton } from "./icons.js";
import { isHomeScreenApp } from "./storage-notices.js";
import { token } from "./token.js";

/** @import { App } from "../app.js" */
/** @import { Entry } from "../store/library.js" */
/** @typedef {import("../game/search.js").Summary & { id: string, kind: "yote" | "yut", about: string }} Row */

const PAGE = 30;
const DATES = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const KEEPING =
  "Games are stored in this browser only, and a browser may clear them: Safari does after a week without a visit. " +
  "Export saves them all in a file. A deleted game's result stays in Statistics.";
const HOME_SCREEN =
  "An app on the home screen is not cleared, but it starts empty: Export here, add the page to the home screen, and Import there.";

export class LibraryDialog {
  #app;
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row[]} */
  #found = [];
  #shown = PAGE;
  /** The ids that are ticked, or null while games are not being selected. @type {Set<string> | null} */
  #selected = null;
  #search = html("input", { type: "search", placeholder: "Search", "aria-label": "Find games" });
  #select = button({}, () => this.#setSelecting(!this.#selected));
  #count = html("p", { id: "library-count", role: "status" });
  #news = html("p", { role: "status" });
  #list = html("div", { class: "library" });
  #bulk = html("div", { class: "row" });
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
    this.#search.addEventListener("input", () => this.#render());
    const save = () => download(`games-${new Date().toISOString().slice(0, 10)}`, exportAll());
    const files = [button({}, save, "Export"), button({}, () => picker.click(), "Import…"), picker];
    this.#dialog = new Dialog(
      "Your games",
      html("div", { class: "row" }, ...files),
      this.#news,
      html("div", { class: "row" }, this.#search, this.#select),
      this.#count,
      this.#list,
      html("p", { class: "note" }, KEEPING),
      isHomeScreenApp === false && html("p", { class: "note" }, HOME_SCREEN),
    );
    this.#dialog.pin(this.#bulk);
    this.#reload();
  }

  #reload() {
    const games = allGames().filter(({ game }) => !isBlank(game));
    this.#rows = games.map((entry) => this.#summarise(entry));
    this.#render();
  }

  #render() {
    const rows = this.#rows;
    const found = (this.#found = findGames(this.#search.value, rows).map((index) => rows[index]));
    const unsaved = describeUnsaved();
    const total = `${found.length < rows.length ? `${found.length} of ` : ""}${count(rows.length, "game")}`;
    const warning = unsaved && `. ${unsaved}: delete games to make room, or export.`;
    write(this.#count, rows.length > 0 ? total + warning : "No game has been played here yet.");
    write(this.#select, this.#selected ? "Done" : "Select");
    const showMore = () => {
      this.#shown += PAGE;
      this.#render();
    };
    fill(
      this.#list,
      ...found
        .slice(0, this.#shown)
        .map((row) => (this.#selected ? this.#tickRow(row, this.#selected) : this.#row(row))),
      found.length > this.#shown && button({}, showMore, "Show more"),
    );
    this.#renderBulk();
  }

  /** @param {boolean} on */
  #setSelecting(on) {
    this.#selected = on ? new Set() : null;
    this.#render();
  }

  /** Only what the search shows is deleted, whatever was ticked before it. */
  #renderBulk() {
    const selected = this.#selected;
    this.#bulk.hidden = !selected;
    if (!selected) return;
    const deletable = this.#found.map(({ id }) => id).filter((id) => !this.#app.openGames.isOpen(id));
    const ids = deletable.filter((id) => selected.has(id));
    const isAll = ids.length > 0 && ids.length === deletable.length;
    const toggleAll = () => {
      this.#selected = new Set(isAll ? [] : deletable);
      this.#render();
      this.#bulk.querySelector("button")?.focus();
    };
    const remove = button({}, () => this.#confirm(this.#bulk, ids), `Delete ${count(ids.length, "game")}`);
    enable(remove, ids.length > 0);
    fill(this.#bulk, button({}, toggleAll, isAll ? "Select none" : "Select all"), remove);
  }

  /** Keep comes where Delete was, so that a second tap loses nothing. @param {HTMLElement} place @param {string[]} ids */
  #confirm(place, ids) {
    const before = [...place.children];
    const erase = () => {
      ids.forEach(removeGame);
      this.#selected = null;
      write(this.#news, `${count(ids.length, "game")} deleted.`);
      this.#reload();
      this.#select.focus({ preventScroll: true });
    };
    const keep = button(
      {},
      () => [...fill(place, ...before).querySelectorAll("button")].at(-1)?.focus(),
      "Keep",
    );
    const question = `Delete ${ids.length === 1 ? "this game" : count(ids.length, "game")}?`;
    fill(place, html("span", { class: "question" }, question), button({}, erase, "Delete"), keep);
    keep.focus();
  }

  /** @param {Entry} entry @returns {Row} */
  #summarise({ id, game }) {
    const { referee, computer } = this.#app;
    const kind = kindOf(game.rules);
    const names = playerNames(game, computer.guestName).map((name, seat) => name || kind.colours[seat]);
    const winner = winnerOf(game.result);
    const parts = [
      !isSaved(id) && "Not saved",
      describeRules(game.rules, referee.options),
      winner >= 0 ? `${names[winner]} won` : { draw: "drawn", none: "unfinished" }[game.result],
      count(words(game.lines[0]).length, "move"),
      new Date(game.playedAt).getTime() > 0 && DATES.format(game.playedAt),
    ];
    const about = parts.filter(Boolean).join(" · ");
    return { id, kind: kind.id, names, winner, about, text: `${names.join(" ")} ${about}`.normalize() };
  }

  /** @param {Row} game */
  #row(game) {
    const { id, kind, winner } = game;
    const row = html("div", { class: "row" });
    return fill(
      row,
      button(
        { class: "game" },
        () => void this.#open(id, false),
        token(kind, Math.max(winner, 0)),
        caption(game),
      ),
      iconButton("graph", "Review", () => void this.#open(id, true)),
      !this.#app.openGames.isOpen(id) && iconButton("delete", "Delete", () => this.#confirm(row, [id])),
    );
  }

  /** @param {Row} game @param {Set<string>} selected */
  #tickRow(game, selected) {
    const { id, about } = game;
    const isOpen = this.#app.openGames.isOpen(id);
    const box = html("input", { type: "checkbox", checked: selected.has(id), disabled: isOpen });
    box.addEventListener("change", () => {
      selected[box.checked ? "add" : "delete"](id);
      this.#renderBulk();
    });
    return html(
      "label",
      { class: "game" },
      box,
      caption({ ...game, about: isOpen ? `On the board · ${about}` : about }),
    );
  }

  /** @param {string} id @param {boolean} toReview */
  async #open(id, toReview) {
    await this.#dialog.attempt("The game cannot be opened", async () => {
      const match = await this.#app.openGames.open(id);
      if (!match) throw new Error("it is damaged, or another tab has deleted it");
      match.view.moveTo({ line: 0, cursor: match.lines[0].length - 1 });
      this.#dialog.close();
      this.#app.show(match);
      if (toReview) this.#app.review();
    });
  }

  /** @param {File} file */
  async #import(file) {
    await this.#dialog.attempt(`${file.name} cannot be imported`, async () => {
      const { added, known, unsaved, damaged } = importAll(await file.text());
      const parts = [
        `${count(added, "game")} added`,
        known > 0 && `${known} here already`,
        unsaved > 0 && `${unsaved} not saved for lack of room`,
        damaged > 0 && `${damaged} damaged`,
      ];
      write(this.#news, `${parts.filter(Boolean).join(", ")}.`);
      this.#reload();
    });
  }
}

/** @param {Row} row */
function caption({ names, about }) {
  return html("span", {}, html("b", {}, names.join(" – ")), html("small", {}, about));
}
