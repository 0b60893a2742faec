// The course of a game: each seat's share of the win as a band, the first seat's lowest.

import { svg } from "../dom.js";
import { t } from "../lang/language.js";
import { pointList } from "./marks.js";

/** @import { Review } from "../game/review.js" */

const [WIDTH, HEIGHT] = [320, 110];

/** @param {Review} review @param {(ply: number) => void} goTo */
export function reviewGraph(review, goTo) {
  const { match, verdicts, mistakes, plies, frames } = review;
  const now = frames.indexOf(match.frame);
  const xOf = (/** @type {number} */ ply) => (ply / plies) * WIDTH;
  const yOf = (/** @type {number[]} */ shares, /** @type {number} */ seat) =>
    HEIGHT * (1 - shares.slice(0, seat + 1).reduce((sum, share) => sum + share, 0));
  const moments = verdicts.flatMap(({ ply, before, after }, at) => [
    { ply: at === 0 ? 0 : ply, shares: before },
    ...(verdicts[at + 1]?.ply === ply + 1 ? [] : [{ ply: ply + 1, shares: after }]),
  ]);
  const bands = Array.from({ length: match.seats }, (_, seat) => {
    const top = moments.map(({ ply, shares }) => ({ x: xOf(ply), y: yOf(shares, seat) }));
    const points = pointList([{ x: 0, y: HEIGHT }, ...top, { x: top.at(-1)?.x ?? 0, y: HEIGHT }]);
    return svg("polygon", { class: `fill-${match.kind.id}-${seat + 1}`, points });
  });
  const dots = mistakes.map(({ ply, seat, after }) => {
    return svg("circle", { cx: xOf(ply + 1), cy: yOf(after, Math.min(seat, match.seats - 2)), r: 3 });
  });
  const graph = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t.review.graph,
    },
    ...bands.reverse(),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    now >= 0 && svg("path", { class: "now", d: `M${xOf(now)} 0V${HEIGHT}` }),
    ...dots,
  );
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    goTo(Math.max(0, Math.min(plies, Math.round(((clientX - left) / width) * plies))));
  });
  return graph;
}
