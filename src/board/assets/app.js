// Puts the page together, and draws it whenever the game changes.

import { byId, fill, set } from "./dom.js";
import { Computer } from "./game/computer.js";
import { GameController } from "./game/controller.js";
import { KINDS, withRule } from "./game/kinds.js";
import { START } from "./game/record.js";
import { languageEvents, t } from "./lang/language.js";
import { isSaved, loadGame } from "./store/library.js";
import { messageOf, sentences } from "./text.js";
import { AnalysisPanel } from "./ui/analysis-panel.js";
import { dialogs } from "./ui/dialog.js";
import { Header } from "./ui/header.js";
import { dropLink } from "./ui/links.js";
import { messageFor } from "./ui/messages.js";
import { MovesPanel } from "./ui/moves-panel.js";
import { NewGameDialog } from "./ui/new-game.js";
import { ProtocolPanel } from "./ui/protocol-panel.js";
import { ReviewPanel } from "./ui/review-panel.js";
import { Status } from "./ui/status.js";
import { Tabs } from "./ui/tabs.js";
import { toast } from "./ui/toast.js";
import { Toolbar } from "./ui/toolbar.js";

/** @import { Referee } from "./engine/referee.js" */
/** @import { Guest } from "./game/computer.js" */
/** @import { OpenGames } from "./game/open-games.js" */
/** @import { Actions, Kind, Mark, BoardView } from "./game/kinds.js" */
/** @import { Match } from "./game/match.js" */

/** What there is beside the page. @typedef {{ guest: Guest | null, games: string | null, maxThreads: number, maxHash: number }} Config */

export class App {
  #boards;
  #status;
  #toolbar;
  #moves;
  #analysis;
  #review;
  #protocol = new ProtocolPanel();
  #tabs;
  #isAnimating = false;
  /** The new game that has just taken another's place, and that one's id. @type {{ match: Match, replaced: string } | null} */
  #successor = null;

  /** @param {Config} config @param {Referee} referee @param {OpenGames} openGames @param {Match} match */
  constructor(config, referee, openGames, match) {
    this.referee = referee;
    this.openGames = openGames;
    this.computer = new Computer(config.guest);
    this.controller = new GameController(match, referee, this.computer, {
      render: () => {
        this.#isAnimating = false;
        this.#render();
      },
      focus: () => this.#focus(),
      hold: () => this.#markState(),
      keep: (match) => openGames.keep(match),
      animate: (before, signal) => {
        this.#renderBoard();
        this.#board.mark([]);
        this.#isAnimating = true;
        return this.#board.animate(before, signal);
      },
    });
    this.header = new Header(this, config);
    this.#boards = KINDS.map((kind) => kind.createView(this.#actions()));
    const [render, reveal] = [() => this.#renderAdvice(), () => this.#reveal()];
    this.#status = new Status(() => this.#focus());
    this.#toolbar = new Toolbar(this.controller, () => this.#board);
    this.#moves = new MovesPanel(this.controller, referee, reveal);
    this.#analysis = new AnalysisPanel(referee, render, reveal);
    this.#review = new ReviewPanel(this.controller, referee, render, reveal);
    this.#tabs = new Tabs([this.#moves, this.#analysis, this.#review, this.#protocol], () => this.#render());
    fill(byId("game"), this.#status.root, ...this.#boards.map(({ root }) => root), this.#analysis.bar.root);
    fill(byId("tools"), this.#toolbar.root);
    fill(byId("side"), this.#tabs.root);
    languageEvents.addEventListener("change", () => this.#render());
    byId("skip").addEventListener("click", reveal);
    dialogs.addEventListener("change", () => {
      this.#markState();
      this.#focus();
    });
    for (const event of ["visibilitychange", "focus"]) addEventListener(event, () => this.#catchUp());
  }

  /** @param {Match} match */
  show(match, { keepsLink = false } = {}) {
    if (!keepsLink) dropLink();
    this.controller.match.stopwatch.run(false);
    this.controller.show(match);
    this.#reveal();
  }

  /** Shows a new game. The one that it replaces stays in the library. @param {Match} match */
  begin(match) {
    const replaced = this.openGames.replacedBy(match.kind);
    this.#successor = replaced === null ? null : { match, replaced };
    this.show(match);
  }

  /** @param {Kind} kind */
  async turnTo(kind) {
    await reporting(async () => this.show(await this.openGames.matchOf(kind)));
  }

  openAnalysis() {
    this.#tabs.open(this.#analysis);
    this.#tabs.root.scrollIntoView({ block: "start" });
  }

  review() {
    this.#tabs.open(this.#review);
    this.#review.start();
    this.#tabs.root.scrollIntoView({ block: "start" });
  }

  /** Offers a key to the board and the toolbar, and says whether either used it. @param {string} key @param {boolean} isAway Whether Tab has led off the board. */
  press(key, isAway) {
    const { view, isPlayable } = this.controller.match;
    const steps = view.isStepping && (key === "ArrowLeft" || key === "ArrowRight");
    if (!key.startsWith("Arrow") || isAway || !isPlayable || steps)
      return this.#board.press(key) || this.#toolbar.press(key);
    if (view.isStepping) this.#focusOn(view.focus);
    else this.#board.walk(key);
    return true;
  }

  /** @returns {BoardView} */
  get #board() {
    return this.#boards[KINDS.indexOf(this.controller.match.kind)];
  }

  /** @returns {Actions} */
  #actions() {
    const { controller } = this;
    return {
      choose: (choice) => controller.choose(choice),
      focusOn: (place) => this.#focusOn(place),
      noteFocus: (place) => controller.focusOn(place),
      throwSticks: () => controller.throwSticks(),
      playSensibly: (among) => controller.playSensibly(among),
      restartWith: (option, value) =>
        this.#restart(withRule(controller.match.rules, option, value, this.referee.options)),
    };
  }

  #commands() {
    const { controller } = this;
    return {
      playAgain: () => this.#restart(controller.match.rules),
      playFromHere: () => void new NewGameDialog(this, controller.match, controller.match.record()),
      leave: () => void this.turnTo(this.openGames.currentKind),
      review: () => this.review(),
    };
  }

  /** @param {string} rules */
  #restart(rules) {
    const { players, teams, style } = this.controller.match;
    void reporting(async () =>
      this.begin(await this.openGames.create({ rules, start: START, moves: [] }, players, teams, style)),
    );
  }

  /** On a phone the panels lie below the board. */
  #reveal() {
    scrollTo(0, 0);
    this.#focus();
  }

  /** @param {string} place */
  #focusOn(place) {
    this.controller.focusOn(place);
    this.#focus();
  }

