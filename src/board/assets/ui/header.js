// The bar at the top: the choice of game, and the buttons that open dialogs.

import { button, byId, fill, html } from "../dom.js";
import { KINDS } from "../game/kinds.js";
import { Dialog } from "./dialog.js";
import { GamesDialog } from "./games-dialog.js";
import { openHelp } from "./help-dialog.js";
import { iconButton } from "./icons.js";
import { LibraryDialog } from "./library-dialog.js";
import { NewGameDialog } from "./new-game.js";
import { openSettings } from "./settings-dialog.js";
import { openStatistics } from "./statistics-dialog.js";
import { openTransfer } from "./transfer.js";

/** @import { App, Config } from "../app.js" */
/** @typedef {[icon: import("./icons.js").Icon, label: string, open: () => unknown]} Entry */

export class Header {
  #switches;

  /** @param {App} app @param {Config} config */
  constructor(app, config) {
    this.games = new GamesDialog(app, config.games);
    this.#switches = KINDS.map((kind) => button({}, () => void app.turnTo(kind), kind.title));
    const newGame = iconButton("plus", "New game", () => {
      const { match } = app.controller;
      new NewGameDialog(app, app.openGames.held(match.kind) ?? match);
    });
    newGame.classList.add("primary");
    /** @type {Entry[]} */
    const entries = [
      ["list", "Your games", () => new LibraryDialog(app)],
      ["share", "Share and paste", () => openTransfer(app)],
      ["statistics", "Statistics", openStatistics],
      ["open", "Recorded games", () => this.games.open()],
      ["settings", "Settings", openSettings],
    ];
    /** On a phone these panels lie below the screen. @type {Entry[]} */
    const panels = [
      ["chances", "Analysis", () => app.openAnalysis()],
      ["graph", "Review", () => app.review()],
    ];
    fill(byId("kinds"), ...this.#switches);
    fill(byId("new-game"), newGame);
    fill(
      byId("menu"),
      iconButton("help", "How to play", () => openHelp(app.controller.match, app.referee.options)),
      html("span", { class: "menu-spread" }, ...entries.map((entry) => iconButton(...entry))),
      html(
        "span",
        { class: "menu-folded" },
        iconButton("menu", "Menu", () => openMenu([...panels, ...entries])),
      ),
    );
  }

  /** @param {import("../game/kinds.js").Kind} current */
  render(current) {
    KINDS.forEach((kind, at) => (this.#switches[at].ariaPressed = String(kind === current)));
    document.title = current.title;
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
  const dialog = new Dialog("Menu", html("div", { class: "menu-list" }, ...buttons));
}
