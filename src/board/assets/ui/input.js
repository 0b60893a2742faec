// Keys and pastes that no control has a use for, and taps and keys that were not meant twice.

import { openTransfer } from "./transfer.js";

/** A second tap this soon, in ms, and this near, in pixels, is half of a double tap. */
const DOUBLE_TAP = { time: 450, reach: 24 };

/** @param {import("../app.js").App} app */
export function listenForInput(app) {
  dropRepeats();
  addEventListener("keydown", () => document.documentElement.toggleAttribute("data-keyboard", true), true);
  // A control that was clicked keeps the focus, but Space should then still throw the sticks.
  let clicked = /** @type {Element | null} */ (null);
  document.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element)
      clicked = target.closest("label")?.control ?? target.closest("button");
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") clicked = null;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTakenBy(target)) return;
    const control = target instanceof Element ? target.closest("button, input, summary") : null;
    if (isPress(key) && control && (control !== clicked || control.closest(".board"))) return;
    if (app.press(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
  });

  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && !isTakenBy(target)) openTransfer(app, text);
  });
}

/** What a press leaves under the finger is often the next move. Controls that are meant to be pressed again say `data-repeats`. */
function dropRepeats() {
  const drop = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @type {MouseEvent | null} */
  let first = null;
  const isSecond = (/** @type {MouseEvent} */ tap) =>
    first !== null &&
    tap.timeStamp - first.timeStamp < DOUBLE_TAP.time &&
    Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < DOUBLE_TAP.reach;
  const judge = (/** @type {MouseEvent} */ tap) => {
    // A key's click has no place.
    if (tap.detail === 0 || !(tap.target instanceof Element)) return;
    if (isSecond(tap)) return drop(tap);
    first = tap.target.closest("button:not([data-repeats], [aria-disabled=true])") ? tap : null;
  };
  addEventListener("click", judge, true);
  // Or the second tap would still take the focus.
  addEventListener("mousedown", (tap) => isSecond(tap) && drop(tap), true);
  const isTyping = (/** @type {Event} */ { target }) => target instanceof HTMLTextAreaElement;
  addEventListener("keydown", (key) => key.repeat && isPress(key.key) && !isTyping(key) && drop(key), true);
}

/** @param {string} key */
const isPress = (key) => key === " " || key === "Enter";

/** @param {EventTarget | null} target */
function isTakenBy(target) {
  const isField = target instanceof Element && target.closest("textarea, select, .protocol-log") !== null;
  return isField || document.querySelector("dialog[open]") !== null;
}
