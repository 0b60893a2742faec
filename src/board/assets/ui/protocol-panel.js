// The protocol lines between this page and its engines.

import { button, fill, html, select, set } from "../dom.js";
import { protocolLog } from "../engine/protocol-log.js";
import { t } from "../lang/language.js";

/** An engine can write faster than a page can be laid out. */
const REDRAW_INTERVAL = 150;

export class ProtocolPanel {
  title = () => t.protocol.title;
  #engine = "all";
  #log = html("div", {
    class: "protocol-log",
    tabindex: 0,
    role: "group",
    "aria-label": () => t.protocol.lines,
  });
  #isDue = false;

  constructor() {
    const choose = (/** @type {string} */ engine) => {
      this.#engine = engine;
      this.#draw();
    };
    /** @type {[string, () => string][]} */
    const roles = Object.keys(t.protocol.roles).map((role) => [role, () => t.protocol.roles[role]]);
    const filter = select([["all", () => t.protocol.all], ...roles], "all", choose);
    set(filter, { "aria-label": () => t.protocol.engine });
    this.root = html(
      "section",
      {},
      html(
        "div",
        { class: "row" },
        filter,
        button(
          {},
          () => protocolLog.clear(),
          () => t.protocol.clear,
        ),
      ),
      this.#log,
    );
    protocolLog.addEventListener("change", () => this.render());
  }

  render() {
    if (this.#isDue || this.root.hidden) return;
    this.#isDue = true;
    setTimeout(() => this.#draw(), REDRAW_INTERVAL);
  }

  #draw() {
    const log = this.#log;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    const lines = protocolLog.lines(this.#engine).map(({ engine, sent, text }) => {
      return html(
        "div",
        { class: sent && "sent" },
        html("i", {}, `${t.protocol.roles[engine]} ${sent ? "←" : "→"} `),
        text,
      );
    });
    fill(log, ...lines);
    if (atEnd) log.scrollTop = log.scrollHeight;
    this.#isDue = false;
  }
}