  /** Where there is no move to make, the board is passed over, so that the arrow keys step through the game. */
  #focus() {
    const { view, isPlayable } = this.controller.match;
    if (isPlayable && !view.isStepping) this.#board.focus(view.focus);
    else this.#status.root.focus({ preventScroll: true });
  }

  /** Takes up the moves that another tab has made in the game on show. */
  #catchUp() {
    this.#markState();
    const { match } = this.controller;
    if (document.hidden || !this.openGames.isBehind(match)) return;
    void reporting(async () => {
      const newer = await this.openGames.open(match.id);
      if (newer && this.controller.match === match) this.show(newer);
    });
  }

  #render() {
    const { match } = this.controller;
    this.#renderBoard();
    this.header.render(match);
    this.#toolbar.render();
    this.#moves.render(match);
    this.#protocol.render();
    this.#renderAdvice();
  }

  #renderBoard() {
    const { match, canAct } = this.controller;
    for (const board of this.#boards) board.root.hidden = board !== this.#board;
    this.#board.render({ match, frame: match.frame, canAct, names: this.computer.names(match) });
    // A control that the person has gone to keeps the focus.
    if (document.activeElement?.matches("body, .status, .board button, .yut-main")) this.#focus();
    this.#markState();
  }

  #markState() {
    const { match, busy, canAct } = this.controller;
    const time = match.line > 0 ? "side" : match.isPast && !match.source ? "past" : undefined;
    set(byId("game"), {
      "data-kind": match.kind.id,
      "data-busy": busy,
      "data-can-act": canAct,
      "data-time": time,
    });
    const isWatched = !document.hidden && !document.querySelector("dialog[open]");
    match.stopwatch.run(isWatched && match.isUnderWay && match.plies > 0);
  }

  renderStatus() {
    // A throw that is still in the air must not be given away.
    if (this.#isAnimating) return;
    const { match, problem } = this.controller;
    const message =
      (problem ? undefined : this.#review.message(this.#board)) ??
      messageFor(this.controller, this.#board, this.#commands());
    if (match === this.#successor?.match && match.plies === 0 && !this.#board.prompt().isMidMove) {
      const { replaced } = this.#successor;
      if (!isSaved(replaced)) message.detail = sentences(message.detail, t.status.lastGameUnsaved);
      else if (loadGame(replaced)) message.detail = sentences(message.detail, t.status.lastGameKept);
    }
    const isOpen = match.result === "none" && !match.isPast;
    const unsaved = match.plies > 0 && !isSaved(match.id) ? t.status.unsaved : "";
    const warning = isOpen && match.kind.warning(match, this.referee.options);
    this.#status.render(match.kind, message, unsaved || warning || "");
  }

  #renderAdvice() {
    const { match, busy } = this.controller;
    const { hint, trial } = match.view;
    if (this.#analysis.isOn && !match.isPlayedOut) this.controller.noteHelp();
    this.#analysis.render(match);
    this.#review.render(match);
    this.renderStatus();
    /** @type {Mark[]} */
    const hinted = hint
      ? [{ move: hint, effect: match.frame.effects?.get(hint), tone: "best", label: "" }]
      : [];
    const reviewed = this.#tabs.current === this.#review ? this.#review.marks : [];
    this.#board.mark(
      busy
        ? []
        : ([hinted, reviewed].find((marks) => marks.length > 0) ?? (trial ? [] : this.#analysis.marks)),
    );
  }
}

/** @param {() => Promise<void>} task */
async function reporting(task) {
  await task().catch((error) => toast(t.page.cannotShow(messageOf(error))));
}
