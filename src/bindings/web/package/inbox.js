// Lines that wait while the worker is busy, and the three that may go ahead: `isready`, `stop` and `quit`.
// It keeps the order of the native engine's inbox. What kind of search runs, the engine itself tells.

/** @import { Flag, Progress, Task, Thread } from "./client.js" */

const MAY_TAKE_LONG = /^(go|bench|ponderhit|query\s+perft)\b/i;
/** How long `isready` and `quit` wait for a perft, in ms. */
const QUERY_PATIENCE = 1000;

/** @param {string} line @param {string} command */
const is = (line, command) => line.toLowerCase() === command;

export class Inbox {
  /** @type {string[]} */
  #waiting = [];
  /**
   * What the worker is doing. It has a task while lines may go ahead of it.
   * @type {{ line?: string, flag: Flag, task?: Task, isPutOff?: boolean } | null}
   */
  #running = null;
  /** Whether an endless search is to go on when no line waits. */
  #isInterrupted = false;
  /** Whether an endless search has yet to give its `bestmove`. */
  #owesMove = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #patience;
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
    // The engine takes U+0085 for a space, and JavaScript does not.
    const spaced = lines.replaceAll("\u0085", " ");
    for (const line of spaced.split("\n").map((line) => line.trim())) {
      if (!line || this.#hasQuit || this.isClosed) continue;
      this.#hasQuit = is(line, "quit");
      this.#waiting.push(line);
    }
    this.#feed();
    this.#interrupt();
    // No reply comes from inside `send`.
    queueMicrotask(() => this.#answerReady());
  }

  close() {
    this.isClosed = true;
    this.#waiting = [];
    // A browser lets a busy worker run on for seconds after it is told to end.
    this.#endTask();
    this.#thread.end();
  }

  /** @param {string | Progress} report */
  hear(report) {
    if (typeof report === "string") this.#reply(report);
    else if ("state" in report) {
      if (report.state === "quit") return this.close();
      this.#endTask();
      this.#isInterrupted = report.state === "interrupted";
      this.#feed();
    } else if (report.task === "query") {
      this.#patience = setTimeout(() => this.#begin(report.task), QUERY_PATIENCE);
    } else this.#begin(report.task);
  }

  /** @param {string} line */
  #reply(line) {
    if (this.#running?.isPutOff) return;
    // The task is over, so whatever the host sends on seeing its answer keeps its place.
    if (this.#running && !line.startsWith("info")) this.#running.task = undefined;
    if (line.startsWith("bestmove")) this.#owesMove = false;
    this.#onLine(line);
  }

  /** @param {Task} task */
  #begin(task) {
    if (task === "endless search") this.#owesMove = true;
    if (this.#running) this.#running.task = task;
    this.#interrupt();
    this.#answerReady();
  }

  #endTask() {
    clearTimeout(this.#patience);
    this.#running?.flag.lower();
    this.#running = null;
  }

  /** Hands over the lines up to the first that may take long. */
  #feed() {
    if (this.#running || this.isClosed) return;
    const long = this.#waiting.findIndex((line) => MAY_TAKE_LONG.test(line));
    for (const line of this.#waiting.splice(0, long < 0 ? Infinity : long)) this.#thread.post({ line });
    const line = this.#waiting.shift();
    if (line === undefined && !this.#isInterrupted) return;
    this.#running = { line, flag: this.#thread.raiseFlag() };
    const isStopped = !/^query/i.test(line ?? "") && this.#waiting.some((line) => is(line, "stop"));
    this.#thread.post({ line, flag: isStopped ? null : this.#running.flag.token });
  }

  /** Ends the running task, if a waiting line calls for that. */
  #interrupt() {
    if (!this.#running?.task) return;
    const { line = "", flag, task } = this.#running;
    const passed = this.#passed();
    if (task !== "endless search" && is(this.#waiting[passed - 1] ?? "", "quit")) {
      this.#waiting = this.#waiting.filter((line) => is(line, "isready") || is(line, "quit"));
      flag.lower();
    } else if (task === "query" && this.#owesMove && this.#waiting.some((line) => is(line, "stop"))) {
      // The search before it is to answer at once, so the count begins again after that.
      this.#running = { flag, isPutOff: true };
      this.#waiting.unshift("stop", line);
      flag.lower();
    } else if (passed < this.#waiting.length) flag.lower();
  }

  #answerReady() {
    if (!this.#running?.task) return;
    const passed = this.#passed();
    const all = this.#waiting;
    this.#waiting = all.filter((line, at) => at >= passed || !is(line, "isready"));
    for (let count = all.length - this.#waiting.length; count > 0 && !this.isClosed; count--)
      this.#onLine("readyok");
  }

  /** How many of the waiting lines leave the running task to go on. The next one ends or interrupts it. */
  #passed() {
    const task = this.#running?.task;
    const first = this.#waiting.findIndex((line) =>
      task === "endless search" ? !is(line, "isready") : task === "finite search" && is(line, "stop"),
    );
    return first < 0 ? this.#waiting.length : first;
  }
}
