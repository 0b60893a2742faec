import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { closeBrowserAtEnd, eventually, openBoard } from "./support/browser.js";
import { ROOT, startServer } from "./support/server.js";

closeBrowserAtEnd();

const SAMPLE = JSON.parse(readFileSync(`${ROOT}/tests/formats/board-1/storage.json`, "utf8"));
const STORAGE = Object.fromEntries(
  Object.entries(SAMPLE).map(([key, value]) => [key, JSON.stringify(value)]),
);

test("a game survives a reload and a restart of the server", async (t) => {
  const { tab, server } = await openBoard(t);
  await tab.newGame("Friends");
  await tab.tap("c3 d4 a1");
  await tab.page.reload();
  await tab.settled();
  assert.deepEqual(await tab.moves(), ["c3", "d4", "a1"]);

  await server.stop();
  await tab.page.locator("[data-square=f5]").click();
  await tab.sees("yote-board is not answering");
  t.after((await startServer([], server.port)).stop);
  await tab.sees("Black placed on f5.");
  await tab.page.reload();
  await tab.settled();
  assert.deepEqual(await tab.moves(), ["c3", "d4", "a1", "f5"]);
});

test("killed engines are restarted with the game intact", async (t) => {
  const { tab, server } = await openBoard(t);
  await tab.tap("a1");
  await tab.awaitTurn();
  const before = await tab.moves();
  assert.equal(server.engines().length, 2);
  for (const pid of server.engines()) process.kill(pid, "SIGKILL");

  const [square] = await tab.squares("[data-open]");
  await tab.tap(square);
  await tab.sees("An engine stopped and was started again.");
  await tab.awaitTurn();
  const after = await tab.moves();
  assert.deepEqual([after.length, ...after.slice(0, 3)], [4, ...before, square]);
});

test("tabs keep their own games, and closing one frees its engines", async (t) => {
  const { tab: first, newTab, server } = await openBoard(t);
  await first.newGame("Friends");
  await first.tap("a1");
  const second = await newTab();
  await second.newGame("Friends");
  await second.tap("f5 e5");
  await first.page.reload();
  await first.settled();
  assert.deepEqual(await first.moves(), ["a1"]);

  await eventually("a referee for each tab", () => server.engines().length === 2);
  await first.page.close();
  await second.page.close();
  await eventually("no engine is left", () => server.engines().length === 0);
  assert.deepEqual(await (await newTab()).moves(), ["a1"]);
});

test("the saves of version 1 open", async (t) => {
  const { tab } = await openBoard(t, { storage: STORAGE });
  await tab.sees("You must capture.");
  assert.deepEqual(await tab.attributes("html", "data-theme"), ["dark"]);
  await tab.turnTo("Yut Nori");
  assert.deepEqual(await tab.moves(), ["yut", "gae"]);
  await tab.press("Statistics");
  await tab.sees("75%");
  await tab.sees("2:34");
});

const KEY = "yote-board.game.1.yote";
for (const [what, text, cause] of [
  ["cut short", STORAGE[KEY].slice(0, 40), "it is damaged"],
  ["from a newer version", JSON.stringify({ ...SAMPLE[KEY], version: 2 }), "newer version"],
  ["with an illegal move", JSON.stringify({ ...SAMPLE[KEY], moves: "c3 c3" }), "c3"],
]) {
  test(`a save ${what} is set aside, not erased`, async (t) => {
    const { tab } = await openBoard(t, { storage: { ...STORAGE, [KEY]: text } });
    await tab.sees(new RegExp(`${cause}.*set aside`));
    await tab.sees("Your turn");
    const stored = await tab.page.evaluate(() => Object.entries(localStorage));
    assert.deepEqual(
      stored.filter(([key]) => key.includes(".aside.")).map(([, value]) => value),
      [text],
    );
  });
}
