// Each tip of the two guides, put to the engine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { binary } from "./support/server.js";

/** The words of the engine's last reply. @param {string[]} lines */
function ask(...lines) {
  const output = execFileSync(binary("yote-engine"), { input: `${lines.join("\n")}\n`, encoding: "utf8" });
  assert.doesNotMatch(output, /error/);
  return (output.trim().split("\n").at(-1) ?? "").split(" ").slice(1);
}

const jumps = (/** @type {string} */ position) =>
  ask(`position ${position}`, "query moves").filter((move) => move.includes("x"));
const askYut = (/** @type {string[]} */ ...lines) => ask("setoption name Game value yut", ...lines);

test("a piece that lands beside an enemy is jumped first, unless the square behind it is filled", () => {
  assert.deepEqual(jumps("startpos moves a1 c4 c3"), ["c4c2xa1"]);
  assert.deepEqual(jumps("startpos moves c2 c4 c3"), []);
});

test("a corner cannot be jumped, an edge only along it, and either can be removed", () => {
  assert.deepEqual(jumps("fen 5w/6/6/b2b2/wbbw2 b 0 0").sort(), ["c1e1xa1", "c1e1xf5"]);
});

test("the hand is safe, and a placement blocks a jump", () => {
  assert.deepEqual(ask("position startpos moves c3 c4", "query move c3c5"), ["path", "c5", "jumps", "c4"]);
  assert.deepEqual(jumps("startpos moves c3 c4 a1 f5 c2"), []);
});

test("the removal is best spent on the piece that could jump back", () => {
  assert.deepEqual(ask("position fen 1b3b/2b3/2w3/6/w4w w 0 0", "go depth 4"), ["c3c5xb5"]);
});

test("the way through the first corner and the centre is 11 steps, and the outside 20", () => {
  const steps = (/** @type {string[]} */ moves) =>
    moves.reduce((sum, move) => {
      const position = `position fen 0,0,0,${move.split("@")[1]}/0,0,0,0 1 ${move.split("@")[0]} move`;
      const effect = askYut(position, `query move ${move}`);
      return sum + effect.slice(1, effect.includes("h") ? effect.indexOf("h") : undefined).length;
    }, 0);
  assert.equal(steps(["mo@0", "geol@5", "geol@22"]), 11);
  assert.equal(steps(["yut@0", "yut@4", "yut@8", "yut@12", "yut@16"]), 20);
  assert.deepEqual(askYut("position fen 0,0,0,22/0,0,0,0 1 gae move", "query move gae@22"), [
    "path",
    "27",
    "28",
  ]);
});

test("gae and geol are about seven throws in ten", () => {
  const odds = askYut("query odds");
  const weight = (/** @type {string} */ result) => Number(odds[odds.indexOf(result) + 1]);
  assert.equal(Math.round(((weight("gae") + weight("geol")) / 625) * 10), 7);
});

test("a stack goes home on one result, and back on one capture", () => {
  assert.match(askYut("position fen 0,0,28,28/0,0,0,0 1 do move", "query move do@28").join(" "), /home 2/);
  assert.match(
    askYut("position fen 0,0,0,1/0,3,3,3 1 gae move", "query move gae@1").join(" "),
    /captures p2 3/,
  );
});

test("with mo and geol, mo comes first", () => {
  const position = "position fen 0,h,h,h/0,h,h,h 1 geol,mo move";
  assert.deepEqual(askYut(position, "go nodes 5000"), ["mo@0"]);
  assert.match(askYut(`${position} moves mo@0 geol@5`, "query fen")[0], /^22,/);
});
