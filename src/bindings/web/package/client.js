// Outside the worker: does for the protocol what a worker that is busy searching cannot.

import { DownloadError } from "./download.js";

/** @import { Engine, EngineOptions } from "./index.js" */
/** @import { WorkerRequest, Report } from "./instance.js" */

/** What the worker can look at in the middle of a search. @typedef {{ token: unknown, lower: () => void }} Flag */

/**
 * @typedef {object} Thread
 * @property {(request: WorkerRequest) => void} post
 * @property {(hear: (report: Report) => void, fail: (error: Error) => void) => void} listen
 * @property {() => void} end
 * @property {() => Flag} raiseFlag
 */

/** @typedef {{ line: string, flag: Flag, hasBegun: boolean, isStopped: boolean }} Search */

const LONG = /^(go|bench|query\s+perft)\b/i;
const ENDS_ENDLESS = /^(position|moves|setoption|u[gc]inewgame|go|stop|quit)\b/i;
const PONDER = /\sponder\b/i;

/** @param {string} line */
const isEndless = (line) =>
  /^go\b/i.test(line) &&
  (/\s(infinite|ponder)\b/i.test(line) || !/\s(depth|nodes|movetime|(p\d|w|b)time)\b/i.test(line));

/**
 * @param {Thread} thread
 * @param {WebAssembly.Module} module
 * @param {(line: string) => void} onLine
 * @param {EngineOptions} [options]
 * @returns {Promise<Engine>}
 */
export async function connect(thread, module, onLine, { onError } = {}) {
  const client = new Client(thread, onLine);
  const flag = thread.raiseFlag();
  try {
    if (typeof onLine !== "function")
      throw new TypeError("createEngine takes a function, to hand each line to");
    let hasStarted = false;
    await new Promise((resolve, reject) => {
      const fail = (/** @type {Error} */ error) => {
        client.close();
        if (!hasStarted) return reject(error);
        if (!onError) throw error;
        onError(error);
      };
      const hear = (/** @type {Report} */ report) => {
        if (!hasStarted) resolve((hasStarted = true));
        else if (typeof report === "string" || report.stage !== "download failed") client.hear(report);
        else if (!client.isClosed) fail(new DownloadError(report.message));
      };
      thread.listen(hear, fail);
      thread.post({ module, flag: flag.token });
    });
  } catch (error) {
    client.close();
    throw error;
  } finally {
    flag.lower();
  }
  return { send: (lines) => client.send(lines), close: () => client.close() };
}

class Client {
  /** Those not yet finished, the running one first. @type {Search[]} */
  #searches = [];
  /** The search that awaits its end, though it may have run out of things to do. @type {Search | null} */
  #endless = null;
  /** How many `isready` are to be answered as soon as a search runs. */
  #unanswered = 0;
  #hasQuit = false;
  isClosed = false;
  #thread;
  #onLine;

  /** @param {Thread} thread @param {(line: string) => void} onLine */
  constructor(thread, onLine) {
    this.#thread = thread;
    this.#onLine = onLine;
  }

  /** @param {string} lines */
  send(lines) {
    for (const line of lines.split("\n").map((line) => line.trim())) {
      if (line && !this.#hasQuit && !this.isClosed) this.#take(line);
    }
  }

  close() {
    this.isClosed = true;
    // A browser lets a busy worker run on for seconds after it is told to end.
    this.#searches.forEach(stop);
    this.#thread.end();
  }

  /** @param {Report} report */
  hear(report) {
    if (this.isClosed) return;
    if (typeof report === "string") return this.#onLine(report);
    if (report.stage === "quit") return this.close();
    if (report.stage === "searching") this.#searches[0].hasBegun = true;
    if (report.stage === "searched") this.#searches.shift()?.flag.lower();
    this.#answerReady();
  }

  /** @param {string} line */
  #take(line) {
    if (/^isready\b/i.test(line) && this.#searches.some(({ isStopped }) => !isStopped)) {
      this.#unanswered += 1;
      return queueMicrotask(() => this.#answerReady());
    }
    this.#hasQuit = /^quit\b/i.test(line);
    if (this.#hasQuit || /^stop\b/i.test(line)) this.#searches.forEach(stop);
    const endless = this.#endless;
    const isHit = /^ponderhit\b/i.test(line);
    if (isHit && !PONDER.test(endless?.line ?? "")) return;
    if (endless) stop(endless);
    this.#endless = null;
    if (!isHit) this.#post(line, false);
    // The line needed the worker but does not end the search, which goes on from what its table holds.
    if (endless && !ENDS_ENDLESS.test(line))
      this.#post(isHit ? endless.line.replace(PONDER, "") : endless.line, true);
  }

  /** @param {string} line @param {boolean} resumes */
  #post(line, resumes) {
    if (!LONG.test(line)) return this.#thread.post({ line });
    const search = { line, flag: this.#thread.raiseFlag(), hasBegun: false, isStopped: false };
    this.#searches.push(search);
    if (isEndless(line)) this.#endless = search;
    this.#thread.post({ line, flag: search.flag.token, resumes });
  }

  #answerReady() {
    const running = this.#searches.at(0);
    if (running && (!running.hasBegun || running.isStopped)) return;
    for (; this.#unanswered > 0 && !this.isClosed; this.#unanswered--) this.#onLine("readyok");
  }
}

/** @param {Search} search */
function stop(search) {
  search.isStopped = true;
  search.flag.lower();
}
