// The site in WebKit, the engine of Safari. Each test has a host of its own, and so an empty storage.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { benchNodes, exercise, startHost } from "../support/site.js";
import { launchWebKit } from "../support/webkit.js";

/** @type {Awaited<ReturnType<typeof launchWebKit>>} */
let page;
before(async () => void (page = await launchWebKit()));
after(() => page?.close());

const press = (/** @type {string} */ name) => page.tap("button", name);
const moves = () =>
  page.run(() =>
    [...document.querySelectorAll(".moves button")].map((move) => move.getAttribute("data-move")),
  );
const isKept = () => page.waitFor(() => navigator.serviceWorker.controller?.state === "activated");

/** @param {string} name */
async function openDialog(name) {
  if (await page.run(() => document.querySelector(".menu-folded button")?.checkVisibility()))
    await press("Menu");
  await press(name);
}

/** @param {import("node:test").TestContext} t */
async function visit(t, fragment = "") {
  const host = await startHost();
  t.after(host.stop);
  await page.goto(host.url + fragment);
  await page.waitFor(() => document.querySelector("#game[data-kind]") !== null);
  return host;
}

test("in WebKit both games play with the host gone, and a resignation is kept and counted", async (t) => {
  const host = await visit(t);
  await isKept();
  host.stop();
  await page.reload();
  await page.tap("[data-can-act] [data-square=c3]");
  await page.sees("2 / 2");
  await openDialog("Resign");
  await press("Yes, resign");
  await page.sees("You resigned.");
  await page.reload();
  await page.sees("Black wins");
  await openDialog("Statistics");
  await page.waitFor(() => /Played\s+1\s+0\s+0/.test(document.body.innerText));
  await press("Close");

  await press("Yut Nori");
  await press("Throw");
  await page.sees("1 / 1");
  await page.tap("[role=tab]", "Analysis");
  await page.tap("#side [role=switch]");
  await page.waitFor(() => /Red \d+%, Blue \d+%/.test(document.body.innerText));
  await openDialog("Settings");
  await page.tap("option", "한국어");
  await page.sees("실시간 분석");
});

test("in WebKit a link opens, and an update keeps the game", async (t) => {
  const host = await visit(t, "#yote_moves_c3_c4_a1");
  await page.sees("Shared game");
  for (const name of ["Play from here", "Friends", "Start"]) await press(name);
  await page.sees("Black's turn");
  await isKept();
  host.beginUpload("lang/en.js", /'s turn/, " is next")();
  await page.run(async () => void (await (await navigator.serviceWorker.ready).update()));
  await press("Update");
  await page.sees("Black is next");
  assert.deepEqual(await moves(), ["c3", "c4", "a1"]);
});

test("in WebKit a search stops, and the bench counts as the native one", async (t) => {
  await visit(t);
  const { bench } = await page.run(exercise, ["yote", "yut"]);
  assert.equal(parseInt(bench), benchNodes());
});
