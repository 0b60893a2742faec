// Keys and pastes that no control has a use for.

import { openTransfer } from "./transfer.js";

/** @param {import("../app.js").App} app */
export function listenForInput(app) {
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
    const isPress = key === " " || key === "Enter";
    const control = target instanceof Element ? target.closest("button, input, summary") : null;
    if (isPress && control && (control !== clicked || control.closest("[role=grid]"))) return;
    if (app.press(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
  });

  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && !isTakenBy(target)) openTransfer(app, text);
  });
}

/** @param {EventTarget | null} target */
function isTakenBy(target) {
  const isField = target instanceof Element && target.closest("textarea, select, .dialogue") !== null;
  return isField || document.querySelector("dialog[open]") !== null;
}
