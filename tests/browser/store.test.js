// Migration, import, statistics and a full storage. These need no browser.

import assert from "node:assert/strict";
import test from "node:test";
import { asStorage, sample, savedGame } from "./support/samples.js";
import {
  allGames,
  describeUnsaved,
  drawsOf,
  exportAll,
  importAll,
  matchedElo,
  ratingOf,
  removeGame,
  saveGame,
  talliesOf,
  visit,
} from "./support/storage.js";

const { kindOf } = await import("../../src/board/assets/game/kinds.js");

const NO_RECORDS = {
  fastestWin: null,
  fewestMoves: null,
  bestScore: null,
  streak: 1,
  bestStreak: 1,
  lastDay: 9,
};

/** What 0.1.1 stored. @param {Record<number, string>} games What it counted of each, by seed. @param {number} played @param {number} wins */
function released(games, played, wins) {
  const model = sample("board-2")["yote-board.match.first"];
  const entries = Object.entries(games).map(([seed, counted]) => [
    `yote-board.match.g${seed}`,
    { ...model, seed: Number(seed), counted },
  ]);
  return {
    ...Object.fromEntries(entries),
    "yote-board.statistics": { version: 1, games: { yote: { ...NO_RECORDS, played, wins } } },
  };
}

/** @param {number} seed @param {boolean} won @returns {any} */
const finished = (seed, won, day = 20) =>
  savedGame("yote", "c3 c4", { seed, outcome: { id: `${seed}-a`, game: "yote", won, day } });

function score() {
  const [{ played, wins }] = talliesOf(["yote"]);
  return [played, wins];
}

const THREE_LOST = released({ 1: "played", 2: "played", 3: "played" }, 3, 0);
const TWO_WON = released({ 4: "won", 5: "won" }, 2, 2);

test("every released figure survives the migration, and a second visit", () => {
  const stored = sample("board-1");
  const local = visit(asStorage(stored));
  const expected = { ...stored["yote-board.statistics"].games.yote, streak: 0 };
  assert.deepEqual(talliesOf(["yote"]), [expected]);
  assert.deepEqual(
    Object.keys(local).filter(
      (key) => /\.(game|slot)\.\d(\.\w+)?$|statistics/.test(key) && !key.includes("saved"),
    ),
    [],
  );
  visit(local);
  assert.deepEqual([talliesOf(["yote"]), allGames().length], [[expected], 2]);

  visit(asStorage(released({ 1: "won", 2: "played", 3: "no", 4: "never" }, 7, 4)));
  assert.deepEqual([score(), allGames().length], [[7, 4], 4]);
});

test("the third format opens, and its streak goes on from the old totals", () => {
  visit(asStorage(sample("board-3")));
  const records = { fastestWin: 61_000, fewestMoves: 6, bestScore: 4, bestStreak: 3, lastDay: 20_809 };
  assert.deepEqual({ ...talliesOf(["yut"])[0], streak: 0 }, { played: 4, wins: 2, streak: 0, ...records });
});

test("another browser's games add up, once, from a file of either version", () => {
  visit(asStorage(THREE_LOST));
  const files = [JSON.stringify(THREE_LOST), exportAll()];
  for (const order of [files, files.toReversed()]) {
    visit(asStorage(TWO_WON));
    for (const file of [...order, exportAll()]) {
      importAll(file);
      assert.deepEqual([score(), allGames().length], [[5, 2], 5]);
    }
  }
});

test("totals whose games are gone add up too", () => {
  visit(asStorage(released({}, 2, 2)));
  for (let times = 0; times < 2; times++) importAll(JSON.stringify(released({}, 3, 0)));
  assert.deepEqual(score(), [5, 2]);
});

test("an old export of the same browser adds nothing, though it holds a game deleted since", () => {
  visit(asStorage(released({ 2: "played", 3: "won" }, 11, 5)));
  assert.equal(importAll(JSON.stringify(released({ 1: "won", 2: "played" }, 10, 4))).added, 1);
  assert.deepEqual(score(), [11, 5]);
});

test("a deleted game still counts, here and after an export, and once if it comes back", () => {
  visit(asStorage({ ...TWO_WON, "yote-board.saved.a": finished(6, false) }));
  const before = exportAll();
  ["g4", "a"].forEach(removeGame);
  const after = exportAll();
  assert.deepEqual([score(), allGames().length], [[3, 2], 1]);
  visit({});
  importAll(after);
  assert.deepEqual(score(), [3, 2]);
  importAll(before);
  assert.deepEqual([score(), allGames().length], [[3, 2], 3]);
});

test("copies of a game with different side lines are both kept, and count once", () => {
  const copy = (/** @type {string} */ side) => ({
    "yote-board.saved.a": { ...finished(1, true), lines: ["c3 c4", side] },
  });
  visit(asStorage(copy("a1")));
  importAll(JSON.stringify(copy("f5")));
  assert.deepEqual([score(), allGames().length], [[1, 1], 2]);
});

