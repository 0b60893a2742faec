// Line icons on a 24 by 24 grid.

import { button, html, svg } from "../dom.js";

const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  hint: "M9.5 21h5M9 17.5h6c0-3.5 3.5-4.5 3.5-8.5a6.5 6.2 0 0 0-13 0c0 4 3.5 5 3.5 8.5z",
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "m15 6-7 6 7 6",
  forward: "m9 6 7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  plus: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  menu: "M4 6h16M4 12h16M4 18h16",
  again: "M5 12a7 7 0 1 0 2.5-5.4L4 10m0-5v5h5",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  statistics: "M5 20v-7m7 7V4m7 16V9",
  chances: "M3 9h18v6H3zM13 9v6",
  graph: "m3 16 6-7 5 6 7-9",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2 1-1.2 1.8m0 3v.1",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5m-6 5v5",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  close: "m6 6 12 12M18 6 6 18",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}

/** A button whose label shows where the style sheet has room for it. @param {Icon} name @param {import("../dom.js").Words} label @param {() => void} press */
export function iconButton(name, label, press) {
  const attributes = { class: "tool", title: label, "aria-label": label };
  return button(attributes, press, icon(name), html("span", { class: "tool-label" }, label));
}
