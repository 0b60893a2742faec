import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { closeBrowserAtEnd, eventually, openBoard } from "./support/browser.js";
import { asStorage, playing, sample, savedGame } from "./support/samples.js";
import { startServer } from "./support/server.js";

closeBrowserAtEnd();

const [SLOTS, LIBRARY] = [sample("board-1"), sample("board-2")];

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

test("a page that was frozen does not take its engine for dead", async (t) => {
  const { tab } = await openBoard(t);
  await tab.page.clock.install();
  // The freeze begins after the request has gone, and before its answer can be read.
  await tab.page.routeWebSocket(/connect/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage(async (message) => {
      if (String(message).includes("moves c3")) await tab.page.clock.fastForward(60_000);
      server.send(message);
    });
  });
  await tab.reload();
  await tab.newGame("Friends");
  await tab.tap("c3");
  assert.deepEqual([await tab.moves(), await tab.page.locator(".toast").count()], [["c3"], 0]);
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

test("two tabs that play on in one game each keep theirs", async (t) => {
  const { tab: first, newTab } = await openBoard(t);
  await first.newGame("Friends");
  await first.tap("a1");
  const second = await newTab();
  await second.tap("f5");
  await first.tap("e5");
  await Promise.all([first.reload(), second.reload()]);
  assert.deepEqual(
    [await first.moves(), await second.moves()],
    [
      ["a1", "e5"],
      ["a1", "f5"],
    ],
  );
});

test("two tabs keep each other's settings", async (t) => {
  const { tab: first, newTab } = await openBoard(t);
  const second = await newTab();
  await Promise.all([first.press("Settings"), second.press("Settings")]);
  await first.page.getByLabel("Theme").selectOption("Dark");
  await second.page.locator("html[data-theme=dark]").waitFor();
  await second.page.getByLabel("Longest think").selectOption("3 s");
  const stored = await second.page.evaluate(() => JSON.parse(localStorage["yote-board.settings"]));
  assert.deepEqual([stored.theme, stored.moveTime], ["dark", 3000]);
});

test("the saves of the first format open whole, every tab's among them", async (t) => {
  const other = { ...SLOTS["yote-board.game.1.yote"], seed: 9, moves: "f5 a1 e5 a2", cursor: 2 };
  const { tab } = await openBoard(t, { storage: asStorage({ ...SLOTS, "yote-board.game.2.yote": other }) });
  await tab.sees("You must capture.");
  assert.deepEqual(await tab.attributes("html", "data-theme"), ["dark"]);
  await tab.reload();
  assert.deepEqual(await tab.moves(), ["c3", "a5", "a1", "c4"]);
  await tab.turnTo("Yut Nori");
  assert.deepEqual(await tab.moves(), ["yut", "gae"]);
  await tab.sees("Level 8 computer");
  await tab.press("Statistics");
  await tab.sees("75%");
  await tab.sees("2:34");
  await tab.press("Close");
  await tab.press("Your games");
  assert.equal(await tab.page.locator(".game").count(), 3);
  await tab.tapOn(tab.page.locator(".game").last());
  await tab.dialogClosed();
  assert.deepEqual(await tab.moves(), ["f5", "a1", "e5", "a2"]);
});

test("the saves of the second format open with their side lines and teams", async (t) => {
  const { tab } = await openBoard(t, { storage: asStorage(LIBRARY) });
  await tab.sees("Side line: Black's turn");
  await tab.press("Back to the game");
  assert.deepEqual(await tab.moves(), ["c3", "a5", "a1", "c4"]);
  await tab.turnTo("Yut Nori");
  await tab.sees("Joon's turn");
});

test("an export brings games and statistics to another browser, once", async (t) => {
  const { tab: from } = await openBoard(t, { storage: asStorage(SLOTS) });
  await from.press("Your games");
  const [download] = await Promise.all([from.page.waitForEvent("download"), from.press("Export")]);
  const exported = readFileSync(await download.path(), "utf8");

  const { tab } = await openBoard(t);
  await tab.tap("a1");
  await tab.press("Your games");
  for (const [text, outcome] of [
    [exported.slice(0, 90), "it is cut short"],
    ["[1]", "it was not made by Export"],
    [`\uFEFF${exported}`, "2 games added."],
    [exported, "0 games added, 2 here already."],
  ]) {
    await tab.page
      .locator("[type=file]")
      .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
    await tab.sees(outcome);
  }
  assert.equal(await tab.page.locator(".game").count(), 3);
  await tab.press("Close");
  await tab.press("Statistics");
  await tab.sees("2:34");
});

test("the saves of the third format open", async (t) => {
  const { tab } = await openBoard(t, { storage: asStorage(sample("board-3")) });
  await tab.sees("Mina wins");
  await tab.press("Statistics");
  await tab.sees("1:01");
});

const [OLD, KEY, NEW] = ["yote-board.game.1.yote", "yote-board.match.first", "yote-board.saved.a"];
for (const [what, key, text, cause] of [
  ["of the first format, cut short", OLD, JSON.stringify(SLOTS[OLD]).slice(0, 40), "it is damaged"],
  ["cut short", KEY, JSON.stringify(LIBRARY[KEY]).slice(0, 40), "it is damaged"],
  ["from a newer version", KEY, JSON.stringify({ ...LIBRARY[KEY], version: 2 }), "newer version"],
  ["with an illegal move", NEW, JSON.stringify(savedGame("yote", "c3", { lines: ["c3", "c3 c3"] })), "c3"],
  [
    "of the third format, from a newer version",
    NEW,
    JSON.stringify(savedGame("yote", "c3", { version: 3 })),
    "newer version",
  ],
]) {
  test(`a save ${what} is set aside, not erased`, async (t) => {
    const others = { [KEY]: asStorage(LIBRARY), [NEW]: playing("yote", "c3") }[key];
    const { tab } = await openBoard(t, { storage: { ...others, [key]: text } });
    await tab.sees(new RegExp(`${cause}.*set aside`));
    await tab.sees("Your turn");
    const stored = await tab.page.evaluate(() => Object.entries(localStorage));
    assert.deepEqual(
      stored.filter(([key]) => key.includes(".aside.")).map(([, value]) => value),
      [text],
    );
  });
}
