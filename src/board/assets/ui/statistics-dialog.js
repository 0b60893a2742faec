// The table of a person's results.

import { html } from "../dom.js";
import { KINDS } from "../game/kinds.js";
import { t } from "../lang/language.js";
import { drawsOf, ratingOf, talliesOf } from "../store/statistics.js";
import { percent } from "../text.js";
import { Dialog } from "./dialog.js";

/** @import { Tally } from "../store/totals.js" */

/** @type {[keyof typeof t.statistics, (tally: Tally, game: string) => string | number | null][]} */
const ROWS = [
  ["played", ({ played }) => played],
  ["wins", ({ wins }) => wins],
  ["draws", (_, game) => drawsOf(game)],
  ["winRate", ({ played, wins }) => (played > 0 ? percent(wins / played) : null)],
  ["rating", (_, game) => knownRating(ratingOf(game))],
  ["fastestWin", ({ fastestWin }) => (fastestWin === null ? null : clock(fastestWin))],
  ["fewestMoves", ({ fewestMoves }) => fewestMoves],
  ["bestScore", ({ bestScore }) => bestScore],
  ["streak", ({ streak }) => streak],
  ["bestStreak", ({ bestStreak }) => bestStreak],
];

export function openStatistics() {
  const games = KINDS.flatMap(({ text }) => Object.entries(text.variants));
  const tallies = talliesOf(games.map(([game]) => game));
  const head = html("tr", {}, html("td"), ...games.map(([, title]) => html("th", { scope: "col" }, title)));
  const rows = ROWS.map(([figure, read]) => {
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, t.statistics[figure]),
      ...tallies.map((tally, at) => html("td", {}, cellOf(read(tally, games[at][0])))),
    );
  });
  const table = html("table", { class: "figures" }, html("thead", {}, head), html("tbody", {}, ...rows));
  new Dialog(t.statistics.title, table, html("p", { class: "note" }, t.statistics.note));
}

/** @param {string | number | null} value */
const cellOf = (value) => (typeof value === "number" ? t.formats.number(value) : (value ?? "–"));

/** @param {ReturnType<typeof ratingOf>} estimate */
const knownRating = ({ rating, games }) => (games > 0 ? rating : null);

/** @param {number} ms */
function clock(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
