// Usage: node tests/browser/matched.js ENGINE [PLAYERS] [SEED]
// How scripted players of Yote score against Matched to you, game by game. Each starts as a newcomer.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import "./support/storage.js";

const { opponentFor, ratingAfter } = await import("../../src/board/assets/game/rating.js");
const { kindOf } = await import("../../src/board/assets/game/kinds.js");

const [program, players = "40", firstSeed = "1"] = process.argv.slice(2);
const GAMES = 20;
const LADDER = kindOf("yote").ladders.yote;

let state = Number(firstSeed) + 123_456;
const random = () => (state = (state * 48_271) % 2_147_483_647);
const pick = (/** @type {string[]} */ moves) => moves[random() % moves.length];

const child = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface(child.stdout)[Symbol.asyncIterator]();

/** The words of the answer to each `query` and `go`. @param {string[]} lines */
async function ask(...lines) {
  child.stdin.write(`${lines.join("\n")}\n`);
  const answers = [];
  while (answers.length < lines.filter((line) => /^(query|go) /.test(line)).length) {
    const { value } = await replies.next();
    if (value.includes("error")) throw new Error(value);
    if (/^(response|bestmove)/.test(value)) answers.push(value.split(" ").slice(1));
  }
  return answers;
}

const isCapture = (/** @type {string} */ move) => /x/.test(move);
const engineMove = async (/** @type {string[]} */ ...options) =>
  (await ask(...options.map((option) => `setoption name ${option}`), "go movetime 60000"))[0][0];

/** @type {Record<string, (moves: string[]) => Promise<string>>} */
const SCRIPTS = {
  "captures, or moves at random": async (moves) =>
    pick(moves.some(isCapture) ? moves.filter(isCapture) : moves),
  async "captures, and avoids leaving a capture"(moves) {
    const choices = moves.some(isCapture) ? moves.filter(isCapture) : moves;
    // A few at a time, since most moves are safe.
    for (const rest = [...choices]; rest.length > 0;) {
      const some = rest.slice(0, 3).map(() => rest.splice(random() % rest.length, 1)[0]);
      const answers = await ask(...some.flatMap((move) => [`moves ${move}`, "query moves", "undo"]));
      const safe = some.find((_, at) => !answers[at].some(isCapture));
      if (safe) return safe;
    }
    return pick(choices);
  },
  "level 7": () => engineMove("Elo value -1", "Level value 7"),
};

/** The script's score. @param {(moves: string[]) => Promise<string>} script @param {number} seat @param {number} elo */
async function play(script, seat, elo) {
  let next = ["setoption name Hash value 1", `setoption name Seed value ${random()}`, "uginewgame"];
  for (let ply = 0; ; ply++) {
    const [[result], moves] = await ask(...next, "query result", "query moves");
    if (result !== "none") return result === "draw" ? 0.5 : Number(result === `p${seat + 1}win`);
    next = [`moves ${await (ply % 2 === seat ? script(moves) : engineMove(`Elo value ${elo}`))}`];
  }
}

const mean = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0) / values.length;

for (const [name, script] of Object.entries(SCRIPTS)) {
  /** @type {{ opponent: number, score: number }[][]} */
  const careers = [];
  while (careers.length < Number(players)) {
    const games = [];
    while (games.length < GAMES) {
      const opponent = opponentFor(ratingAfter(games, LADDER), LADDER);
      games.push({ opponent, score: await play(script, games.length % 2, opponent) });
    }
    careers.push(games);
  }
  const spans = [
    [0, 5],
    [5, 10],
    [10, GAMES],
  ].map(([from, to]) => {
    const scores = careers.map((games) => mean(games.slice(from, to).map(({ score }) => score)));
    const error = Math.sqrt(mean(scores.map((score) => (score - mean(scores)) ** 2)) / (scores.length - 1));
    return `games ${from + 1} to ${to}: ${Math.round(mean(scores) * 100)}% ± ${Math.round(196 * error)}`;
  });
  const eleventh = Math.round(mean(careers.map((games) => games[10].opponent)));
  console.log(`${name}: ${spans.join(", ")}; mean Elo of game 11: ${eleventh}`);
}
child.stdin.end();
