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
    const texts = await tab.page.locator(".mistake, .turning").allInnerTexts();
    /** The pieces that the review lists for a move: given away, or lost too late to save. @param {RegExp} pattern @param {number} ply */
    const listed = (pattern, ply) =>
      Number(texts.map((text) => parseInt(text) === ply && pattern.exec(text)?.[1]).find(Boolean) ?? 0);
    for (const { bot, accuracy } of rowsOf(`${cwd}/graded/accuracy.csv`)) {
      const seat = [p1, p2].indexOf(bot);
      const row = tab.page.locator(".figures").first().locator("tbody tr").nth(seat);
      const shown = await row.locator("td").first().innerText();
      // The runner does not count pieces, so the board's accuracy is the runner's with those taken in.
      const own = moves.filter((move) => move.bot === bot);
      let [worth, choices] = [Number(accuracy) * own.length, own.length];
      for (const { ply, loss, grade } of own) {
        const given = listed(/Gave away (\d)/, Number(ply));
        if (given > 0) worth -= 0.5 ** (Number(loss) / thresholds[0]);
        if (grade !== "best" || given > 0) choices += given + listed(/lost (\d).*too late/, Number(ply) + 1);
      }
      assert(
        Math.abs(parseInt(shown) - (100 * worth) / choices) < 1,
        `${bot}: ${shown}, ${worth} of ${choices}`,
      );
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

test("every piece given away is listed and can be tried again, though the game is long lost", async (t) => {
  const { tab } = await openBoard(t);
  // Black's three pieces have no chance against twelve, and then step into two jumps.
  await tab.paste("yote position fen b4b/6/6/w3b1/2w3 b 10 0 moves e2d2 c1d1 f5f4 d1d3xf4 a5a4 f1 a4a3 a2a4");
  await tab.dialogClosed();
  await review(tab);
  const rows = await tab.page.locator(".mistake:has(small)").allInnerTexts();
  assert.deepEqual(
    rows.map((text) => text.replace(/\s+/g, " ")),
    ["3. Step from f5 to f4 Gave away 2 pieces", "7. Step from a4 to a3 Gave away 1 piece"],
  );
  const accuracy = await tab.page
    .getByRole("row", { name: "Black" })
    .first()
    .getByRole("cell")
    .first()
    .innerText();
  assert(parseInt(accuracy) <= 30, accuracy);
  await tab.press("Try move 3 again");
  await tab.tap("a5 b5");
  await tab.sees("It still gives pieces away");
  await tab.press("Show the best");
  await tab.sees("Black gave away 2 pieces");
  await tab.sees("Better: step from d2");
});
