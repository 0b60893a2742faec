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
  await tab.newGame("Computer", { "Pieces each": "1" });
  while (await tab.awaitTurn()) {
    const piece = page.locator(".station[data-role=source]").last();
    if (await piece.isVisible()) {
      await tab.tapOn(piece);
      await tab.tapOn(page.locator(".station[data-role=target]"));
    } else {
      await tab.press("Throw");
    }
  }
  await tab.sees("Every piece is home.");
  const won = (await page.locator("#headline").textContent()) === "You win!";

  await tab.press("Review");
  await page.getByRole("columnheader", { name: "Luck" }).waitFor();
  const parts = await page.getByRole("row", { name: "Red" }).last().getByRole("cell").allTextContents();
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
  assert.equal(await figure("Fewest moves"), "–", "one piece each sets no record");
});

test("Space and Enter alone play a whole game against three computers", async (t) => {
  const { tab } = await openBoard(t);
  await tab.turnTo("Yut Nori");
  await tab.newGame("Computer", { Players: "4", "Pieces each": "1" });
  for (let presses = 0; await tab.awaitTurn(); presses++) await tab.keys(presses % 3 ? "Space" : "Enter");
  await tab.sees("Every piece is home.");
});

test("results are chosen by name, and pieces stack, take a shortcut and capture", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("0,0,0,5/0,0,22,22 1 - throw moves mo geol");
  await tab.press("5 mo 모");
  await station(tab, "0").dblclick();
  await tab.sees("making a stack of 2");

  await tab.awaitTurn();
  await tab.tapOn(station(tab, "5"));
  assert.deepEqual(await tab.attributes(".station[data-role=target]", "data-place"), ["22"]);
  await tab.tapOn(station(tab, "22"));
  await tab.sees("captured 2 Blue pieces. Throw again.");
  assert.equal(await station(tab, "22").getAttribute("aria-label"), "station 22, 2 Red pieces");
});

test("back-do is offered only before the first throw, and marks a stick", async (t) => {
  const { tab } = await openBoard(t);
  const backDo = tab.page.getByRole("switch", { name: "Back-do" });
  await tab.playFrom("gae gae@0");
  assert.equal(await backDo.count(), 0);
  await tab.newGame("Friends");
  assert.equal(await tab.page.locator(".stick[data-marked]").count(), 0);
  await tab.tapOn(backDo);
  await tab.sees("Yut Nori · with back-do");
  assert.equal(await tab.page.locator(".stick[data-marked]").count(), 1);

  await tab.paste("backdo");
  await tab.sees("the back-do is lost");
  assert.deepEqual(await tab.attributes(".stick[data-flat]", "data-marked"), [""]);
  assert.equal(await tab.page.locator(".stick[data-flat][data-marked]").count(), 1);
});

test("a team's members take its turns in rotation", async (t) => {
  const { tab } = await openBoard(t);
  const teams = { "Names at Red": "Mina, <i>Joon</i>", "Names at Blue": "Ada" };
  await tab.playFrom("yut position fen 0,28/0,0 1 - throw moves yut do do@0 yut@1 do do@0", "Friends", teams);
  await tab.sees("<i>Joon</i>'s turn");
  await tab.sees("Ada entered with do on station 1.");
  await tab.playFrom(
    "yut position fen h,26/0,0 1 do move moves do@26 do do@0 do do@22 do do@1 gae",
    "Friends",
    teams,
  );
  await tab.reload();
  await tab.sees("Mina's turn");
  await tab.press("Move for me");
  await tab.sees("Mina and <i>Joon</i> win!");
});

test("a capture in the middle of the computer's turn is told", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("0,0,2,2/0,0,0,0 2 - throw moves gae gae@0 do do@2", "Computer");
  await tab.sees("Blue captured 2 Red pieces. Throw the sticks.");
});

test("the bar weighs a throw that is due", async (t) => {
  const { tab } = await openBoard(t);
  await tab.openPanel("Analysis");
  await tab.page.getByLabel("Live analysis").check();
  await tab.paste("28,h,h,h/0,0,0,0 1 - throw");
  await tab.page.getByRole("img", { name: "Red 100%, Blue 0%" }).waitFor();
  // Only do, 96 times in 625, fails to go the two steps, and then Blue cannot fail.
  await tab.paste("27,h,h,h/19,h,h,h 1 - throw");
  await tab.page.getByRole("img", { name: "Red 85%, Blue 15%" }).waitFor();
});

test("a shortcut may be passed up, and back-do may retrace, under the house rules", async (t) => {
  const { tab } = await openBoard(t);
  await tab.turnTo("Yut Nori");
  await tab.newGame("Friends", { "A shortcut": "optional" });
  await tab.press("How to play");
  await tab.sees("may take the shortcut or keep straight on");
  await tab.sees("A piece is home once it reaches or passes");
  await tab.press("Close");
  await tab.playFrom("0,0,0,5/0,0,0,0 1 geol move");
  await tab.tapOn(station(tab, "5"));
  assert.deepEqual(await tab.attributes(".station[data-role=target]", "data-place"), ["8", "22"]);
  await tab.tapOn(station(tab, "8"));
  assert.deepEqual(await tab.moves(), ["geol@5-8"]);

  await tab.playFrom("0,0,22b,22b/0,0,0,0 1 backdo move");
  await tab.press("station 22, 2 Red pieces, back-do goes to station 26, can move");
  await tab.press("Move");
  await tab.sees("moved back-do from 22 to station 26.");

  await tab.playFrom("0,0,0,0/0,0,0,0 1 yut,backdo move");
  await tab.sees("Back-do needs a piece on the board.");
  const opacity = (/** @type {Element} */ chip) => Number(getComputedStyle(chip).opacity);
  assert((await tab.page.locator("[data-result=backdo]").evaluate(opacity)) < 1);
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
