// WebKitGTK through its WebDriver. Playwright drives only a build of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE } from "./browser.js";

/** Somewhat more than the page takes for a double tap, in ms. */
const DOUBLE_TAP = 480;

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** Tries until it gives something. @template T @param {string} what @param {() => Promise<T>} attempt */
async function until(what, attempt) {
  for (const start = Date.now(); ; await sleep(100)) {
    const found = await attempt().catch((error) =>
      Date.now() - start < PATIENCE ? null : Promise.reject(error),
    );
    if (found) return found;
    assert(Date.now() - start < PATIENCE, `never: ${what}`);
  }
}

/** It has no headless mode, so it gets a screen of its own. */
export async function launchWebKit() {
  const [port, home] = [await freePort(), mkdtempSync(`${tmpdir()}/yote-webkit-`)];
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    env: { ...process.env, HOME: home, TMPDIR: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    stdio: "ignore",
    detached: true,
  });
  await once(driver, "spawn");
  const exited = once(driver, "exit");
  let base = `http://127.0.0.1:${port}`;
  /** @param {string} path @param {object} [body] @returns {Promise<any>} */
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const { value } = await (await fetch(base + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const stop = async () => {
    process.kill(-Number(driver.pid));
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    await until("WebKitWebDriver answers", () => call("/status"));
    const capabilities = { alwaysMatch: { timeouts: { script: 5 * PATIENCE } } };
    base += `/session/${(await call("/session", { capabilities })).sessionId}`;
  } catch (error) {
    await stop();
    throw error;
  }

  /** @template T @param {(...args: any[]) => T} action Runs in the page. @param {unknown[]} args @returns {Promise<Awaited<T>>} */
  const run = (action, ...args) =>
    call("/execute/sync", { script: `return (${action})(...arguments)`, args });
  return {
    run,
    goto: (/** @type {string} */ url) => call("/url", { url }),
    reload: () => call("/refresh", {}),
    waitFor: (/** @type {() => unknown} */ holds) => until(String(holds), () => run(holds)),
    sees: (/** @type {string} */ text) =>
      until(text, () => run((text) => document.body.innerText.includes(text), text)),

    /** Clicks the first that is on show and matches, once no move is on its way. @param {string} selector @param {string} [name] */
    async tap(selector, name) {
      await sleep(DOUBLE_TAP);
      await until(`${selector} ${name}`, async () => {
        const element = await run(findControl, selector, name ?? null);
        if (element) await call(`/element/${Object.values(element)[0]}/click`, {});
        return element;
      });
    },

    close: () => call("", undefined, "DELETE").finally(stop),
  };
}

/** Runs in the page. @param {string} selector @param {string | null} name */
function findControl(selector, name) {
  const root = document.querySelector("dialog") ?? document.querySelector("body:not(:has(#game[data-busy]))");
  return [...(root?.querySelectorAll(selector) ?? [])].find(
    (element) =>
      (element.matches("option") || element.checkVisibility()) &&
      [null, element.ariaLabel, element.textContent].includes(name),
  );
}
