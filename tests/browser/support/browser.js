// Headless Chromium, and a fresh server and profile for each test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import { startServer } from "./server.js";
import { Tab } from "./tab.js";

/** Only a failing test waits this long. */
export const PATIENCE = Number(process.env.PATIENCE ?? 60_000);
const QUICK_SETTINGS = { version: 1, theme: "system", pace: "instant", moveTime: 10, threads: 1, hash: 16 };

/** @param {string[]} names */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const file = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert(file, `these tests need ${names[0]} on PATH`);
  return file;
}

export function launchChromium() {
  const executablePath = onPath("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Mozilla's own build cannot be made to pretend to any of these. */
export const AS_IT_IS = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };

/** Mozilla's own build, over WebDriver BiDi. Playwright is held at 1.64, as 1.66 sends a command that ESR 153 lacks. */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr", "firefox") });
}

/** @type {ReturnType<typeof launchChromium> | undefined} */
let browser;

/** Call once in each test file. */
export function closeBrowserAtEnd() {
  after(async () => (await browser)?.close());
}

/**
 * Opens the board. The test fails if the page throws, or breaks its content security policy.
 * @param {import("node:test").TestContext} test
 * @param {{ args?: string[], storage?: Record<string, string>, context?: import("playwright-core").BrowserContextOptions }} [setup]
 */
export async function openBoard(test, { args = [], storage = {}, context: options } = {}) {
  const server = await startServer(args);
  test.after(server.stop);
  const stored = Object.entries({ "yote-board.settings": JSON.stringify(QUICK_SETTINGS), ...storage });
  const origins = [
    { origin: new URL(server.url).origin, localStorage: stored.map(([name, value]) => ({ name, value })) },
  ];
  const context = await (
    await (browser ??= launchChromium())
  ).newContext({
    locale: "en-US",
    reducedMotion: "reduce",
    storageState: { cookies: [], origins },
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on(
    "console",
    (message) => message.text().includes("Content Security Policy") && errors.push(message.text()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const newTab = async (fragment = "") => {
    const page = await context.newPage();
    await page.goto(server.url + fragment);
    return new Tab(page).settled();
  };
  return { server, tab: await newTab(), newTab };
}

/** @param {string} what @param {() => boolean} holds */
export async function eventually(what, holds) {
  for (const start = Date.now(); !holds(); await sleep(50))
    assert(Date.now() - start < PATIENCE, `never: ${what}`);
}
