// The bar at the top: the choice of game, and the buttons that open dialogs.

import { button, byId, fill, html, set } from "../dom.js";
import { KINDS } from "../game/kinds.js";
import { t } from "../lang/language.js";
import { Dialog } from "./dialog.js";
import { GamesDialog } from "./games-dialog.js";
import { openHelp } from "./help-dialog.js";
import { iconButton } from "./icons.js";
import { LibraryDialog } from "./library-dialog.js";
import { NewGameDialog } from "./new-game.js";
import { openResign } from "./resign-dialog.js";
import { openSettings } from "./settings-dialog.js";
import { openStatistics } from "./statistics-dialog.js";
import { openTransfer } from "./transfer.js";

/** @import { App, Config } from "../app.js" */
/** @typedef {[icon: import("./icons.js").Icon, label: () => string, open: () => unknown]} Entry */

export class Header {
  #switches;

  /** @param {App} app @param {Config} config */
  constructor(app, config) {
    this.games = new GamesDialog(app, config.games);
    this.#switches = KINDS.map((kind) =>
      button(
        {},
        () => void app.turnTo(kind),
        () => kind.text.title,
      ),
    );
    const newGame = iconButton(
      "plus",
      () => t.newGame.title,
      () => {
        const { match } = app.controller;
        new NewGameDialog(app, app.openGames.held(match.kind) ?? match);
      },
    );
    set(newGame, { class: "tool primary", "data-short": () => t.newGame.short });
    /** @type {Entry[]} */
    const entries = [
      ["list", () => t.library.title, () => new LibraryDialog(app)],
      ["flag", () => t.resign.title, () => openResign(app.controller)],
      ["share", () => t.share.title, () => openTransfer(app)],
      ["statistics", () => t.statistics.title, openStatistics],
      ["open", () => t.recorded.title, () => this.games.open()],
      ["settings", () => t.settings.title, openSettings],
    ];
    /** On a phone these panels lie below the screen. @type {Entry[]} */
    const panels = [
      ["chances", () => t.analysis.title, () => app.openAnalysis()],
      ["graph", () => t.review.title, () => app.review()],
    ];
    fill(byId("kinds"), ...this.#switches);
    fill(byId("new-game"), newGame);
    fill(
      byId("menu"),
      iconButton(
        "help",
        () => t.help.title,
        () => openHelp(app.controller.match, app.referee.options),
      ),
      html("span", { class: "menu-spread" }, ...entries.map((entry) => iconButton(...entry))),
      html(
        "span",
        { class: "menu-folded" },
        iconButton(
          "menu",
          () => t.page.menu,
          () => openMenu([...panels, ...entries]),
        ),
      ),
    );
  }

  /** @param {import("../game/match.js").Match} match */
  render({ kind: current }) {
    KINDS.forEach((kind, at) => (this.#switches[at].ariaPressed = String(kind === current)));
    document.title = current.text.title;
  }
}

/** For a screen that has no room for them all. @param {Entry[]} entries */
function openMenu(entries) {
  const buttons = entries.map(([icon, label, open]) =>
    iconButton(icon, label, () => {
      dialog.close();
      open();
    }),
  );
  const dialog = new Dialog(t.page.menu, html("div", { class: "menu-list" }, ...buttons));
}
