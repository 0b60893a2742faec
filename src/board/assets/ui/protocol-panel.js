// The protocol lines between this page and its engines.

import { button, fill, html, select } from "../dom.js";
import { protocolLog } from "../engine/protocol-log.js";

const ENGINES = ["referee", "player", "expert", "guest", "analyst", "reviewer"];
/** An engine can write faster than a page can be laid out. */
const REDRAW_INTERVAL = 150;

export class ProtocolPanel {
  title = "Protocol";
  #engine = "all";
  #log = html("div", { class: "protocol-log", tabindex: 0, role: "group", "aria-label": "Protocol lines" });
  #isDue = false;

  constructor() {
    const choose = (/** @type {string} */ engine) => {
      this.#engine = engine;
      this.#draw();
    };
    const filter = select(
      [["all", "Every engine"], ...ENGINES.map((name) => /** @type {[string, string]} */ ([name, name]))],
      "all",
      choose,
    );
    filter.ariaLabel = "Engine";
    this.root = html(
      "section",
      {},
      html(
        "div",
        { class: "row" },
        filter,
        button({}, () => protocolLog.clear(), "Clear"),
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
      return html("div", { class: sent && "sent" }, html("i", {}, `${engine} ${sent ? "←" : "→"} `), text);
    });
    fill(log, ...lines);
    if (atEnd) log.scrollTop = log.scrollHeight;
    this.#isDue = false;
  }
}
