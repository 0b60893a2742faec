// Sending a position or a game as a link or as text, and pasting one in.

import { button, html } from "../dom.js";
import { formatRecord } from "../game/record.js";
import { Dialog } from "./dialog.js";
import { linkTo, visitText } from "./links.js";

/** @import { App } from "../app.js" */

const EXAMPLES = "c3 c4 a1 f1 c3c5xf1\nor\nyut Players=2 position fen 0,5,5,h/0,0,3,22 2 gae,yut move";

/** @param {App} app @param {string} [pasted] Text to open at once. */
export function openTransfer(app, pasted) {
  const { match } = app.controller;
  const input = html(
    "textarea",
    { rows: 3, spellcheck: "false", placeholder: EXAMPLES, "aria-label": "Text to open" },
    pasted,
  );
  const open = () =>
    dialog.attempt("That cannot be opened", async () => {
      const visited = await visitText(app, input.value, "Pasted");
      dialog.close();
      app.show(visited);
    });
  const copyable = (/** @type {string} */ title, /** @type {string} */ text) => {
    const isLink = title.startsWith("Link");
    const box = html("textarea", { rows: 2, readonly: true, "aria-label": title }, text);
    const copy = async () => {
      box.select();
      if (!isSecureContext) throw new Error("this site is not on HTTPS, so copy the selected text yourself");
      await navigator.clipboard.writeText(text);
      control.textContent = "Copied";
    };
    const label = title.toLowerCase();
    const control = button(
      { "aria-label": `Copy ${label}` },
      () => void dialog.attempt("It was not copied", copy),
      "Copy",
    );
    // It fails when the person thinks better of it.
    const share = () => void navigator.share({ url: text }).catch(() => {});
    return section(
      title,
      box,
      control,
      isLink && "share" in navigator && button({ "aria-label": `Send ${label}` }, share, "Send"),
    );
  };
  // A forfeit or an adjudication cannot be read from the moves.
  const ending =
    match.source && match.source.reason !== match.lines[0].at(-1)?.reason ? match.source : undefined;
  const position = { rules: match.rules, start: match.frame.fen, moves: [] };
  const dialog = new Dialog(
    "Share and paste",
    copyable("Link to the game", linkTo(match.gameRecord(), ending)),
    match.line > 0 && copyable("Link to this side line", linkTo(match.record(match.plies))),
    copyable("Link to the position", linkTo(position)),
    copyable("Moves", formatRecord(match.gameRecord())),
    copyable("Position", formatRecord(position)),
    section(
      "Paste a link, a position or a move list",
      input,
      button({ class: "primary" }, () => void open(), "Open"),
    ),
  );
  if (pasted) void open();
}

/** @param {string} title @param {import("../dom.js").Child[]} controls */
function section(title, ...controls) {
  return html("section", {}, html("h3", {}, title), html("div", { class: "row top" }, ...controls));
}
