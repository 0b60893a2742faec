// Taps and keys that the random walk does not make: quick ones, those on a hand, and those in New game.

import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { playing } from "./support/samples.js";
import { timedInput } from "./support/screen.js";

closeBrowserAtEnd();

const FRIENDS = { players: ["human", "human"] };

test("a quick second tap or press is dropped only if the first did something", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yote", "a1 f5", { cursor: 1 }) });
  const input = await timedInput(tab.page);
  await tab.sees("Black moves next: step back or on to play.");
  await input.tap("[data-square=c3]");
  await input.key("End", 0.1);
  await tab.awaitTurn();
  await input.tap("[data-square=c3]", 0.1);
  await tab.sees("4 / 4");

  await tab.turnTo("Yut Nori");
  for (const key of ["Enter", " "]) {
    await tab.newGame("Friends");
    await input.key(key, 600);
    await input.look();
    await input.key(key, 0.2);
    assert.equal((await input.look()).moves.length, 1);
    await input.key(key, 0.3);
    assert.equal((await input.look()).moves.length, 2);
    await tab.reload();
  }
});

test("the keyboard is back on the board after a removal from the hand", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yote RemoveFromHand=true", "c3 c4", FRIENDS) });
  await tab.keys("Enter ArrowUp ArrowUp Enter Shift+Tab Enter ArrowLeft Enter");
  assert.deepEqual(await tab.moves(), ["c3", "c4", "c3c5xh", "b5"]);
});

test("New game keeps the level, goes from name to name, and ties Retrace to back-do", async (t) => {
  const { tab } = await openBoard(t, { storage: playing("yut BackDo=true Retrace=true", "", { cursor: 0 }) });
  const dialog = tab.page.getByRole("dialog");
  await tab.tapOn(tab.page.getByRole("switch", { name: "Back-do" }));
  await tab.sees(/^Yut Nori$/, "#side");
  await tab.press("New game");
  await tab.tapOn(dialog.getByText("House rules"));
  await dialog.getByLabel("Back-do goes back").check();
  assert(await dialog.getByLabel("the marked stick").isChecked());
  await dialog.getByLabel("the marked stick").uncheck();
  assert(!(await dialog.getByLabel("Back-do goes back").isChecked()));

  const level = dialog.getByRole("combobox", { name: "Blue" });
  await level.selectOption("9");
  for (const mode of ["Computer", "Friends", "Computer"]) await tab.press(mode);
  assert.equal(await level.inputValue(), "9");

  await tab.press("Friends");
  await dialog.getByLabel("Names at Red").fill("Mina");
  await tab.keys("Enter J o Enter Enter");
  await tab.dialogClosed();
  await tab.sees("Mina's turn");
  await tab.sees("Jo", ".yut-seats");
});
