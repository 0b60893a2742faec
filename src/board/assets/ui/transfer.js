// Copying a position or a game out of the page, and pasting one in.

import { button, html } from "../dom.js";
import { formatRecord, parseRecord } from "../game/record.js";
import { Dialog } from "./dialog.js";

/** @import { App } from "../app.js" */

const EXAMPLES = "c3 c4 a1 f1 c3c5xf1\nor\nyut Players=2 position fen 0,5,5,h/0,0,3,22 2 gae,yut move";

/** @param {App} app @param {string} [pasted] Text to open at once. */
export function openTransfer(app, pasted) {
  const { match } = app.director;
  const input = html(
    "textarea",
    { rows: 3, spellcheck: "false", placeholder: EXAMPLES, "aria-label": "Text to open" },
    pasted,
  );
  const open = () =>
    dialog.attempt("That cannot be opened", async () => {
      const record = parseRecord(input.value, match.rules);
      const title = record.moves.length > 0 ? "Pasted game" : "Pasted position";
      const visited = await app.desk.visit(record, { title, names: [] });
      dialog.close();
      app.director.show(visited);
    });
  const copyable = (/** @type {string} */ title, /** @type {string} */ text) => {
    const box = html("textarea", { rows: 3, readonly: true, "aria-label": title }, text);
    const copy = async () => {
      box.select();
      await navigator.clipboard.writeText(text);
      control.textContent = "Copied";
    };
    const control = button(
      { "aria-label": `Copy ${title.toLowerCase()}` },
      () => void dialog.attempt("It was not copied", copy),
      "Copy",
    );
    return section(title, box, control);
  };
  const dialog = new Dialog(
    "Copy and paste",
    copyable("Position", formatRecord({ rules: match.rules, start: match.frame.fen, moves: [] })),
    copyable("Moves", formatRecord(match.record(match.plies))),
    section(
      "Paste a position or a move list",
      input,
      button({ class: "primary" }, () => void open(), "Open"),
    ),
  );
  if (pasted) void open();
}

/** @param {string} title @param {HTMLElement} box @param {HTMLElement} control */
function section(title, box, control) {
  return html("section", {}, html("h3", {}, title), html("div", { class: "row top" }, box, control));
}
