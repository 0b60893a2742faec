import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { accuracyOf, gradeOf, turningPoints } from "../../src/board/assets/game/grades.js";
import { ROOT } from "./support/server.js";
import { percents } from "../../src/board/assets/text.js";

/** The games' own modules need a page, so their thresholds are read from the source. @param {string} game */
function kindOf(game) {
  const source = readFileSync(`${ROOT}/src/board/assets/${game.split("-")[0]}/kind.js`, "utf8");
  const [, mistake, blunder] = /losses: { mistake: (\S+), blunder: (\S+) }/.exec(source) ?? [];
  return { losses: { mistake: Number(mistake), blunder: Number(blunder) } };
}

/** @param {number} ply @param {number} seat @param {number} from The first seat's chance. @param {number} to */
function verdict(ply, seat, from, to, isForced = false) {
  const [before, after] = [from, to].map((chance) => [chance, 1 - chance]);
  return {
    ply,
    seat,
    played: "",
    best: "",
    isForced,
    before,
    after,
    loss: Math.abs(from - to),
    lost: 0,
    givenAway: 0,
    traded: 0,
  };
}

test("a review grades as the runner's analyse does", () => {
  const rows = readFileSync(`${ROOT}/tests/data/grades.csv`, "utf8").trim().split("\n").slice(1);
  assert(rows.length > 0);
  for (const [game, loss, grade] of rows.map((row) => row.split(",")))
    assert.equal(gradeOf(kindOf(game), Number(loss)), grade, `${game} ${loss}`);
});

test("a mistake halves a move's worth, and forced moves do not count", () => {
  const verdicts = [verdict(0, 0, 0.5, 0.5), verdict(1, 1, 0.5, 0.5, true), verdict(2, 0, 0.1, 0)];
  assert.deepEqual(
    [0, 1].map((seat) => accuracyOf(kindOf("yote"), verdicts, seat)),
    [0.75, null],
  );
});

test("pieces lost for nothing lower the accuracy of a game that is already lost", () => {
  const hopeless = { ...verdict(0, 0, 0, 0), played: "a1", best: "c3" };
  const accuracy = (/** @type {object} */ more) =>
    accuracyOf(kindOf("yote"), [hopeless, { ...hopeless, lost: 2, ...more }], 0);
  const cases = [{ givenAway: 2 }, {}, { traded: 2 }, { played: "c3" }];
  assert.deepEqual(cases.map(accuracy), [1 / 4, 2 / 4, 1, 1]);
});

test("turning points are the largest swings, throws too, and a change of favourite comes first", () => {
  const verdicts = [
    verdict(1, 0, 0.52, 0.48),
    verdict(3, 1, 0.2, 0.21),
    verdict(4, 1, 0.21, 0.3),
    verdict(6, 0, 0.1, 0.1),
  ];
  const turns = turningPoints(kindOf("yut"), verdicts).map(({ ply, seat, byThrow }) => [ply, seat, byThrow]);
  assert.deepEqual(turns, [
    [1, 1, false],
    [3, 1, true],
    [6, 1, true],
  ]);
});

test("the figures of the bar add up", () => {
  assert.deepEqual(percents([0.916, 0.083, 0.001]), ["92%", "8%", "0%"]);
  assert.deepEqual(percents([0.054, 0.893, 0.053]), ["6%", "89%", "5%"]);
  assert.deepEqual(percents([0.256, 0.257, 0.255, 0.232]), ["26%", "26%", "25%", "23%"]);
  assert.deepEqual(percents([0.29, 0.71]), ["29%", "71%"]);
});
