// The four sticks on their mat.

import { fill, html, set } from "../dom.js";
import { ko } from "../lang/ko.js";
import { t } from "../lang/language.js";
import { animate, sleep } from "../motion.js";
import { RESULTS } from "./notation.js";

const STICKS = 4;
const MARKED = 0;

/** A result's name, with its Korean one if that is another. @param {string} result */
export function resultLabel(result) {
  const [name, hangul] = [t.yut.results[result], ko.yut.results[result]];
  return name === hangul ? [name] : [name, " ", html("span", { lang: "ko" }, hangul)];
}

export class Sticks {
  #sticks = Array.from({ length: STICKS }, () => html("span", { class: "stick" }));
  #caption = html("span", { class: "mat-caption" });
  root = html(
    "div",
    { class: "mat", "aria-hidden": "true" },
    html("span", { class: "sticks" }, ...this.#sticks),
    this.#caption,
  );

  /**
   * @param {string | undefined} result The latest throw.
   * @param {number} ply When it was made: the same throw always lies the same way.
   * @param {boolean} backDo
   * @param {boolean} landed
   */
  render(result, ply, backDo, landed) {
    const flat = flatSticks(result, ply);
    this.#sticks.forEach((stick, at) => {
      set(stick, { "data-flat": flat.includes(at), "data-marked": backDo && at === MARKED });
      stick.style.rotate = result ? `${scatter(ply, at) * 9}deg` : "";
      stick.style.translate = result ? `0 ${scatter(ply, at + STICKS) * 7}%` : "";
    });
    fill(this.#caption, ...(result && landed ? resultLabel(result) : []));
  }

  /** @param {AbortSignal} signal */
  async toss(signal) {
    const times = this.#sticks.map((stick, at) => {
      const tumble = (
        /** @type {number} */ rise,
        /** @type {number} */ turns,
        /** @type {number} */ size,
      ) => ({
        transform: `translateY(${-rise}%) rotate(${(1 - turns) * (at % 2 ? 200 : -160)}deg) rotateY(${turns * 720}deg) scale(${size})`,
      });
      return animate(
        stick,
        [tumble(0, 0, 0.9), tumble(38, 0.5, 1.3), tumble(0, 1, 1), tumble(4, 1, 1.03), tumble(0, 1, 1)],
        520 + at * 45,
      );
    });
    await sleep(Math.max(...times), signal);
  }
}

/** The marked stick alone is back-do, so a plain do shows one of the others. @param {string | undefined} result @param {number} ply */
function flatSticks(result, ply) {
  if (!result || result === "backdo") return [MARKED];
  const first = 1 + (ply % (STICKS - 1));
  return Array.from({ length: RESULTS[result].flat }, (_, at) => (first + at) % STICKS);
}

/** A number from −1 to 1 that looks random. @param {number} ply @param {number} index */
const scatter = (ply, index) => Math.sin(ply * 12.9 + index * 78.2);
