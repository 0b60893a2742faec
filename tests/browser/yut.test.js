import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";

closeBrowserAtEnd();

/** @param {import("./support/tab.js").Tab} tab @param {string} place */
const station = (tab, place) => tab.page.locator(`[data-place='${place}']`);

test("a whole game by clicks is counted once, and its review tells luck from skill", async (t) => {
  const { tab } = await openBoard(t);
  const { page } = tab;
  await tab.turnTo("Yut Nori");
  await tab.newGame("Computer", { "Pieces each": "2" });
  while (await tab.awaitTurn()) {
    const piece = page.locator(".station[data-role=source]").last();
    if (await piece.isVisible()) {
      await piece.click();
      await page.locator(".station[data-role=target]").click();
    } else {
      await tab.press("Throw");
    }
  }
  await tab.sees("Every piece is home.");
  const won = (await page.locator("#headline").textContent()) === "You win!";

  await tab.press("Review");
  await page.getByRole("columnheader", { name: "Luck" }).waitFor();
  const parts = await page.getByRole("row", { name: "Red" }).getByRole("cell").allTextContents();
  const total = parts.reduce((sum, part) => sum + parseInt(part.replace("−", "-")), 0);
  assert(Math.abs(total - (won ? 50 : -50)) <= 2, `${parts} do not lead from an even start to the result`);

  await page.reload();
  await tab.settled();
  await tab.press("Statistics");
  const figure = (/** @type {string} */ name) =>
    page.getByRole("row", { name }).first().getByRole("cell").last().textContent();
  assert.deepEqual(
    [await figure("Played"), await figure("Win rate"), await figure("Daily streak")],
    ["1", won ? "100%" : "0%", "1"],
  );
  assert.equal((await figure("Fewest moves")) !== "–", won);
});

test("Space and Enter alone play a whole game against three computers", async (t) => {
  const { tab } = await openBoard(t);
  await tab.turnTo("Yut Nori");
  await tab.newGame("Computer", { Players: "4", "Pieces each": "1" });
  for (let presses = 0; await tab.awaitTurn(); presses++)
    await tab.page.keyboard.press(presses % 3 ? "Space" : "Enter");
  await tab.sees("Every piece is home.");
});

test("results are chosen by name, and pieces stack, take a shortcut and capture", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("0,0,0,5/0,0,22,22 1 - throw moves mo geol");
  await tab.press("5 mo 모");
  await station(tab, "0").dblclick();
  await tab.sees("making a stack of 2");

  await tab.awaitTurn();
  await station(tab, "5").click();
  assert.deepEqual(await tab.attributes(".station[data-role=target]", "data-place"), ["22"]);
  await station(tab, "22").click();
  await tab.sees("captured 2 Blue pieces. Throw again.");
  assert.equal(await station(tab, "22").getAttribute("aria-label"), "station 22, 2 Red pieces");
});

test("switching back-do starts a new game and marks a stick", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("gae gae@0");
  assert.equal(await tab.page.locator(".stick[data-marked]").count(), 0);
  await tab.page.getByRole("switch", { name: "Back-do" }).click();
  await tab.sees("yut BackDo=true");
  assert.deepEqual(await tab.moves(), []);
  assert.equal(await tab.page.locator(".stick[data-marked]").count(), 1);

  await tab.paste("backdo");
  await tab.sees("the back-do is lost");
  assert.deepEqual(await tab.attributes(".stick[data-flat]", "data-marked"), [""]);
  assert.equal(await tab.page.locator(".stick[data-flat][data-marked]").count(), 1);
});

test("with animations on, a phone's screen holds the game without scrolling sideways", async (t) => {
  const settings = { version: 1, theme: "dark", pace: "fast", moveTime: 10, threads: 1, hash: 16 };
  const { tab } = await openBoard(t, {
    storage: { "yote-board.settings": JSON.stringify(settings) },
    context: { viewport: { width: 360, height: 740 }, reducedMotion: "no-preference" },
  });
  const width = () => tab.page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await width(), 360);
  await tab.playFrom("0,0,0,1/0,0,0,3/0,0,0,0/0,0,0,0 1 gae move");
  await station(tab, "1").dblclick();
  await tab.sees("Throw again.");
  await tab.press("Throw");
  assert.equal((await tab.moves()).length, 2);
  assert.equal(await width(), 360);
});
