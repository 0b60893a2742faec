// Where the stations are drawn on art/yut-board.svg. Which way a piece goes is the referee's business.

import { HOME, WAITING } from "./notation.js";

/** @import { Point } from "../ui/marks.js" */

export const SIZE = 600;
const [NEAR, MIDDLE, FAR] = [62, 300, 538];

/** The first point and the last, and the stations that lie evenly from one to the other. @type {[number[], number[], number[]][]} */
const LINES = [
  [
    [FAR, FAR],
    [FAR, NEAR],
    [29, 1, 2, 3, 4, 5],
  ],
  [
    [FAR, NEAR],
    [NEAR, NEAR],
    [5, 6, 7, 8, 9, 10],
  ],
  [
    [NEAR, NEAR],
    [NEAR, FAR],
    [10, 11, 12, 13, 14, 15],
  ],
  [
    [NEAR, FAR],
    [FAR, FAR],
    [15, 16, 17, 18, 19, 29],
  ],
  [
    [FAR, NEAR],
    [NEAR, FAR],
    [5, 20, 21, 22, 23, 24, 15],
  ],
  [
    [NEAR, NEAR],
    [FAR, FAR],
    [10, 25, 26, 22, 27, 28, 29],
  ],
];

/** Every place, in the order of its number, with home last. @type {Record<string, Point>} */
export const POINTS = { [WAITING]: { x: 446, y: MIDDLE }, [HOME]: { x: MIDDLE, y: 446 } };
for (const [[x0, y0], [x1, y1], stations] of LINES) {
  stations.forEach((station, at) => {
    const share = at / (stations.length - 1);
    POINTS[station] = { x: x0 + (x1 - x0) * share, y: y0 + (y1 - y0) * share };
  });
}

/** The points of a move. @param {string} from @param {string[]} path */
export const routeOf = (from, path) => [from, ...path].map((place) => POINTS[place]);

/** A point as CSS offsets within the board. @param {Point} point */
export const offsetsOf = ({ x, y }) => ({ left: `${(x / SIZE) * 100}%`, top: `${(y / SIZE) * 100}%` });
