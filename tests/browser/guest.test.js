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
  await tab.sees("<b>Guest</b>", ".yote-view");
  await tab.tap("a2");
  await tab.sees("chose 'f5', which is not legal here");
  await tab.press("Try again");
  await tab.awaitTurn();
  assert.deepEqual(await tab.moves(), ["a1", "f5", "a2", "e5"]);
});

test("the template bot and a bot file play as they do in the runner", async (t) => {
  for (const [file, name, limit] of [
    ["template.py", "template", "movetime 10"],
    ["examples/outside.toml", "greedy", "movetime 100"],
  ]) {
    const { tab } = await openBoard(t, { args: ["--engine", `${ROOT}/bots/${file}`] });
    await tab.playFrom("yut Players=3 BackDo=true moves gae gae@0 do", "Computer", {
      Red: "human",
      Blue: "guest",
    });
    await tab.sees("Your turn");
    await tab.sees(name, ".yut-seats");
    await tab.openPanel("Protocol");
    await tab.page.getByLabel("Engine", { exact: true }).selectOption("guest");
    await tab.sees("position fen 0,0,0,2/0,0,0,0/0,0,0,0 2 do move");
    await tab.sees(`go ${limit} searchmoves do@0`);
  }
});

test("an engine that keeps crashing is given up, and the game is kept", async (t) => {
  const { tab } = await openBoard(t, { args: guest("") });
  await tab.tap("a1");
  await tab.sees("The guest engine keeps failing: it exited.");
  assert.deepEqual(await tab.moves(), ["a1"]);
});
