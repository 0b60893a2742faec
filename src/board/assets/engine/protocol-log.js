// The latest lines to and from every engine of this tab.

/** @typedef {{ engine: string, sent: boolean, text: string }} Line */

const KEPT_LINES = 400;
const LONGEST_LINE = 2000;

class ProtocolLog extends EventTarget {
  /** Each engine has its own, so that a talkative one does not push out the rest. @type {Map<string, Line[]>} */
  #byEngine = new Map();

  /** @param {string} engine @param {boolean} sent @param {string[]} texts */
  add(engine, sent, texts) {
    const lines = texts.slice(-KEPT_LINES).map((text) => ({
      engine,
      sent,
      text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text,
    }));
    for (const key of [engine, "all"])
      this.#byEngine.set(key, [...this.lines(key), ...lines].slice(-KEPT_LINES));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} engine An engine's role, or `all`. */
  lines(engine) {
    return this.#byEngine.get(engine) ?? [];
  }

  clear() {
    this.#byEngine.clear();
    this.dispatchEvent(new Event("change"));
  }
}

export const protocolLog = new ProtocolLog();
