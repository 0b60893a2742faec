// Short notices in a row of their own, so that they cover nothing. The latest is the one on show.

import { button, byId, html } from "../dom.js";
import { t } from "../lang/language.js";

const SHOWN_FOR = 8000;

/** @import { Words } from "../dom.js" */

/** @param {Words} text @param {{ action?: { label: Words, run: () => void }, stays?: boolean }} [options] */
export function toast(text, { action, stays } = {}) {
  const list = byId("toasts");
  const span = html("span", {}, text);
  [...list.children].find((old) => old.firstChild?.textContent === span.textContent)?.remove();
  const dismiss = () => notice.remove();
  const act = () => {
    dismiss();
    action?.run();
  };
  const close = button({ "aria-label": () => t.page.dismiss }, dismiss, "×");
  const notice = html("div", { class: "toast" }, span, action && button({}, act, action.label), close);
  list.append(notice);
  if (!stays) setTimeout(dismiss, SHOWN_FOR);
  return dismiss;
}
