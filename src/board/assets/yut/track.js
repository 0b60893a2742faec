// The stations, the pieces on them, and a piece's run from one to another.

import { button, fill, html, set, svg } from "../dom.js";
import { t } from "../lang/language.js";
import { animate, sleep } from "../motion.js";
import { drawMark, pointList } from "../ui/marks.js";
import { token } from "../ui/token.js";
import { countAt, HOME, parseMove, placeName, WAITING } from "./notation.js";
import { offsetsOf, POINTS, routeOf, SIZE } from "./stations.js";

/** @import { Played } from "../engine/referee.js" */
/** @import { Mark } from "../game/kinds.js" */
/** @import { Picker } from "./picker.js" */

const HOP_TIME = 150;
/** Where the arrow on a marked piece points. @type {Record<string, string>} */
const RETRACED = { 15: "24", 22: "26", 29: "28" };
/** Where the names of the two places off the track stand. */
const CAPTIONS = [
  { x: 456, y: 248, text: () => t.yut.waiting },
  { x: 300, y: 508, text: () => t.yut.home },
];

export class Track {
  /** @type {Map<string, HTMLButtonElement>} */
  #places = new Map();
  #routes = svg("svg", { class: "routes", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": "true" });
  #marks = svg("svg", { class: "marks", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": "true" });

  /** @param {(place: string) => void} tap @param {(place: string) => void} focused */
  constructor(tap, focused) {
    for (const [place, point] of Object.entries(POINTS)) {
      const element = button({ class: "station", "data-place": place }, () => tap(place));
      element.addEventListener("focus", () => focused(place));
      Object.assign(element.style, offsetsOf(point));
      this.#places.set(place, element);
    }
    const attributes = { class: "board yut-board", role: "group", "aria-label": () => t.yut.board };
    const captions = svg(
      "svg",
      { class: "captions", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": "true" },
      ...CAPTIONS.map(({ x, y, text }) => svg("text", { x, y }, text)),
    );
    this.root = html("div", attributes, captions, this.#routes, ...this.#places.values(), this.#marks);
  }

  /**
   * @param {{ teams: string[][], retracing: string[] }} position
   * @param {number} mover The seat whose waiting and home pieces are on show.
   * @param {Picker} picker
   * @param {Played[]} trail The moves of the latest turn.
   */
  render({ teams, retracing }, mover, picker, trail) {
    const { ways, sources } = picker;
    for (const [place, element] of this.#places) {
      const seat =
        place === WAITING || place === HOME ? mover : teams.findIndex((team) => team.includes(place));
      const size = countAt(teams[seat] ?? [], place);
      const isTarget = ways.some(({ to }) => to === place);
      const role = isTarget
        ? "target"
        : place === picker.from
          ? "chosen"
          : sources.has(place)
            ? "source"
            : undefined;
      const content = size > 0 ? t.yut.pieces({ seat, pieces: size }) : t.yut.empty;
      const retraces = size > 0 && retracing.includes(place);
      const label = [
        placeName(place),
        content,
        retraces && t.yut.retraces(RETRACED[place]),
        role && t.yut.roles[role],
      ]
        .filter(Boolean)
        .join(", ");
      set(fill(element, size > 0 && stack(seat, size), retraces && wayBack(place)), {
        "data-role": role,
        "data-repeats": role === "source",
        "aria-label": label,
        tabindex: role ? 0 : -1,
      });
    }
    const past = trail.map(({ move, seat, effect }) =>
      route(`past fill-yut-${seat + 1}`, parseMove(move).from, effect.path),
    );
    fill(
      this.#routes,
      ...(ways.length > 0 ? ways.map(({ from, path }) => route("planned", from, path)) : past),
    );
  }

  /** The places that can be pressed, in the order in which the arrow keys reach them. */
  get stops() {
    return [...this.#places].filter(([, { dataset }]) => dataset.role).map(([place]) => place);
  }

  /** @param {string} place */
  focus(place) {
    this.#places.get(place)?.focus({ preventScroll: true });
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const drawn = marks.map(
      (mark) => mark.effect?.path && drawMark(mark, routeOf(parseMove(mark.move).from, mark.effect.path), []),
    );
    fill(this.#marks, ...drawn.reverse());
  }

  /** Hops a stack along a move's path. @param {Played} played @param {number} size @param {AbortSignal} signal */
  async run({ move, seat, effect }, size, signal) {
    const points = routeOf(parseMove(move).from, effect.path ?? []);
    const runner = html("div", { class: "runner" }, stack(seat, size));
    const keyframes = points
      .flatMap((point) => [{ ...offsetsOf(point), scale: 1 }, { scale: 1.28 }])
      .slice(0, -1);
    this.root.append(runner);
    const time = animate(runner, keyframes, HOP_TIME * points.length, { easing: "linear", fill: "forwards" });
    await sleep(time, signal).finally(() => runner.remove());
  }

  /** Throws captured pieces off a station. @param {string} place @param {number} seat @param {number} size */
  knockOff(place, seat, size) {
    const runner = html("div", { class: "runner" }, stack(seat, size));
    const away = { ...offsetsOf(POINTS[WAITING]), rotate: "300deg", opacity: 0 };
    this.root.append(runner);
    const time = animate(runner, [offsetsOf(POINTS[place]), { scale: 1.5, opacity: 1 }, away], 650, {
      fill: "forwards",
    });
    setTimeout(() => runner.remove(), time);
  }
}

/** @param {number} seat @param {number} size */
function stack(seat, size) {
  const pieces = Array.from({ length: size }, () => token("yut", seat));
  return html(
    "span",
    { class: "stack" },
    ...pieces,
    size > 1 && html("b", { "aria-hidden": "true" }, String(size)),
  );
}

/** @param {string} place */
function wayBack(place) {
  const arrow = html("span", { class: "way-back", "aria-hidden": "true" }, "→");
  const [from, to] = [POINTS[place], POINTS[RETRACED[place]]];
  arrow.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  return arrow;
}

/** @param {string} classes @param {string} from @param {string[]} [path] */
function route(classes, from, path = []) {
  return svg("polyline", { class: classes, points: pointList(routeOf(from, path)) });
}
