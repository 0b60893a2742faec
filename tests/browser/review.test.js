import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { binary, ROOT } from "./support/server.js";

closeBrowserAtEnd();

/** Runs the programs in a folder of the test's own. @param {import("node:test").TestContext} t */
function scratch(t) {
  const cwd = mkdtempSync(`${tmpdir()}/yote-review-`);
  t.after(() => rmSync(cwd, { recursive: true }));
  const run = (/** @type {string} */ command) => {
    const [program, ...args] = command.split(" ");
    execFileSync(binary(program), args, { cwd, stdio: "pipe" });
  };
  return { cwd, run };
}

/** The rows of a file, with any quotes left on. @param {string} file */
function rowsOf(file) {
  const [header, ...rows] = readFileSync(file, "utf8").trim().split(/\r?\n/);
  const columns = header.split(",");
  const cellsOf = (/** @type {string} */ row) => row.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/);
  return rows.map((row) => Object.fromEntries(cellsOf(row).map((cell, at) => [columns[at], cell])));
}

/** @param {import("./support/tab.js").Tab} tab */
async function review(tab) {
  await tab.openPanel("Review");
  await tab.press("Review this game");
  await tab.page.getByRole("columnheader", { name: "Accuracy" }).waitFor();
}

const GAMES = {
  yote: { match: "easy medium", thresholds: [0.1, 0.25] },
  yut: { match: "random easy --rule Pieces=3", thresholds: [0.03, 0.1] },
};

for (const [game, { match, thresholds }] of Object.entries(GAMES)) {
  test(`a review of ${game} gives the grades and accuracies of the runner's analyse`, async (t) => {
    const { cwd, run } = scratch(t);
    run(`yote-runner run ${match} --game ${game} --games 2 --seed 1 --out run`);
    // Alone, the first game has no run to tell its opening by, so every move is graded.
    const [header, first] = readFileSync(`${cwd}/run/games.csv`, "utf8").split("\n");
    writeFileSync(`${cwd}/one.csv`, `${header}\n${first}\n`);
    run("yote-runner analyse one.csv --out graded");

    const { tab } = await openBoard(t, { args: [`${cwd}/one.csv`] });
    await tab.page.locator(".game").click();
    await tab.dialogClosed();
    await review(tab);

    const moves = rowsOf(`${cwd}/graded/moves.csv`);
    const grades = await tab.attributes(".mistake", "data-grade");
    const plies = (await tab.page.locator(".mistake").allInnerTexts()).map((text) => parseInt(text));
    assert(plies.length > 0);
    for (const { ply, loss, grade } of moves) {
      // The board reads chances in thousandths.
      if (thresholds.some((least) => Math.abs(Number(loss) - least) < 0.0015)) continue;
      const shown = grades[plies.indexOf(Number(ply))]?.toLowerCase() ?? "good";
      assert.equal(shown, grade === "best" ? "good" : grade, `ply ${ply}`);
    }

    const [{ p1, p2 }] = rowsOf(`${cwd}/one.csv`);
    for (const { bot, accuracy } of rowsOf(`${cwd}/graded/accuracy.csv`)) {
      const row = tab.page.locator(".figures").first().locator("tbody tr").nth([p1, p2].indexOf(bot));
      const shown = await row.locator("td").first().innerText();
      assert(Math.abs(parseInt(shown) - 100 * Number(accuracy)) < 1, `${bot}: ${shown}, ${accuracy}`);
    }
  });
}

test("a slower win in a small ending is no mistake", async (t) => {
  const { tab } = await openBoard(t, { args: [`${ROOT}/tests/data/slower-win.csv`] });
  await tab.page.locator(".game").click();
  await tab.dialogClosed();
  await review(tab);
  await tab.page.getByText("No mistakes were found.").waitFor();
});
