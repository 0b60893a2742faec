// Sending a position or a game as a link or as text, and pasting one in.

import { button, html } from "../dom.js";
import { formatRecord } from "../game/record.js";
import { t } from "../lang/language.js";
import { Dialog } from "./dialog.js";
import { linkTo, visitText } from "./links.js";

/** @import { App } from "../app.js" */

const EXAMPLES = "c3 c4 a1 f1 c3c5xf1\n\nyut Players=2 position fen 0,5,5,h/0,0,3,22 2 gae,yut move";

/** @param {App} app @param {string} [pasted] Text to open at once. */
export function openTransfer(app, pasted) {
  const { match } = app.controller;
  const input = html(
    "textarea",
    { rows: 3, spellcheck: "false", placeholder: EXAMPLES, "aria-label": t.share.input },
    pasted,
  );
  const open = () =>
    dialog.attempt(t.share.cannotOpen, async () => {
      const visited = await visitText(app, input.value, "pasted");
      dialog.close();
      app.show(visited);
    });
  const copyable = (
    /** @type {{ title: string, copy: string, send?: string }} */ labels,
    /** @type {string} */ text,
  ) => {
    const { title, send } = labels;
    const box = html("textarea", { rows: 2, readonly: true, "aria-label": title }, text);
    const copy = async () => {
      box.select();
      if (!isSecureContext) throw new Error(t.causes.notSecure);
      await navigator.clipboard.writeText(text).catch((cause) => {
        throw new Error(t.causes.noClipboard, { cause });
      });
      control.textContent = t.share.copied;
    };
    const control = button(
      { "aria-label": labels.copy },
      () => void dialog.attempt(t.share.cannotCopy, copy),
      t.share.copy,
    );
    // It fails when the person thinks better of it.
    const share = () => void navigator.share({ url: text }).catch(() => {});
    return section(
      title,
      box,
      control,
      send && "share" in navigator && button({ "aria-label": send }, share, t.share.send),
    );
  };
  // A resignation, a forfeit or an adjudication cannot be read from the moves.
  const ending =
    match.source && match.source.reason !== match.lines[0].at(-1)?.reason
      ? match.source
      : (match.concession ?? undefined);
  const position = { rules: match.rules, start: match.frame.fen, moves: [] };
  const dialog = new Dialog(
    t.share.title,
    copyable(t.share.game, linkTo(match.gameRecord(), ending)),
    match.line > 0 && copyable(t.share.sideLine, linkTo(match.record(match.plies))),
    copyable(t.share.position, linkTo(position)),
    copyable(t.share.movesText, formatRecord(match.gameRecord(), ending)),
    copyable(t.share.positionText, formatRecord(position)),
    section(
      t.share.paste,
      input,
      button({ class: "primary" }, () => void open(), t.share.open),
    ),
  );
  if (pasted) void open();
}

/** @param {string} title @param {import("../dom.js").Child[]} controls */
function section(title, ...controls) {
  return html("section", {}, html("h3", {}, title), html("div", { class: "row top copyable" }, ...controls));
}
