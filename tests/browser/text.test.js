// Links and searches. These need no browser.

import assert from "node:assert/strict";
import test from "node:test";
import { fragmentOf, parseEnding, parseRecord } from "../../src/board/assets/game/record.js";
import { findGames } from "../../src/board/assets/game/search.js";

test("a link opens with the end of a sentence stuck to it", () => {
  for (const [rules, ...moves] of [["yote", "c3", "c4"], ["yut", "gae", "gae@0"], ["yote"]]) {
    const record = { rules, start: "startpos", moves };
    for (const end of ["", ".", ").", ",", "!", ">", "%22", "%E3%80%82"])
      assert.deepEqual(parseRecord(`https://host/${fragmentOf(record)}${end}`, "yote")[0], record, end);
  }
});

test("a link carries a forfeit", () => {
  const record = { rules: "yote", start: "startpos", moves: ["c3"] };
  const ending = { result: "p1win", reason: "time", forfeits: [{ seat: 1, cause: "time" }] };
  const link = `${fragmentOf(record, ending)}.`;
  assert.deepEqual([parseRecord(link, "yote"), parseEnding(link)], [[record], ending]);
  assert.throws(() => parseEnding("#yote_moves_result_won"), /'won' is not a result/);
});

test("a search takes numbers whole, and the whole name before `won`", () => {
  const pairs = [
    ["ab nodes=50", "ab nodes=500"],
    ["ab nodes=500", "ab nodes=50"],
    ["mcts nodes=50", "ab nodes=50"],
    ["mcts nodes=500", "c=0.55"],
  ];
  const games = pairs.map((names, at) => ({
    number: `${at + 1}`,
    names,
    winner: 0,
    text: `${names.join(" ")} ${names[0]} won`,
  }));
  const expected = {
    "ab nodes=50 won": [0],
    "AB won": [0, 1],
    "nodes=50": [0, 1, 2],
    "3 won": [2],
    500: [],
    "c=0": [],
    "(": [],
  };
  for (const [query, found] of Object.entries(expected))
    assert.deepEqual(findGames(query, games), found, query);
});
