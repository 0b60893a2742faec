// A game's first ending stands, whatever is played or imported after it. These need no browser.

import assert from "node:assert/strict";
import test from "node:test";
import { asStorage, savedGame } from "./support/samples.js";
import { allGames, importAll, ratingOf, removeGame, talliesOf, visit } from "./support/storage.js";

const { OpenGames } = await import("../../src/board/assets/game/open-games.js");

/** @import { Match } from "../../src/board/assets/game/match.js" */

/** In this game the moves `win` and `lose` end it, for the person at seat 0. @returns {any} */
function frameAfter(move = "") {
  const result = { win: "p1win", lose: "p2win" }[move] ?? "none";
  const last = move ? { move, seat: 0 } : undefined;
  return { last, seat: 0, result, reason: "captured", fen: "6/6/6/6/w5 w 0 0" };
}

/** @param {Match} match @param {string} moves */
const play = (match, moves) => moves.split(" ").forEach((move) => match.push(frameAfter(move)));

/** A game against level 4, and a function that saves it and gives the library's result and the figures. @param {string} moves */
async function begin(moves) {
  visit({});
  const games = new OpenGames(/** @type {any} */ ({ replay: async () => [frameAfter()] }), false);
  const match = await games.create({ rules: "yote", start: "startpos", moves: [] }, ["human", 4]);
  play(match, moves);
  const figures = () => {
    games.keep(match);
    return `${allGames()[0].game.result}: ${totals()}`;
  };
  figures();
  return { match, figures };
}

function totals() {
  const [{ played, wins, fewestMoves }] = talliesOf(["yote"]);
  return `${wins} of ${played}, ${ratingOf("yote").games} rated, record ${fewestMoves}`;
}

const LOST = "p2win: 0 of 1, 1 rated, record null";

test("neither a take-back nor a side line changes a game that was lost or resigned", async () => {
  for (const moves of ["a b lose", "a b c"]) {
    const { match, figures } = await begin(moves);
    if (!match.isOver) match.concession = match.resignationOf(0);
    assert.equal(figures(), LOST);
    const { rating } = ratingOf("yote");
    match.view.moveTo({ line: 0, cursor: 1, takingBack: true });
    play(match, "x win");
    match.promote();
    assert.deepEqual([figures(), ratingOf("yote").rating, match.line], [LOST, rating, 1]);
    assert.equal(match.gameRecord().moves.join(" "), moves);
  }
});

test("the computer's resignation is one win however play goes on, and a resignation one loss", async () => {
  for (const [resigner, moves, expected] of /** @type {const} */ ([
    [1, "c win", "p1win: 1 of 1, 1 rated, record 4"],
    [1, "c lose", "p1win: 1 of 1, 1 rated, record null"],
    [0, "c win", LOST],
  ])) {
    const { match, figures } = await begin("a b");
    match.concession = match.resignationOf(resigner);
    const before = figures();
    match.view.moveTo({ line: match.playOn(), cursor: 2 });
    assert.equal(figures(), before);
    play(match, moves);
    assert.deepEqual([figures(), match.playOn(), match.lines.length], [expected, 1, 2]);
  }
});

test("after a take-back a win counts but is not rated, and a loss is both", async () => {
  for (const [move, expected] of [
    ["win", "p1win: 1 of 1, 0 rated, record null"],
    ["lose", LOST],
  ]) {
    const { match, figures } = await begin("a b");
    match.view.moveTo({ line: 0, cursor: 1, takingBack: true });
    play(match, move);
    assert.equal(figures(), expected);
  }
});

test("a take-back along a lost side line loses the game only at that line's last move", async () => {
  const { match, figures } = await begin("a b");
  match.view.moveTo({ line: 0, cursor: 1 });
  play(match, "x y lose");
  match.view.moveTo({ line: 0, cursor: 1, takingBack: true });
  play(match, "x y");
  assert.deepEqual([figures(), match.isLive], ["none: 0 of 0, 0 rated, record null", true]);
  play(match, "lose");
  assert.deepEqual([figures(), match.toSaved().lines], [LOST, ["a x y lose", "a b"]]);
});

test("a copy that was won later does not replace a resignation, and the game counts once", () => {
  const ended = (/** @type {number} */ at, /** @type {boolean} */ won) => ({
    result: won ? "p1win" : "p2win",
    playedAt: at,
    outcome: { id: `1-${at}`, game: "yote", won, day: 1, rated: { at, level: 4 } },
  });
  const concession = { result: "p2win", reason: "resigned", forfeits: [{ seat: 0, cause: "resigned" }] };
  const copies = [
    savedGame("yote", "c3 c4", { ...ended(1, false), concession }),
    savedGame("yote", "c3 c4 c3c5", ended(2, true)),
  ];
  for (const [here, there] of [copies, copies.toReversed()]) {
    visit(asStorage({ "yote-board.saved.a": here }));
    importAll(JSON.stringify({ "yote-board.saved.a": there }));
    assert.deepEqual(
      allGames().map(({ game }) => game.result),
      ["p1win", "p2win"],
    );
    assert.equal(`p2win: ${totals()}`, LOST);
    for (const { id } of allGames()) removeGame(id);
    assert.equal(`p2win: ${totals()}`, LOST);
  }
});
