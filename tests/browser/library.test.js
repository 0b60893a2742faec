// Your games, and what the page says when the browser will not store one.

import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { asStorage, playing, savedGame } from "./support/samples.js";

closeBrowserAtEnd();

/** Forty games, of which the computer won every fourth. */
const GAMES = asStorage(
  Object.fromEntries(
    Array.from({ length: 40 }, (_, seed) => [
      `yote-board.saved.${seed}`,
      savedGame("yote", "c3 c4", {
        seed: seed + 2,
        players: ["human", 4],
        result: seed % 4 ? "p1win" : "p2win",
      }),
    ]),
  ),
);

test("games are counted, searched and deleted in bulk", async (t) => {
  const { tab } = await openBoard(t, { storage: { ...GAMES, ...playing("yote", "a1 f5") } });
  await tab.press("Your games");
  await tab.sees(/^41 games$/);
  await tab.page.getByLabel("Find games").fill("easy won");
  await tab.sees("10 of 41 games");
  await tab.press("Select");
  await tab.press("Select all");
  await tab.page.getByRole("dialog").getByRole("checkbox").first().uncheck();
  await tab.doubleTap(tab.button("Delete 9 games"));
  await tab.sees("Delete 9 games?");
  await tab.press("Delete");
  await tab.sees("1 of 32 games");

  await tab.page.getByLabel("Find games").fill("");
  await tab.press("Select");
  await tab.press("Select all");
  await tab.press("Delete 31 games");
  await tab.press("Delete");
  await tab.reload();
  assert.deepEqual(await tab.moves(), ["a1", "f5"]);
  await tab.press("Your games");
  await tab.sees(/^1 game$/);
});

test("with the storage full every unsaved game is told of, and making room saves it", async (t) => {
  const { tab } = await openBoard(t, { storage: GAMES });
  await tab.newGame("Friends");
  await tab.fillStorage();
  await tab.tap("a1 f5 a2 f4 a3");
  await tab.sees("1 game is not saved");
  await tab.press("Dismiss");
  await tab.sees("This game is not saved.");
  await tab.newGame("Friends");
  await tab.sees("The last game is not saved.");
  await tab.tap("b1");
  await tab.sees("2 games are not saved");

  await tab.press("Make room");
  await tab.page.getByLabel("Find games").fill("easy won");
  for (const name of ["Select", "Select all", "Delete 10 games", "Delete", "Close"]) await tab.press(name);
  assert.equal(await tab.page.getByText("not saved").count(), 0);
  await tab.reload();
  assert.deepEqual(await tab.moves(), ["b1"]);
  await tab.press("Your games");
  await tab.sees(/^32 games$/);
});

test("an iPhone is told how to take its games to the home screen, in Safari and in the empty app", async (t) => {
  const { tab } = await openBoard(t);
  const pretend = async (/** @type {boolean} */ standalone) => {
    await tab.page.addInitScript((standalone) => Object.assign(navigator, { standalone }), standalone);
    await tab.reload();
  };
  await pretend(false);
  await tab.press("Your games");
  await tab.sees("the app starts empty. Export here first");
  await pretend(true);
  await tab.sees("Games played in Safari are not in this app.");
  await tab.press("Import");
  await tab.button("Import…").waitFor();
  await tab.sees("go if it is removed from the home screen");
});
