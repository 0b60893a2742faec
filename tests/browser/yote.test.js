import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";

closeBrowserAtEnd();

/** Six times, Black places a spare piece and then one that White jumps, removing the spare. */
function wholeGame() {
  const spares = ["f1", "e1", "d1", "c1", "b1", "a1"];
  const rounds = ["f5", "f4", "f3", "e5", "e4", "e3"].map((waiting, round) => {
    const [from, to] = round % 2 === 0 ? ["a3", "a5"] : ["a5", "a3"];
    return `${spares[round]} ${waiting} a4 ${from} ${to} ${spares[round]}`;
  });
  return `a3 ${rounds.join(" ")}`;
}

test("two people play a whole game by clicks, and review it", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame("Friends");
  await tab.tap(wholeGame());
  await tab.sees("White wins");
  await tab.sees("Black has no pieces left.");
  assert.equal((await tab.moves()).at(-1), "a5a3xa1");

  const review = async () => {
    await tab.press("Review");
    await tab.page.getByRole("columnheader", { name: "Accuracy" }).waitFor();
    await tab.sees("Turning points");
    return tab.page.getByRole("tabpanel").innerText();
  };
  const first = await review();
  await tab.openDialog("Settings");
  await tab.page.getByLabel("Engine memory").selectOption("64 MiB");
  await tab.reload();
  assert.equal(await review(), first);

  await tab.tapOn(tab.page.locator(".mistake").first());
  await tab.sees(/Better: (place on|step from|jump from) [a-f][1-5]/);
  assert.deepEqual((await tab.attributes(".mark", "class")).sort(), ["mark bad", "mark best"]);
});

test("a mistake is tried again without harm to the game", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("yote position fen 6/6/2wb2/6/5b w 0 0 moves c3c2 d3e3");
  await tab.openPanel("Review");
  await tab.press("Review this game");
  await tab.press("Try move 1 again");
  await tab.sees("Find better for White");
  assert.equal(await tab.page.locator(".mark").count(), 0);
  await tab.tap("c3 b3");
  await tab.sees("Still a blunder");
  await tab.press("Try again");
  await tab.tap("c3 e3 f1");
  await tab.sees("The best move!");
  await tab.press("Show the best");
  await tab.sees("Better: jump from c3 to e3 and remove f1.");
  assert.deepEqual(await tab.moves(), ["c3c2", "d3e3"]);
});

test("the removal is a step of its own, which can be cancelled", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("c3 c4 a1 f1 a2 f5");
  await tab.tap("c3");
  assert.deepEqual(await tab.squares("[data-role=target]"), ["b3", "c2", "d3"]);
  await tab.tap("c5");
  await tab.sees("Now remove one more black piece.");
  assert.deepEqual(await tab.squares("[data-role=removable]"), ["f1", "f5"]);

  await tab.press("Cancel");
  await tab.tap("c5");
  await tab.press("Undo");
  await tab.sees("6 / 6");
  assert.deepEqual(await tab.squares("[data-owner='1']"), ["c4", "f1", "f5"]);
  await tab.tap("c5 a1 f5");
  assert.equal((await tab.moves()).at(-1), "c3c5xf5");
  assert.deepEqual(await tab.squares("[data-ghost]"), ["c4", "f5"]);
  assert.deepEqual(await tab.squares("[data-trail]"), ["c3", "c5"]);
});

test("the removal is skipped when there is none, and may come from the hand by the house rule", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("c3 c4");
  await tab.tap("c3 c5");
  assert.equal((await tab.moves()).at(-1), "c3c5");

  await tab.playFrom("yote RemoveFromHand=true c3 c4");
  await tab.tap("c3 c5");
  await tab.press("Black, 11 in hand, remove one");
  assert.equal((await tab.moves()).at(-1), "c3c5xh");
});

test("a forced pass and an approaching draw are announced", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("yote QuietLimit=10 6/6/b5/b5/wbb3 w 0 0 7");
  await tab.sees("Draw in 3 moves");
  await tab.press("Pass");
  await tab.sees("White had no move and passed.");

  await tab.playFrom("yote a1 f5 a1a2 f5f4 a2a1 f4f5");
  await tab.sees("This position has stood twice.");
  await tab.tap("a1 a2 f5 f4 a2 a1 f4 f5");
  await tab.sees("The same position stood for the third time.");
});

test("a blocked ending names the side and the count", async (t) => {
  const { tab } = await openBoard(t);
  await tab.paste("yote Blocked=count 6/6/b5/b5/wbb3 w 0 0");
  await tab.sees("White has no move. White has 1 piece, and Black 4.");
});

test("the keyboard alone places, jumps and removes", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame("Friends");
  const turns = ["Enter", "ArrowUp Space", "ArrowLeft Enter", "ArrowUp Enter"];
  const jump = "ArrowRight ArrowDown ArrowDown Enter ArrowUp ArrowUp Enter Escape Enter ArrowLeft Enter";
  await tab.keys([...turns, jump].join(" "));
  assert.deepEqual(await tab.moves(), ["c3", "c4", "b4", "b5", "c3c5xb5"]);
  await tab.page.getByRole("button", { name: "c5, White piece" }).waitFor();
});

test("against the computer as Black: hint, undo, redo and analysis", async (t) => {
  const { tab } = await openBoard(t);
  await tab.newGame("Computer", { White: "2", Black: "human" });
  await tab.awaitTurn();
  await tab.press("Hint");
  await tab.sees(/Hint: (place on|step from|jump from) [a-f][1-5]/);
  await tab.tap((await tab.squares("[data-open]"))[0]);
  await tab.awaitTurn();
  await tab.press("Undo");
  await tab.sees("1 / 3");
  await tab.press("Redo");
  await tab.sees("3 / 3");

  await tab.openPanel("Analysis");
  await tab.page.getByLabel("Live analysis").check();
  await tab.page.getByRole("img", { name: /White \d+%, draw \d+%, Black \d+%/ }).waitFor();
  await tab.page.locator(".yote-board .mark").nth(2).waitFor({ state: "attached" });
  await tab.openPanel("Protocol");
  await tab.page.getByLabel("Engine", { exact: true }).selectOption("analyst");
  await tab.sees("multipv 3", ".protocol-log");
});

test("engines play each other to the end of a game of placing first", async (t) => {
  const { tab } = await openBoard(t);
  await tab.playFrom("yote-phased QuietLimit=10 startpos", "Engines", { White: "3", Black: "1" });
  assert.equal(await tab.awaitTurn(), false);
  await tab.sees(/wins|Draw/, "#headline");
  assert((await tab.moves()).slice(0, 24).every((move) => move.length === 2));
});
