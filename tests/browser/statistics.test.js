import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { playing } from "./support/samples.js";

closeBrowserAtEnd();

/** Red stacks four pieces on the centre, and holds geol and yut. Either wins at once. */
const NEARLY_WON = "mo mo mo mo geol mo@0 mo@0 mo@0 mo@0 geol@5 do do@0 yut geol";

/** With mo and then geol, Red's piece reaches the centre and yut takes it home. It began with geol, and Blue won. */
const LOST = "mo yut geol geol@0 mo@3 yut@8 mo yut geol mo@0 geol@5 yut@22";

/** @param {import("./support/tab.js").Tab} tab @param {string[]} keys A result for each move. */
async function playResults(tab, keys) {
  for (const key of keys) {
    await tab.awaitTurn();
    await tab.keys(`${key} Space`);
  }
}

/** @param {import("./support/tab.js").Tab} tab */
async function win(tab) {
  await tab.tapOn(tab.page.locator("[data-place='22']"));
  await tab.tapOn(tab.page.locator("[data-place=h]"));
  await tab.sees("You win!");
}

/** @param {import("./support/tab.js").Tab} tab */
async function tally(tab) {
  await tab.press("Statistics");
  const figure = (/** @type {string} */ name) =>
    tab.page.getByRole("row", { name }).first().getByRole("cell").last().innerText();
  const [fastestWin, ...figures] = await Promise.all(
    ["Fastest win", "Played", "Wins", "Fewest moves"].map(figure),
  );
  await tab.press("Close");
  return { figures: figures.map((text) => (text === "–" ? null : Number(text))), fastestWin };
}

test("a clean win sets records, and time in a dialog or away is not counted", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yut", NEARLY_WON) });
  await tab.page.clock.install();
  await tab.reload();
  await tab.page.clock.pauseAt(Date.now() + 3_600_000).then(() => tab.page.reload());
  await tab.settled();
  await tab.page.clock.runFor(2000);
  await tab.press("Settings");
  await tab.page.clock.runFor(20_000);
  await tab.press("Close");
  await tab.tapOn(tab.page.locator("[data-place='22']"));
  await tab.page.locator("[data-place=h]").click();
  await tab.page.waitForFunction(() => localStorage["yote-board.saved.a"].includes("record"));
  await tab.page.clock.resume();
  await tab.sees("You win!");
  assert.deepEqual(await tally(tab), { figures: [1, 1, 6], fastestWin: "0:02" });
});

test("analysis before a reload sets no record", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yut", NEARLY_WON) });
  await tab.openPanel("Analysis");
  await tab.page.getByLabel("Live analysis").check();
  await tab.reload();
  await win(tab);
  assert.deepEqual((await tally(tab)).figures, [1, 1, null]);
});

test("Move for me sets no record", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yut", NEARLY_WON) });
  await tab.press("Move for me");
  await tab.sees("You win!");
  assert.deepEqual((await tally(tab)).figures, [1, 1, null]);
});

test("a win is not rated when level 10 has taken the seat of another engine", async (t) => {
  const { tab } = await openBoard(t, {
    storage: playing("yut", NEARLY_WON, { players: ["human", "guest"] }),
  });
  await win(tab);
  assert.deepEqual((await tally(tab)).figures, [1, 1, null]);
  await tab.press("Statistics");
  assert.equal(await tab.page.getByRole("row", { name: "Rating" }).getByRole("cell").last().innerText(), "–");
});

test("a loss that is undone and won stays a loss", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yut Pieces=1", LOST) });
  assert.deepEqual((await tally(tab)).figures, [1, 0, null]);
  for (let choices = 0; choices < 3; choices++) await tab.press("Undo");
  await playResults(tab, ["5", "3", "4"]);
  await tab.sees("Side line: You win!");
  assert.equal(await tab.button("Make this line the game").count(), 0);
  await tab.reload();
  assert.deepEqual((await tally(tab)).figures, [1, 0, null]);
  await tab.press("Your games");
  await tab.sees(/(computer|level 1) won/i);
});

test("a win after Try again leaves the game lost, and its link is the game's", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yut Pieces=1", LOST) });
  await tab.press("Review");
  await tab.press("Try move 4 again");
  await playResults(tab, ["5"]);
  await tab.press("Play on");
  await playResults(tab, ["3", "4"]);
  await tab.sees("Side line: You win!");
  assert.deepEqual((await tally(tab)).figures, [1, 0, null]);
  await tab.press("Share and paste");
  const link = await tab.page.getByRole("textbox", { name: "Link to the game" }).inputValue();
  assert.equal(decodeURIComponent(link).split("_moves_")[1], LOST.replaceAll(" ", "_"));
});
