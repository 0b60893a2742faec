// The dialog that sets up a game: its variant, who sits where, and the house rules.

import { button, field, fill, html, select, write } from "../dom.js";
import { withRule } from "../game/kinds.js";
import { isLimited, isPlayer, NAMED_LEVELS, nameOfLevel, TOP_LEVEL } from "../game/players.js";
import { formatRules, parseRules, ruleOption, START } from "../game/record.js";
import { t } from "../lang/language.js";
import { matchedElo } from "../store/statistics.js";
import { Dialog } from "./dialog.js";
import { isComposing } from "./keys.js";
import { ruleField } from "./rule-fields.js";
import { token } from "./token.js";

/** @import { App } from "../app.js" */
/** @import { Match } from "../game/match.js" */
/** @import { Player } from "../game/players.js" */
/** @import { GameRecord } from "../game/record.js" */

/** The rule options that stand beside the seats, and not under the house rules. */
const MAIN_RULES = ["Players", "BackDo"];

export class NewGameDialog {
  #app;
  #kind;
  #from;
  #rules;
  /** One for every seat that the game can have. @type {Player[]} */
  #players;
  #opponent;
  /** The names typed for each seat. @type {string[]} */
  #names;
  /** The switch of each rule that has one. @type {Map<string, HTMLInputElement>} */
  #switches = new Map();
  #seats = html("div", { class: "fields" });
  #modes = html("div", { class: "segments", role: "group", "aria-label": t.newGame.whoPlays });
  #style;
  #styleField;
  #matchedNote = html("p", { class: "note" });

  /** @param {App} app @param {Match} model Its rules and players are offered. @param {GameRecord} [from] Where to play on from. */
  constructor(app, model, from) {
    this.#app = app;
    this.#kind = model.kind;
    this.#from = from;
    this.#rules = parseRules(model.rules);
    for (const needed of Object.values(model.kind.ruleNeeds)) this.#setRule(needed, this.#value(needed));
    const engine = model.players.find((player) => player !== "human");
    this.#opponent = app.computer.guestName ? "guest" : (engine ?? app.openGames.defaultOpponent);
    const person = from ? model.frame.seat : 0;
    this.#players = model.kind.text.colours.map((_, seat) => {
      const player = model.players[seat] ?? (seat === person ? "human" : this.#opponent);
      return player === "human" || this.#opponent !== "guest" ? player : "guest";
    });

    this.#names = model.kind.text.colours.map((_, seat) => model.teams[seat]?.join(", ") ?? "");

    const start = html("button", { class: "primary", form: "setup" }, t.newGame.start);
    this.#style = model.style;
    const styles = app.referee.options.get("Style")?.choices ?? [];
    const styleList = select(
      styles.map((style) => [style, t.players.styles[style] ?? style]),
      this.#style,
      (style) => (this.#style = style),
    );
    this.#styleField = field(t.newGame.style, styleList);
    const form = html(
      "form",
      { id: "setup", novalidate: true },
      this.#modes,
      ...(from ? [this.#seats] : this.#ruleFields()),
    );
    const dialog = new Dialog(from ? t.status.playFromHere : t.newGame.of(model.kind.text.title), form);
    dialog.pin(start);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void dialog.attempt(t.newGame.cannotStart, () => this.#start(dialog, form));
    });
    form.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (key !== "Enter" || !(target instanceof HTMLInputElement) || target.type !== "text") return;
      event.preventDefault();
      // This Enter only ends a syllable, which would follow the focus into the next box.
      if (isComposing(event)) return;
      const boxes = [...this.#seats.querySelectorAll("input")].filter(({ hidden }) => !hidden);
      (boxes[boxes.indexOf(target) + 1] ?? start).focus();
    });
    this.#buildModes();
    this.#renderSeats();
  }

