import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { ROOT } from "./support/server.js";

closeBrowserAtEnd();

/** @param {string} moves */
const guest = (moves) => [
  "--engine",
  `'${process.execPath}' '${ROOT}/tests/browser/support/guest.js' ${moves}`,
];

test("another engine is seated under its own name, and its illegal move is refused", async (t) => {
  const { tab } = await openBoard(t, { args: guest("f5 f5 e5") });
  await tab.tap("a1");
  await tab.sees("Black placed on f5.");
  await tab.sees("<b>Guest</b>", ".yote-table");
  await tab.tap("a2");
  await tab.sees("chose 'f5', which is not legal here");
  await tab.press("Try again");
  await tab.awaitTurn();
  assert.deepEqual(await tab.moves(), ["a1", "f5", "a2", "e5"]);
});

test("an engine that keeps crashing is given up, and the game is kept", async (t) => {
  const { tab } = await openBoard(t, { args: guest("") });
  await tab.tap("a1");
  await tab.sees("The guest engine keeps failing: it exited.");
  assert.deepEqual(await tab.moves(), ["a1"]);
});
