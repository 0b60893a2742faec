// Headless Chromium, and a fresh server and profile for each test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";
import { Tab } from "./tab.js";

/** Only a failing test waits this long. */
const PATIENCE = 60_000;
const QUICK_SETTINGS = { version: 1, theme: "system", pace: "instant", moveTime: 10, threads: 1, hash: 16 };

export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath = names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(existsSync);
  assert(executablePath, "these tests need chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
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
  const newTab = async () => {
    const page = await context.newPage();
    await page.goto(server.url);
    return new Tab(page).settled();
  };
  return { server, tab: await newTab(), newTab };
}

/** @param {string} what @param {() => boolean} holds */
export async function eventually(what, holds) {
  for (const start = Date.now(); !holds(); await sleep(50))
    assert(Date.now() - start < PATIENCE, `never: ${what}`);
}
