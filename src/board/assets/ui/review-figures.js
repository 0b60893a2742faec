// A finished review's table: each seat's accuracy, its mistakes and, where there are throws, its luck.

import { html } from "../dom.js";
import { accountOf, accuracyOf, gradeOf } from "../game/grades.js";
import { t } from "../lang/language.js";
import { percent } from "../text.js";
import { token } from "./token.js";

/** @import { Review } from "../game/review.js" */

/** @param {Review} review */
export function reviewFigures(review) {
  const { match, verdicts, frames } = review;
  const { kind, seats } = match;
  const play = table(review, "", t.review.playColumns, (seat) => {
    const accuracy = accuracyOf(kind, verdicts, seat);
    const grades = verdicts.filter((verdict) => verdict.seat === seat).map(({ loss }) => gradeOf(kind, loss));
    const counts = ["mistake", "blunder"].map((wanted) => grades.filter((grade) => grade === wanted).length);
    return [accuracy === null ? "–" : percent(accuracy), ...counts];
  });
  const pieces = table(review, "", t.review.pieceColumns, (seat) => {
    const own = verdicts.filter((verdict) => verdict.seat === seat);
    return [
      own.reduce((sum, { lost }) => sum + lost, 0),
      own.reduce((sum, { givenAway }) => sum + givenAway, 0),
    ];
  });
  if (verdicts.some(({ lost }) => lost > 0)) return [play, pieces];
  if (!frames.some(({ throwing }) => throwing)) return [play];
  const caption = t.review.luckCaption;
  const luck = table(review, caption, t.review.luckColumns, (seat) => {
    const { luck, own, rivals } = accountOf(verdicts, seat, seats);
    return [luck, own, rivals].map((part) => t.formats.signed(part, { style: "percent" }));
  });
  return [play, luck];
}

/** @param {Review} review @param {string} caption @param {string[]} titles @param {(seat: number) => (string | number)[]} cellsOf */
function table({ match: { kind, seats } }, caption, titles, cellsOf) {
  const rows = Array.from({ length: seats }, (_, seat) => {
    const name = html("th", { scope: "row" }, token(kind.id, seat), kind.text.colours[seat]);
    return html("tr", {}, name, ...cellsOf(seat).map((cell) => html("td", {}, String(cell))));
  });
  const head = html("tr", {}, html("td"), ...titles.map((title) => html("th", { scope: "col" }, title)));
  const parts = [
    caption && html("caption", {}, caption),
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  ];
  return html("table", { class: "figures" }, ...parts);
}
