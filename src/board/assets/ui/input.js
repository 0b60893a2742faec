// Keys and pastes that no control has a use for, and taps and keys that were not meant twice.

import { isComposing, shortcutOf } from "./keys.js";
import { openTransfer } from "./transfer.js";

/** A second tap or press this soon, in ms, and a tap this near, in pixels, is half of a double one. */
const DOUBLE = { time: 450, reach: 24 };

/** @param {import("../app.js").App} app */
export function listenForInput(app) {
  // A control that was clicked keeps the focus, but the keys should still go to the game.
  let clicked = /** @type {Element | null} */ (null);
  /** The control, off the board, that Enter or Space would press. @param {EventTarget | null} target */
  const controlOf = (target) => {
    const control = target instanceof Element ? target.closest("button, input, summary") : null;
    return control?.closest(".board, .yut-main") || (control === clicked && !isInDialog()) ? null : control;
  };
  dropRepeats(() => app.controller.inputs, controlOf);
  addEventListener("keydown", () => document.documentElement.toggleAttribute("data-keyboard", true), true);
  // Before the control acts, which may take the clicked part of it off the page.
  const noteClick = (/** @type {MouseEvent} */ { detail, target }) => {
    if (detail > 0 && target instanceof Element)
      clicked = target.closest("label")?.control ?? target.closest("button");
  };
  document.addEventListener("click", noteClick, true);

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") clicked = null;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTakenBy(target)) return;
    const control = controlOf(target);
    const isOnBoard = target instanceof Element && target.closest(".board") !== null;
    if (isPress(key) && (control || isOnBoard)) return;
    const isAway = control !== null && !control.closest("#game");
    if (app.press(shortcutOf(event), isAway)) event.preventDefault();
  });

  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && !isTakenBy(target)) openTransfer(app, text);
  });
}

/**
 * What a press leaves under the finger or the focus is often the next move, so a second one is dropped, unless the
 * first did nothing. Controls that are meant to be pressed again say `data-repeats`.
 * @param {() => number} inputs How many choices and moves the game has taken.
 * @param {(target: EventTarget | null) => Element | null} controlOf
 */
function dropRepeats(inputs, controlOf) {
  const drop = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** Says whether a later event comes too soon after this one. @param {Event} event @param {Element | null} control Off the board. */
  const guardAfter = ({ target, timeStamp }, control) => {
    const before = inputs();
    const repeats = target instanceof Element && target.closest("[data-repeats]") !== null;
    const isPressed = control?.matches("button:not([aria-disabled=true])");
    return (/** @type {Event} */ next) =>
      !repeats && next.timeStamp - timeStamp < DOUBLE.time && (isPressed || inputs() !== before);
  };

  let isSecondTap = /** @type {(tap: MouseEvent) => boolean} */ (() => false);
  const judgeTap = (/** @type {MouseEvent} */ tap) => {
    // A key's click has no place.
    if (tap.detail === 0 || !(tap.target instanceof Element)) return;
    if (isSecondTap(tap)) return drop(tap);
    const isSoon = guardAfter(tap, tap.target.closest(".board") ? null : tap.target.closest("button"));
    isSecondTap = (next) =>
      Math.hypot(next.clientX - tap.clientX, next.clientY - tap.clientY) < DOUBLE.reach && isSoon(next);
  };
  addEventListener("click", judgeTap, true);
  // Or the second tap would still take the focus.
  addEventListener("mousedown", (tap) => isSecondTap(tap) && drop(tap), true);

  let isSecondPress = /** @type {((press: Event) => boolean) | null} */ (null);
  const judgeKey = (/** @type {KeyboardEvent} */ event) => {
    const { key, target, repeat } = event;
    if (isComposing(event)) return;
    const isTyping = target instanceof Element && target.matches("textarea, [type=text], [type=search]");
    if (!isPress(key) || (isTyping && (key === " " || target.matches("textarea")))) isSecondPress = null;
    else if (repeat || isSecondPress?.(event)) drop(event);
    else isSecondPress = guardAfter(event, controlOf(target));
  };
  addEventListener("keydown", judgeKey, true);
  addEventListener("pointerdown", () => (isSecondPress = null), true);
}

/** @param {string} key */
const isPress = (key) => key === " " || key === "Enter";

const isInDialog = () => document.querySelector("dialog[open]") !== null;

/** @param {EventTarget | null} target */
function isTakenBy(target) {
  return (
    isInDialog() || (target instanceof Element && target.closest("textarea, select, .protocol-log") !== null)
  );
}
