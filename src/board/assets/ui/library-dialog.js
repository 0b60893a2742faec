// The list of every game played on this device: to search, open, delete, export and import.

import { button, enable, fill, html, write } from "../dom.js";
import { describeRules, kindOf } from "../game/kinds.js";
import { winnerOf } from "../game/match.js";
import { describeComputer, playerNames } from "../game/players.js";
import { findGames } from "../game/search.js";
import { dateFormat, t } from "../lang/language.js";
import { exportAll, importAll } from "../store/backup.js";
import { allGames, describeUnsaved, isBlank, isSaved, removeGame } from "../store/library.js";
import { lookUp, sentences, words } from "../text.js";
import { Dialog } from "./dialog.js";
import { download } from "./download.js";
import { resultInBrief } from "./endings.js";
import { iconButton } from "./icons.js";
import { isHomeScreenApp } from "./storage-notices.js";
import { token } from "./token.js";

/** @import { App } from "../app.js" */
/** @import { Entry } from "../store/library.js" */
/** @typedef {import("../game/search.js").Summary & { id: string, kind: "yote" | "yut", about: string }} Row */

const PAGE = 30;

export class LibraryDialog {
  #app;
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row[]} */
  #found = [];
  #shown = PAGE;
  /** The ids that are ticked, or null while games are not being selected. @type {Set<string> | null} */
  #selected = null;
  #search = html("input", { type: "search", placeholder: t.library.search, "aria-label": t.library.find });
  #select = button({}, () => this.#setSelecting(!this.#selected));
  #count = html("p", { id: "library-count", role: "status" });
  #news = html("p", { role: "status" });
  #list = html("div", { class: "library" });
  #bulk = html("div", { class: "row" });
  #dates = dateFormat();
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
    const files = [
      button({}, save, t.library.export),
      button({}, () => picker.click(), t.library.import),
      picker,
    ];
    this.#dialog = new Dialog(
      t.library.title,
      html("div", { class: "row" }, ...files),
      this.#news,
      html("div", { class: "row" }, this.#search, this.#select),
      this.#count,
      this.#list,
      html("p", { class: "note" }, isHomeScreenApp ? t.library.inApp : t.library.keeping),
      isHomeScreenApp === false && html("p", { class: "note" }, t.library.inSafari),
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
    const total =
      found.length < rows.length ? t.library.found(found.length, rows.length) : t.library.total(rows.length);
    const warning = unsaved && ` · ${sentences(unsaved, t.saves.advice)}`;
    write(this.#count, rows.length > 0 ? total + warning : t.library.empty);
    write(this.#select, this.#selected ? t.library.done : t.library.select);
    const showMore = () => {
      this.#shown += PAGE;
      this.#render();
    };
    fill(
      this.#list,
      ...found
        .slice(0, this.#shown)
        .map((row) => (this.#selected ? this.#tickRow(row, this.#selected) : this.#row(row))),
      found.length > this.#shown && button({}, showMore, t.library.showMore),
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
    const remove = button({}, () => this.#confirm(this.#bulk, ids), t.library.deleteSome(ids.length));
    enable(remove, ids.length > 0);
    fill(this.#bulk, button({}, toggleAll, isAll ? t.library.selectNone : t.library.selectAll), remove);
  }

  /** Keep comes where Delete was, so that a second tap loses nothing. @param {HTMLElement} place @param {string[]} ids */
  #confirm(place, ids) {
    const before = [...place.children];
    const erase = () => {
      ids.forEach(removeGame);
      this.#selected = null;
      write(this.#news, t.library.deleted(ids.length));
      this.#reload();
      this.#select.focus({ preventScroll: true });
    };
    const keep = button(
      {},
      () => [...fill(place, ...before).querySelectorAll("button")].at(-1)?.focus(),
      t.library.keep,
    );
    const question = t.library.askDelete(ids.length);
    fill(place, html("span", { class: "question" }, question), button({}, erase, t.library.delete), keep);
    keep.focus();
  }

  /** @param {Entry} entry @returns {Row} */
  #summarise({ id, game }) {
    const { referee, computer } = this.#app;
    const kind = kindOf(game.rules);
    const names = playerNames(game, computer.guestName).map((name, seat) => name || kind.text.colours[seat]);
    const winner = winnerOf(game.result);
    const isYou = (/** @type {number} */ seat) => names[seat] === t.players.you && !game.teams[seat]?.length;
    const parts = [
      !isSaved(id) && t.library.notSaved,
      describeRules(game.rules, referee.options),
      ...describeComputer(game),
      resultInBrief(game.result, (seat) => ({
        name: names[seat],
        isYou: isYou(seat),
        isTeam: game.teams[seat]?.length > 1,
      })),
      game.concession && lookUp(t.results.reasons, game.concession.reason),
      t.results.moves(words(game.lines[0]).length),
      new Date(game.playedAt).getTime() > 0 && this.#dates.format(game.playedAt),
    ];
    const about = parts.filter(Boolean).join(" · ");
    return { id, kind: kind.id, names, winner, about, text: `${names.join(" ")} ${about}` };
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
      iconButton("graph", t.review.title, () => void this.#open(id, true)),
      !this.#app.openGames.isOpen(id) &&
        iconButton("delete", t.library.delete, () => this.#confirm(row, [id])),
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
      caption({ ...game, about: isOpen ? `${t.library.onBoard} · ${about}` : about }),
    );
  }

  /** @param {string} id @param {boolean} toReview */
  async #open(id, toReview) {
    await this.#dialog.attempt(t.library.cannotOpen, async () => {
      const match = await this.#app.openGames.open(id);
      if (!match) throw new Error(t.causes.gone);
      match.view.moveTo({ line: 0, cursor: match.lines[0].length - 1 });
      this.#dialog.close();
      this.#app.show(match);
      if (toReview) this.#app.review();
    });
  }

  /** @param {File} file */
  async #import(file) {
    await this.#dialog.attempt(
      (cause) => t.library.cannotImport(file.name, cause),
      async () => {
        const { added, known, unsaved, damaged } = importAll(await file.text());
        write(this.#news, t.library.imported(added, known, unsaved, damaged));
        this.#reload();
      },
    );
  }
}

/** @param {Row} row */
function caption({ names, about }) {
  return html("span", {}, html("b", {}, names.join(" – ")), html("small", {}, about));
}