  get #seated() {
    return this.#players.slice(
      0,
      this.#kind.text.ruleLabels.Players ? Number(this.#value("Players")) : undefined,
    );
  }

  /** @param {string} name */
  #value(name) {
    return ruleOption(formatRules(this.#rules), name) ?? this.#app.referee.options.get(name)?.default ?? "";
  }

  #ruleFields() {
    const variants = Object.entries(this.#kind.text.variants);
    const variant = select(variants, this.#rules.game, (game) => {
      this.#rules.game = game;
      this.#reflectSeats();
    });
    const names = Object.keys(this.#kind.text.ruleLabels);
    const fields = (/** @type {boolean} */ main) =>
      names.filter((name) => MAIN_RULES.includes(name) === main).map((name) => this.#ruleField(name));
    const isChanged = (/** @type {string} */ name) =>
      this.#value(name) !== this.#app.referee.options.get(name)?.default;
    const open = names.some((name) => !MAIN_RULES.includes(name) && isChanged(name));
    return [
      html(
        "div",
        { class: "fields" },
        variants.length > 1 && field(t.newGame.variant, variant),
        ...fields(true),
      ),
      this.#seats,
      html(
        "details",
        { open },
        html("summary", {}, t.newGame.houseRules),
        html("div", { class: "fields" }, ...fields(false)),
      ),
    ];
  }

  /** @param {string} name */
  #ruleField(name) {
    const option = this.#app.referee.options.get(name);
    if (!option) return null;
    const control = ruleField(option, this.#kind.text.ruleLabels[name], this.#value(name), (value) => {
      this.#setRule(name, value);
      for (const [rule, box] of this.#switches) box.checked = this.#value(rule) === "true";
      this.#renderSeats();
    });
    const box = control.querySelector("input");
    if (box?.type === "checkbox") this.#switches.set(name, box);
    return control;
  }

  /** @param {string} name @param {string} value */
  #setRule(name, value) {
    this.#rules = parseRules(withRule(formatRules(this.#rules), name, value, this.#app.referee.options));
  }

  #buildModes() {
    /** @type {((seat: number) => Player)[]} */
    const modes = [
      (seat) => (seat === 0 ? "human" : this.#opponent),
      () => "human",
      (seat) => (seat === 0 ? NAMED_LEVELS.medium : this.#opponent),
    ];
    const choose = (/** @type {(seat: number) => Player} */ playerAt, /** @type {number} */ mode) => {
      if (mode === this.#mode) return;
      this.#players = this.#players.map((_, seat) => playerAt(seat));
      this.#renderSeats();
    };
    fill(
      this.#modes,
      ...modes.map((playerAt, mode) => button({}, () => choose(playerAt, mode), t.newGame.modes[mode])),
    );
  }

  /** Which of the three buttons the seats amount to. */
  get #mode() {
    const people = this.#seated.filter((player) => player === "human").length;
    return people === 0 ? 2 : people === 1 ? 0 : 1;
  }

  #reflectSeats() {
    [...this.#modes.children].forEach((element, at) => (element.ariaPressed = String(at === this.#mode)));
    this.#styleField.hidden = !this.#seated.some(isLimited);
    const isMatched = this.#seated.includes("matched");
    write(this.#matchedNote, isMatched ? t.newGame.matchedNote(matchedElo(this.#rules.game)) : "");
  }

  #renderSeats() {
    const { id } = this.#kind;
    const { colours, namePrompt } = this.#kind.text;
    const rows = this.#seated.map((player, seat) => {
      const list = select(this.#playerChoices(), String(player), (value) => {
        this.#players[seat] = isPlayer(value) ? value : Number(value);
        if (value !== "human") this.#opponent = this.#players[seat];
        names.hidden = value !== "human";
        this.#reflectSeats();
      });
      const names = html("input", {
        type: "text",
        value: this.#names[seat],
        maxlength: 80,
        enterkeyhint: "next",
        hidden: player !== "human",
        placeholder: namePrompt,
        "aria-label": t.newGame.namesAt(colours[seat]),
      });
      names.addEventListener("input", () => (this.#names[seat] = names.value));
      return html(
        "div",
        { class: "seat-field" },
        field(html("span", { class: "row" }, token(id, seat), colours[seat]), list),
        names,
      );
    });
    const swap = () => {
      this.#players.reverse();
      this.#names.reverse();
      this.#renderSeats();
      this.#seats.querySelector("button")?.focus();
    };
    fill(
      this.#seats,
      ...rows,
      this.#matchedNote,
      this.#styleField,
      colours.length === 2 && button({ class: "link" }, swap, t.newGame.swap),
    );
    this.#reflectSeats();
  }

  #playerChoices() {
    const { guestName } = this.#app.computer;
    /** @type {[string, string][]} */
    const choices = [["human", t.players.person]];
    if (guestName) choices.push(["guest", guestName]);
    choices.push(["matched", t.newGame.matched]);
    for (let level = 1; level < TOP_LEVEL; level++) {
      const name = nameOfLevel(level);
      choices.push([
        String(level),
        name ? t.newGame.namedLevel(t.players.levels[name], level) : t.newGame.level(level),
      ]);
    }
    choices.push([String(TOP_LEVEL), t.newGame.topLevel(TOP_LEVEL)]);
    return choices;
  }

  /** @param {Dialog} dialog @param {HTMLFormElement} form */
  async #start(dialog, form) {
    const bad = form.querySelector("input:invalid");
    if (bad instanceof HTMLInputElement) {
      bad.closest("details")?.setAttribute("open", "");
      bad.focus();
      throw new Error(t.newGame.badNumber(bad.dataset.label ?? "", Number(bad.min), Number(bad.max)));
    }
    const record = this.#from ?? { rules: formatRules(this.#rules), start: START, moves: [] };
    const teams = this.#seated.map((player, seat) =>
      (player === "human" ? this.#names[seat].split(/[,;，、]/) : [])
        .map((name) => name.trim().normalize())
        .filter(Boolean),
    );
    const match = await this.#app.openGames.create(record, this.#seated, teams, this.#style);
    dialog.close();
    this.#app.begin(match);
  }
}
