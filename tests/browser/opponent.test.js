// Styles, Matched to you, resignations and draws.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { DEAD_DRAW, playing } from "./support/samples.js";
import { ROOT } from "./support/server.js";

closeBrowserAtEnd();

/** @import { Tab } from "./support/tab.js" */

/** Red's four pieces are a step from home after `geol@22`, and Blue has hardly begun. It is Blue's throw. */
const HOPELESS = "mo mo mo mo geol mo@0 mo@0 mo@0 mo@0 geol@5 do do@0 gae gae@22 do";

/** A column of Statistics. @param {Tab} tab @param {number} column */
async function tally(tab, column) {
  await tab.press("Statistics");
  const figure = (/** @type {string} */ name) =>
    tab.page.getByRole("row", { name }).first().getByRole("cell").nth(column).innerText();
  const figures = await Promise.all(["Played", "Wins", "Draws", "Fewest moves"].map(figure));
  await tab.press("Close");
  return figures.join(" ");
}

/** @param {Tab} tab */
async function linkOf(tab) {
  await tab.press("Share and paste");
  const link = await tab.page.getByRole("textbox", { name: "Link to the game" }).inputValue();
  await tab.press("Close");
  return new URL(link).hash;
}

test("the page's ratings of the levels are the manual's", async () => {
  await import("./support/storage.js");
  const { KINDS } = await import("../../src/board/assets/game/kinds.js");
  const table = readFileSync(`${ROOT}/docs/levels.md`, "utf8").split("| Lowest `Elo` ")[1].split("\n", 11);
  const rows = table.map((row) =>
    row
      .split("|")
      .slice(-4, -1)
      .map((cell) => parseInt(cell.replace(",", ""))),
  );
  assert.deepEqual(
    KINDS.flatMap(({ ladders }) => Object.values(ladders)),
    [0, 1, 2].map((column) => rows.map((row) => row[column])),
  );
});

test("a style and the matched rating reach the engine, and a resignation lowers the next opponent", async (t) => {
  const { tab, newTab } = await openBoard(t);
  /** The `Elo` that the computer's first move is played at. */
  const eloOfReply = async () => {
    await tab.press("Clear");
    await tab.tap("a1");
    await tab.awaitTurn();
    await tab.sees("setoption name Style value tricky");
    return Number(/Elo value (-?\d+)/.exec(await tab.page.locator(".protocol-log").innerText())?.[1]);
  };
  await tab.openPanel("Protocol");
  await tab.page.getByLabel("Engine", { exact: true }).selectOption("player");
  await tab.newGame("Computer", { Black: "matched", "Computer's style": "tricky" });
  const first = await eloOfReply();
  await tab.press("Resign");
  await tab.press("Yes, resign");
  await tab.sees("You resigned.");
  await tab.press("Play again");
  const second = await eloOfReply();
  assert(second > 0 && second < first - 100, `${first}, then ${second}`);
  await tab.newGame("Computer", { Black: "4" });
  assert.equal(await eloOfReply(), -1);

  assert.equal(await tally(tab, 0), "1 0 0 –");
  await tab.press("Your games");
  await tab.sees("tricky style · Matched computer won · by resignation");
  await tab.tapOn(tab.page.locator(".game", { hasText: "by resignation" }));
  await tab.dialogClosed();
  await tab.reload();
  await tab.sees("Black wins");
  await tab.tapOn(tab.page.locator("[data-open], [data-square=c3]").first());
  assert.equal((await tab.moves()).length, 2);
  await (await newTab(await linkOf(tab))).sees("White resigned.");
});

test("the computer's resignation stands, and playing on to the end counts once and sets a record", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yut", HOPELESS) });
  await tab.sees("Blue resigned.");
  await tab.reload();
  await tab.sees("You win!");
  assert.equal(await tally(tab, 2), "1 1 0 –");
  assert.match(await linkOf(tab), /_result_p1win_resigned_p2%3Aresigned$/);

  await tab.press("Play on");
  await tab.awaitTurn();
  await tab.sees("Side line: Your turn");
  assert.equal(await tally(tab, 2), "1 1 0 –");
  assert.match(await linkOf(tab), /_do_result_p1win_resigned_p2%3Aresigned$/);
  await tab.reload();
  // One throw of do is enough, and there is one stack to move.
  while (await tab.awaitTurn()) {
    const isThrow = await tab.button("Throw").isVisible();
    if (isThrow) await tab.press("Throw");
    else
      for (const place of [".station[data-role=source]", ".station[data-role=target]"])
        await tab.tapOn(tab.page.locator(place));
  }
  await tab.sees("Every piece is home.");
  assert.match(await tally(tab, 2), /^1 1 0 \d/);
});

test("the computer offers a draw, which stays turned down or ends the game", async (t) => {
  const { tab, newTab } = await openBoard(t);
  await tab.playFrom(DEAD_DRAW, "Computer", { Black: "9" });
  await tab.tap("a1 a2");
  await tab.sees("Black offers a draw");
  await tab.press("Play on");
  await tab.tap("a2 b2");
  await tab.awaitTurn();
  await tab.sees("Your turn");

  await tab.playFrom(DEAD_DRAW, "Computer", { Black: "9" });
  await tab.tap("a1 a2");
  await tab.press("Accept");
  await tab.reload();
  await tab.sees("Both sides agreed to a draw.");
  await (await newTab(await linkOf(tab))).sees("Both sides agreed to a draw.");
  await tab.press("Your games");
  await tab.sees("drawn · by agreement");
});

test("friends resign or agree, Undo then opens a side line, and one of four resigns to nobody", async (t) => {
  const { tab, newTab } = await openBoard(t, {
    storage: playing("yote", "a1 f5", { players: ["human", "human"] }),
  });
  await tab.press("Resign");
  await tab.press("Black resigns");
  await tab.sees("White wins");
  await tab.press("Undo");
  await tab.sees("Side line: White's turn");
  assert.deepEqual(await tab.moves(), ["a1", "f5"]);
  await tab.reload();
  await tab.tap("c3");
  await tab.press("Back to the game");
  await tab.sees("Black resigned.");
  await tab.press("Play again");
  await tab.tap("a1");
  await tab.press("Resign");
  await tab.press("Agree to a draw");
  await tab.sees("Draw", "#headline");
  assert.equal(await tally(tab, 0), "0 0 0 –");

  await tab.turnTo("Yut Nori");
  await tab.newGame("Computer", { Players: "4" });
  await tab.press("Throw");
  await tab.press("Resign");
  await tab.press("Yes, resign");
  await tab.sees("No winner");
  assert.equal(await tally(tab, 2), "1 0 0 –");
  await (await newTab(await linkOf(tab))).sees("Red resigned.");
});
