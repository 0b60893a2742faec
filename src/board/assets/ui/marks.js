// Arrows, rings and crosses drawn over a board.

import { svg } from "../dom.js";

/** @import { Mark } from "../game/kinds.js" */
/** @typedef {{ x: number, y: number }} Point */

const HEAD = 26;

/**
 * @param {Mark} mark
 * @param {Point[]} path An arrow along it, or a ring when it is one point.
 * @param {Point[]} crosses
 */
export function drawMark({ tone, label }, path, crosses) {
  const end = path[path.length - 1];
  // Jumps that differ only in the removal share an arrow, so the label goes with the cross.
  const labelled = crosses[0] ?? end;
  const shape =
    path.length > 1 ? arrow(path) : [svg("circle", { class: "line", cx: end.x, cy: end.y, r: 27 })];
  const badge = svg(
    "g",
    { transform: `translate(${labelled.x + 24} ${labelled.y - 24})` },
    svg("circle", { class: "badge", r: 14 }),
    svg("text", { y: 6 }, label),
  );
  return svg(
    "g",
    { class: `mark ${tone}` },
    svg("g", { class: "ink" }, ...shape, ...crosses.map(cross)),
    label && badge,
  );
}

/** @param {Point[]} path */
function arrow(path) {
  const [from, tip] = path.slice(-2);
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const neck = { x: tip.x - HEAD * Math.cos(angle), y: tip.y - HEAD * Math.sin(angle) };
  const transform = `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`;
  return [
    svg("polyline", { class: "line", points: pointList([...path.slice(0, -1), neck]) }),
    svg("path", { class: "head", d: `M0 0L${-HEAD - 3} -17v34z`, transform }),
  ];
}

/** @param {Point} point */
const cross = ({ x, y }) => svg("path", { class: "line", d: `M${x - 15} ${y - 15}l30 30m0-30l-30 30` });

/** @param {Point[]} points */
export const pointList = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");
