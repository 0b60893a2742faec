// No tap or key loses a game, or plays a move that was not meant.

import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { playing } from "./support/samples.js";

closeBrowserAtEnd();

test("a move in the past starts a side line, and one after Undo takes the game's place", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yote", "a1 f5 a5 f1") });
  await tab.press("First move");
  await tab.sees("Looking back: 0 of 4");
  await tab.tap("a1");
  await tab.sees("Looking back: 2 of 4");
  await tab.tap("c3");
  await tab.sees("Side line: Your turn");
  await tab.reload();
  await tab.press("Back to the game");
  assert.deepEqual(await tab.moves(), ["a1", "f5", "a5", "f1"]);

  await tab.press("Undo");
  await tab.sees("Taken back: 2 of 4");
  await tab.tap("b1");
  await tab.sees(/^Your turn$/);
  await tab.press("Side line at 3, a5: 4 moves");
  await tab.press("Make this line the game");
  await tab.sees(/^Your turn$/);
  assert.deepEqual(await tab.moves(), ["a1", "f5", "a5", "f1"]);
  assert.equal(await tab.page.getByRole("button", { name: /^Side line/ }).count(), 2);
});

test("a throw cannot be had again, in the past or on a side line", async (t) => {
  const moves = "mo do mo@0 do@5 mo mo gae gae@0 mo@0 mo@2";
  const { tab } = await openBoard(t, { storage: playing("yut", moves, { players: ["human", "human"] }) });
  const space = async (/** @type {number} */ times) => {
    while (times-- > 0 && (await tab.awaitTurn())) await tab.keys("Space");
    await tab.settled();
  };
  await tab.press("First move");
  await space(2);
  await tab.sees("Looking back: 2 of 10");
  assert.equal((await tab.moves()).join(" "), moves);
  await tab.keys("1");
  await space(5);
  assert.deepEqual((await tab.moves()).toSpliced(3, 1), ["mo", "do", "do@0", "mo", "mo", "gae"]);
  await tab.press("Back to the game");
  assert.equal((await tab.moves()).join(" "), moves);
});

test("a replaced game stays in the list, whichever game is on show, until it is deleted", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yote", "a1 f5") });
  await tab.playFrom("gae gae@0");
  await tab.reload();
  await tab.playFrom("c3 c4 a1");
  await tab.sees("Black's turn");
  await tab.newGame("Friends");
  await tab.sees("The last game is kept in Your games.");
  await tab.reload();
  await tab.turnTo("Yut Nori");
  assert.deepEqual(await tab.moves(), ["gae", "gae@0"]);

  await tab.press("Your games");
  const games = tab.page.locator(".game");
  await tab.doubleTap(tab.button("Delete").first());
  await tab.press("Keep");
  assert.equal(await games.count(), 3);
  await tab.tapOn(games.last());
  await tab.dialogClosed();
  assert.deepEqual(await tab.moves(), ["a1", "f5"]);
  await tab.press("Your games");
  await tab.press("Delete");
  await tab.press("Delete");
  await tab.reload();
  await tab.press("Your games");
  assert.equal(await games.count(), 2);
});

test("a double tap on Start, a removal or Throw does one thing", async (t) => {
  const { tab } = await openBoard(t, { context: { viewport: { width: 360, height: 640 } } });
  await tab.press("New game");
  await tab.press("Friends");
  await tab.doubleTap(tab.button("Start"));
  assert.deepEqual(await tab.moves(), []);
  await tab.tap("c3 c4 a1 f1 c3 c5");
  await tab.doubleTap(tab.page.locator("[data-square=f1]"));
  assert.deepEqual(await tab.moves(), ["c3", "c4", "a1", "f1", "c3c5xf1"]);
  await tab.turnTo("Yut Nori");
  await tab.doubleTap(tab.button("Throw"));
  assert.equal((await tab.moves()).length, 1);
});

test("a held key does one thing", async (t) => {
  const { tab } = await openBoard(t);
  const hold = async (/** @type {string} */ key) => {
    for (let repeats = 0; repeats < 4; repeats++) {
      await tab.page.keyboard.down(key);
      await tab.dialogClosed();
    }
    await tab.page.keyboard.up(key);
  };
  await tab.press("New game");
  await hold("Enter");
  assert.deepEqual(await tab.moves(), []);
  await tab.turnTo("Yut Nori");
  await hold("Enter");
  assert.equal((await tab.moves()).length, 1);
});

test("the keyboard is on the board at the start, and again after a dialog", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yote", "a1 f5", { players: ["human", "human"] }) });
  const keys = tab.keys.bind(tab);
  const ring = () =>
    tab.page.locator(".square:focus").evaluate((cell) => getComputedStyle(cell).outlineStyle);
  assert.equal(await ring(), "none");
  await keys("Enter");
  assert.equal(await ring(), "solid");
  await tab.press("How to play");
  await keys("Escape ArrowLeft ArrowLeft Space");
  assert.deepEqual(await tab.moves(), ["a1", "f5", "c3", "a3"]);

  await tab.playFrom("0,0,3,7/0,0,0,0 1 gae,geol move");
  await keys("Tab Tab Enter Enter");
  await tab.press("Settings");
  await keys("Escape ArrowLeft Enter Enter");
  assert.deepEqual(await tab.moves(), ["gae@3", "geol@7"]);
});

test("a bad quiet limit is named, and help follows the house rules", async (t) => {
  const { tab } = await openBoard(t);
  await tab.press("New game");
  const summary = tab.page.getByText("House rules");
  await tab.tapOn(summary);
  await tab.page.getByLabel("A jump must be taken").check();
  await tab.page.getByLabel("Quiet moves").fill("5");
  await tab.tapOn(summary);
  await tab.press("Start");
  await tab.sees("must be a whole number from 10 to 1000");
  await tab.page.getByLabel("Quiet moves").fill("40");
  await tab.press("Start");
  await tab.sees("Yote · a jump must be taken · drawn after 40 quiet moves");
  await tab.press("How to play");
  await tab.sees("and must when you can");
  await tab.sees("after 40 moves in a row");
});
