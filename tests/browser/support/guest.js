// An outside engine that knows no rules and no queries: it plays the moves on its command line, in turn.

import { createInterface } from "node:readline";

const moves = process.argv.slice(2);

for await (const line of createInterface(process.stdin)) {
  if (line === "ugi") console.log("id name <b>Guest</b>\nugiok");
  if (line === "isready") console.log("readyok");
  if (line.startsWith("go") && moves.length === 0) process.exit(1);
  if (line.startsWith("go")) console.log(`bestmove ${moves.shift()}`);
}
