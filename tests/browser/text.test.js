// Links and searches. These need no browser.

import assert from "node:assert/strict";
import test from "node:test";
import { formatRecord, fragmentOf } from "../../src/board/assets/game/record.js";
import { findGames } from "../../src/board/assets/game/search.js";
import "./support/storage.js";

const { parseEnding, parseRecord } = await import("../../src/board/assets/game/record-parser.js");

test("a link opens with the end of a sentence stuck to it", () => {
  for (const [rules, ...moves] of [
    ["yote", "c3", "c4"],
    ["yut", "gae", "gae@0"],
    ["yote"],
    ["yut"],
    ["yut", "yut", "do"],
  ]) {
    const record = { rules, start: "startpos", moves };
    for (const end of ["", ".", ").", ",", "!", ">", "%22", "%E3%80%82"])
      assert.deepEqual(parseRecord(`https://host/${fragmentOf(record)}${end}`)[0], record, end);
  }
});

test("a link carries a forfeit", () => {
  const record = { rules: "yote", start: "startpos", moves: ["c3"] };
  const ending = { result: "p1win", reason: "time", forfeits: [{ seat: 1, cause: "time" }] };
  const link = `${fragmentOf(record, ending)}.`;
  assert.deepEqual([parseRecord(link, "yote"), parseEnding(link)], [[record], ending]);
  assert.throws(() => parseEnding("#yote_moves_result_won"), /'won' is not a result/);
});

test("a link and a move list carry a resignation or an agreed draw", () => {
  const record = { rules: "yote", start: "startpos", moves: ["c3"] };
  for (const ending of [
    { result: "p2win", reason: "resigned", forfeits: [{ seat: 0, cause: "resigned" }] },
    { result: "draw", reason: "agreed", forfeits: [] },
  ]) {
    for (const text of [fragmentOf(record, ending), formatRecord(record, ending)])
      assert.deepEqual([parseRecord(text), parseEnding(text)], [[record], ending]);
  }
});

test("text that names no game is of the game whose notation it has, or is refused", () => {
  const rulesOf = (/** @type {string} */ text, /** @type {string | undefined} */ current = undefined) =>
    parseRecord(text, current)[0].rules;
  assert.deepEqual(
    [
      rulesOf("#c3_c4"),
      rulesOf("#backdo"),
      rulesOf("c3", "yut"),
      rulesOf("c3", "yote-phased"),
      rulesOf("zz", "yut"),
    ],
    ["yote", "yut BackDo=true", "yote", "yote-phased", "yut"],
  );
  for (const link of ["#moves", "#startpos", "#chess_moves_e2e4"])
    assert.throws(() => rulesOf(link), /names no game/);
  assert.throws(() => rulesOf("#go_Size=9_moves"), /no game named 'go'/);
  assert.throws(() => rulesOf("#yote_%E3%80_c3"), /cut short/);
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
