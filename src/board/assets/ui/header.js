// The bar at the top: the choice of game, and the buttons that open dialogs.

import { button, byId, fill } from "../dom.js";
import { KINDS } from "../game/kinds.js";
import { GamesDialog } from "./games-dialog.js";
import { openHelp } from "./help-dialog.js";
import { iconButton } from "./icons.js";
import { NewGameDialog } from "./new-game.js";
import { openSettings } from "./settings-dialog.js";
import { openStatistics } from "./statistics-dialog.js";
import { openTransfer } from "./transfer.js";

/** @import { App, Config } from "../app.js" */

export class Header {
  #switches;

  /** @param {App} app @param {Config} config */
  constructor(app, config) {
    this.games = new GamesDialog(app, config.games);
    this.#switches = KINDS.map((kind) => button({}, () => void app.turnTo(kind), kind.title));
    const newGame = iconButton("plus", "New game", () => {
      const { match } = app.director;
      new NewGameDialog(app, app.desk.held(match.kind) ?? match);
    });
    newGame.classList.add("primary");
    fill(byId("kinds"), ...this.#switches);
    fill(byId("new-game"), newGame);
    fill(
      byId("menu"),
      iconButton("help", "How to play", () => openHelp(app.director.match.kind)),
      iconButton("statistics", "Statistics", openStatistics),
      iconButton("open", "Recorded games", () => this.games.open()),
      iconButton("copy", "Copy and paste", () => openTransfer(app)),
      iconButton("settings", "Settings", () => openSettings(config)),
    );
  }

  /** @param {import("../game/kinds.js").Kind} current */
  render(current) {
    KINDS.forEach((kind, at) => (this.#switches[at].ariaPressed = String(kind === current)));
    document.title = current.title;
  }
}
