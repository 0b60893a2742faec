// Starts the page.

import { App } from "./app.js";
import { byId, fill, html, set, write } from "./dom.js";
import { Connection } from "./engine/connection.js";
import { Referee } from "./engine/referee.js";
import { OpenGames } from "./game/open-games.js";
import { followLanguage, setLanguage, t } from "./lang/language.js";
import { migrate } from "./store/migration.js";
import { ceilings, loadSettings } from "./store/settings.js";
import { messageOf } from "./text.js";
import { reportHealth } from "./ui/health.js";
import { listenForInput } from "./ui/input.js";
import { LibraryDialog } from "./ui/library-dialog.js";
import { followLinks } from "./ui/links.js";
import { offerToBringGames, reportUnreadableSaves, reportUnsavedGames } from "./ui/storage-notices.js";

/** @param {import("./engine/connection.js").StartEngine} startEngine @param {() => Promise<import("./app.js").Config>} loadConfig */
export async function start(startEngine, loadConfig) {
  try {
    Connection.startEngine = startEngine;
    reportHealth();
    // Before anything is read, so that a notice of damaged settings is in the browser's language.
    setLanguage("");
    reportUnreadableSaves();
    loadSettings();
    labelPage();
    const config = await loadConfig();
    Object.assign(ceilings, { threads: config.maxThreads, hash: config.maxHash });
    migrate();

    const referee = new Referee();
    const openGames = new OpenGames(referee, config.guest !== null);
    const match = await openGames.matchOf(openGames.currentKind);
    const app = new App(config, referee, openGames, match);
    listenForInput(app);
    if (!(await followLinks(app))) app.show(match);
    const openLibrary = () => void new LibraryDialog(app);
    offerToBringGames(openLibrary);
    reportUnsavedGames(openLibrary, () => app.renderStatus());
    if (config.games) app.header.games.open();
  } catch (error) {
    write(byId("game"), t.page.cannotStart(messageOf(error)));
  }
}

/** Gives index.html its words. */
function labelPage() {
  fill(byId("game"), html("p", { class: "loading" }, t.page.loading));
  document.title = t.page.title;
  followLanguage(() => {
    document.documentElement.lang = t.code;
    write(byId("skip"), t.page.skip);
    set(byId("description"), { content: t.page.description });
    set(byId("logo"), { alt: t.page.title });
    set(byId("kinds"), { "aria-label": t.page.game });
    set(byId("menu"), { "aria-label": t.page.more });
  });
}
