// Short notices in a row of their own, so that they cover nothing. The latest is the one on show.

import { button, byId, html } from "../dom.js";

const SHOWN_FOR = 8000;

/** @param {string} text @param {{ action?: import("../game/kinds.js").Action, stays?: boolean }} [options] */
export function toast(text, { action, stays } = {}) {
  const list = byId("toasts");
  [...list.children].find((old) => old.firstChild?.textContent === text)?.remove();
  const dismiss = () => notice.remove();
  const act = () => {
    dismiss();
    action?.run();
  };
  const close = button({ "aria-label": "Dismiss" }, dismiss, "×");
  const notice = html(
    "div",
    { class: "toast" },
    html("span", {}, text),
    action && button({}, act, action.label),
    close,
  );
  list.append(notice);
  if (!stays) setTimeout(dismiss, SHOWN_FOR);
  return dismiss;
}