test("days of play in two browsers make one streak", () => {
  const on = (/** @type {number[]} */ days) =>
    Object.fromEntries(days.map((day) => [`yote-board.saved.${day}`, finished(day, false, day)]));
  visit(asStorage(on([20, 22, 30])));
  importAll(JSON.stringify(on([21, 23])));
  assert.equal(talliesOf(["yote"])[0].bestStreak, 4);
});

test("a full storage loses nothing in the migration, however little room it has", () => {
  for (let room = 0; room < 400; room += 20) {
    const local = visit(asStorage(released({ 1: "won", 2: "played", 3: "no" }, 7, 4)), room);
    assert.deepEqual([score(), allGames().length, describeUnsaved()], [[7, 4], 3, ""], `room for ${room}`);
    removeGame("g3");
    visit(local);
    assert.deepEqual([score(), allGames().length], [[7, 4], 2], `room for ${room}`);
  }
});

test("games wait while the storage is full, and making room saves them", () => {
  const long = savedGame("yote", "c3 ".repeat(300).trim());
  const local = visit(asStorage({ "yote-board.saved.long": long }), 0);
  saveGame("a", finished(2, true));
  assert.deepEqual(importAll(JSON.stringify({ "yote-board.saved.b": finished(3, false) })), {
    added: 0,
    known: 0,
    unsaved: 1,
    damaged: 0,
  });
  assert.equal(describeUnsaved(), "2 games are not saved.");
  assert.match(exportAll(), /saved\.a/);
  removeGame("long");
  assert.equal(describeUnsaved(), "");
  visit(local);
  assert.deepEqual(score(), [2, 1]);
});

test("a damaged save stays stored when there is no room to set it aside", () => {
  const local = visit({ "yote-board.saved.a": "{" }, 0);
  assert.deepEqual([allGames(), { ...local }], [[], { "yote-board.saved.a": "{" }]);
});

test("two continuations of a game that is here are both imported", () => {
  visit(asStorage({ "yote-board.saved.a": savedGame("yote", "c3") }));
  const copies = {
    "yote-board.saved.a": savedGame("yote", "c3 a1"),
    "yote-board.saved.b": savedGame("yote", "c3 f5"),
  };
  importAll(JSON.stringify(copies));
  assert.deepEqual(
    allGames()
      .map(({ game }) => game.lines[0])
      .sort(),
    ["c3 a1", "c3 f5"],
  );
});

test("the fourth format opens, and its concessions and rating go through an export and a deletion", () => {
  const figures = () => [score(), drawsOf("yote"), ratingOf("yote")];
  visit(asStorage(sample("board-4")));
  const [before, file] = [figures(), exportAll()];
  assert.deepEqual([...before.slice(0, 2), ratingOf("yote").games], [[3, 1], 1, 3]);
  visit({});
  assert.equal(importAll(file).added, 4);
  assert.deepEqual(
    allGames().map(({ game }) => game.concession?.reason),
    [undefined, "agreed", "resigned", "resigned"],
  );
  for (const { id } of allGames()) removeGame(id);
  assert.deepEqual(figures(), before);
});

test("an import brings a resignation to a game that is here, but not back to one that was played on", () => {
  const resigned = sample("board-4")["yote-board.saved.won"];
  const open = { ...resigned, concession: null, result: "none", outcome: null };
  const playedOn = { ...open, outcome: { ...resigned.outcome, concession: "withdrawn" } };
  for (const [here, result, figures] of [
    [open, "p1win", [1, 1]],
    [playedOn, "none", [0, 0]],
  ]) {
    visit(asStorage({ "yote-board.saved.won": here }));
    importAll(JSON.stringify({ "yote-board.saved.won": resigned }));
    assert.deepEqual([allGames().map(({ game }) => game.result), score()], [[result], figures]);
  }
});

test("the matched opponent follows each game's results, at any level, and stays on the engine's scale", () => {
  const eloAfter = (/** @type {boolean[]} */ results, level = 6) => {
    const outcomes = results.map((won, at) => [
      `yote-board.outcome.${at}`,
      { version: 2, id: `${at}`, game: "yote", won, day: 1, rated: { at, level } },
    ]);
    visit(asStorage(Object.fromEntries(outcomes)));
    return matchedElo("yote");
  };
  const [wins, losses] = [Array(15).fill(true), Array(15).fill(false)];
  const rising = [eloAfter([false], 4), eloAfter([]), eloAfter([true], 4), eloAfter([true]), eloAfter(wins)];
  assert.deepEqual(
    rising,
    [...new Set(rising)].sort((a, b) => a - b),
  );
  assert(eloAfter([...losses, ...wins]) > eloAfter([...wins, ...losses]));
  assert.equal(ratingOf("yut").games, 0);
  assert.equal(eloAfter(wins, 10), kindOf("yote").ladders.yote[9]);
});
