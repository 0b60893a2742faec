// The table of a person's results.

import { html } from "../dom.js";
import { KINDS } from "../game/kinds.js";
import { talliesOf } from "../store/statistics.js";
import { percent } from "../text.js";
import { Dialog } from "./dialog.js";

/** @type {[string, (tally: import("../store/totals.js").Tally) => string | number | null][]} */
const ROWS = [
  ["Played", ({ played }) => played],
  ["Wins", ({ wins }) => wins],
  ["Win rate", ({ played, wins }) => (played > 0 ? percent(wins / played) : null)],
  ["Fastest win", ({ fastestWin }) => (fastestWin === null ? null : clock(fastestWin))],
  ["Fewest moves", ({ fewestMoves }) => fewestMoves],
  ["Best score", ({ bestScore }) => bestScore],
  ["Daily streak", ({ streak }) => streak],
  ["Best daily streak", ({ bestStreak }) => bestStreak],
];

const NOTE =
  "Finished games against the computer, on this device or imported. Side lines do not count. The score is your pieces left in Yote, and in Yut Nori " +
  "the pieces that your nearest rival still had out. A win sets no record if it had an undo, a side line, a hint, " +
  "analysis or Move for me, or was not of a whole game with all the pieces.";

export function openStatistics() {
  const games = KINDS.flatMap(({ variants }) => Object.entries(variants));
  const tallies = talliesOf(games.map(([game]) => game));
  const head = html("tr", {}, html("td"), ...games.map(([, title]) => html("th", { scope: "col" }, title)));
  const rows = ROWS.map(([title, read]) => {
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, title),
      ...tallies.map((tally) => html("td", {}, String(read(tally) ?? "–"))),
    );
  });
  const table = html("table", { class: "figures" }, html("thead", {}, head), html("tbody", {}, ...rows));
  new Dialog("Statistics", table, html("p", { class: "note" }, NOTE));
}

/** @param {number} ms */
function clock(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
