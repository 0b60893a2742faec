// Starts the page.

import { App } from "./app.js";
import { byId, write } from "./dom.js";
import { Referee } from "./engine/referee.js";
import { Desk } from "./game/desk.js";
import { settings } from "./store/settings.js";
import { Slot } from "./store/slot.js";
import { messageOf } from "./text.js";
import { reportHealth } from "./ui/health.js";
import { listenForInput } from "./ui/input.js";

try {
  reportHealth();
  const config = await fetchConfig();
  settings.threads = Math.min(settings.threads, config.maxThreads);
  settings.hash = Math.min(settings.hash, config.maxHash);

  const referee = new Referee();
  const desk = new Desk(referee, await Slot.claim(), config.guest !== null);
  const match = await desk.matchOf(desk.currentKind);
  const app = new App(config, referee, desk, match);
  app.director.show(match);
  listenForInput(app);
  if (config.games) app.header.games.open();
} catch (error) {
  write(byId("stage"), `The board cannot start: ${messageOf(error)}.`);
}

/** @returns {Promise<import("./app.js").Config>} */
async function fetchConfig() {
  const text = await (await fetch("config")).text();
  const value = (/** @type {string} */ name) => new RegExp(`^${name} (.*)$`, "m").exec(text)?.[1] ?? null;
  return {
    guest: value("guest"),
    games: value("games"),
    maxThreads: Number(value("maxThreads")),
    maxHash: Number(value("maxHash")),
  };
}
