// Puts the page together, and draws it whenever the game changes.

import { byId, fill, set } from "./dom.js";
import { Computer } from "./game/computer.js";
import { Director } from "./game/director.js";
import { KINDS } from "./game/kinds.js";
import { formatRules, parseRules, START } from "./game/record.js";
import { messageOf } from "./text.js";
import { AnalysisPanel } from "./ui/analysis-panel.js";
import { Header } from "./ui/header.js";
import { MovesPanel } from "./ui/moves-panel.js";
import { NewGameDialog } from "./ui/new-game.js";
import { ProtocolPanel } from "./ui/protocol-panel.js";
import { ReviewPanel } from "./ui/review-panel.js";
import { Status } from "./ui/status.js";
import { Tabs } from "./ui/tabs.js";
import { toast } from "./ui/toast.js";
import { Toolbar } from "./ui/toolbar.js";

/** @import { Referee } from "./engine/referee.js" */
/** @import { Desk } from "./game/desk.js" */
/** @import { Actions, Kind, Mark, Table } from "./game/kinds.js" */
/** @import { Match } from "./game/match.js" */

/** What the server was started with. @typedef {{ guest: string | null, games: string | null, maxThreads: number, maxHash: number }} Config */

export class App {
  #tables;
  #status;
  #toolbar;
  #moves;
  #analysis;
  #review;
  #protocol = new ProtocolPanel();
  #tabs;

  /** @param {Config} config @param {Referee} referee @param {Desk} desk @param {Match} match */
  constructor(config, referee, desk, match) {
    this.referee = referee;
    this.desk = desk;
    this.computer = new Computer(config.guest);
    this.director = new Director(match, referee, this.computer, {
      render: () => this.#render(),
      hold: () => this.#markState(),
      keep: (match) => desk.keep(match),
      animate: (before, signal) => {
        this.#renderTable();
        this.#table.mark([]);
        return this.#table.animate(before, signal);
      },
    });
    this.header = new Header(this, config);
    this.#tables = KINDS.map((kind) => kind.createTable(this.#actions()));
    this.#status = new Status(this.#commands());
    this.#toolbar = new Toolbar(this.director);
    this.#moves = new MovesPanel((ply) => this.director.goTo(ply));
    this.#analysis = new AnalysisPanel(referee, () => this.#renderAdvice());
    this.#review = new ReviewPanel(this.director, () => this.#renderAdvice());
    this.#tabs = new Tabs([this.#moves, this.#analysis, this.#review, this.#protocol], () => this.#render());
    fill(byId("stage"), this.#status.root, ...this.#tables.map(({ root }) => root), this.#analysis.bar);
    fill(byId("side"), this.#toolbar.root, this.#tabs.root);
  }

  /** Shows a new game. The unfinished one that it replaces can be had back for a moment. @param {Match} match */
  begin(match) {
    const old = this.desk.held(match.kind);
    this.director.show(match);
    this.#table.focus();
    if (old && old.plies > 0 && !old.isOver) {
      toast("A new game has begun.", {
        action: { label: "Back to the old one", run: () => this.director.show(old) },
      });
    }
  }

  /** @param {Kind} kind */
  async turnTo(kind) {
    await reporting(async () => this.director.show(await this.desk.matchOf(kind)));
    this.#table.focus();
  }

  /** Offers a key to the board and the toolbar, and says whether either used it. @param {string} key */
  press(key) {
    return this.#table.press(key) || this.#toolbar.press(key);
  }

  /** @returns {Table} */
  get #table() {
    return this.#tables[KINDS.indexOf(this.director.match.kind)];
  }

  /** @returns {Actions} */
  #actions() {
    const { director } = this;
    return {
      play: (move) => director.play(move),
      throwSticks: () => director.throwSticks(),
      playSensibly: (among) => director.playSensibly(among),
      refresh: () => this.#render(),
      restartWith: (option, value) => {
        const rules = parseRules(director.match.rules);
        if (value === this.referee.options.get(option)?.default) delete rules.options[option];
        else rules.options[option] = value;
        this.#restart(formatRules(rules));
      },
    };
  }

  #commands() {
    const { director } = this;
    return {
      playAgain: () => this.#restart(director.match.rules),
      playFromHere: () => void new NewGameDialog(this, director.match, director.match.record()),
      leave: () => void this.turnTo(this.desk.currentKind),
      review: () => {
        this.#tabs.open(this.#review);
        this.#review.start();
        this.#review.root.scrollIntoView({ block: "nearest" });
      },
    };
  }

  /** @param {string} rules */
  #restart(rules) {
    const { players } = this.director.match;
    void reporting(async () =>
      this.begin(await this.desk.create({ rules, start: START, moves: [] }, players)),
    );
  }

  #render() {
    const { match } = this.director;
    this.#renderTable();
    this.header.render(match.kind);
    this.#status.render(this.director, this.#table, this.referee.options);
    this.#toolbar.render();
    this.#moves.render(match);
    this.#protocol.render();
    this.#renderAdvice();
  }

  #renderTable() {
    const { match, canAct } = this.director;
    for (const table of this.#tables) table.root.hidden = table !== this.#table;
    this.#table.render({ match, frame: match.frame, canAct, names: this.computer.names(match) });
    this.#markState();
  }

  #markState() {
    const { match, busy, canAct } = this.director;
    set(byId("stage"), { "data-kind": match.kind.id, "data-busy": busy, "data-can-act": canAct });
  }

  #renderAdvice() {
    const { match, hint, busy } = this.director;
    match.assisted ||= this.#analysis.isOn && !match.isOver;
    this.#analysis.render(match);
    this.#review.render(match);
    /** @type {Mark[]} */
    const hinted = hint
      ? [{ move: hint, effect: match.frame.effects?.get(hint), tone: "best", label: "" }]
      : [];
    const reviewed = this.#tabs.current === this.#review ? this.#review.marks : [];
    this.#table.mark(
      busy ? [] : ([hinted, reviewed].find((marks) => marks.length > 0) ?? this.#analysis.marks),
    );
  }
}

/** @param {() => Promise<void>} task */
async function reporting(task) {
  await task().catch((error) => toast(`The game cannot be shown: ${messageOf(error)}.`));
}
