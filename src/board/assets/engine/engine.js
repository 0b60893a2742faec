// An engine that outlives its processes. Every request states all that it needs, so after a crash it is
// simply made again.

import { parseRules } from "../game/record.js";
import { t } from "../lang/language.js";
import { sleep } from "../motion.js";
import { words } from "../text.js";
import { Connection, health, EngineLost } from "./connection.js";
import { parseInfo, parseOption } from "./replies.js";

/** @import { Program, Wait } from "./connection.js" */
/** @import { Info, Option } from "./replies.js" */

/**
 * @typedef {object} Search
 * @property {string} rules
 * @property {string} position A whole `position` command.
 * @property {Record<string, string | number | boolean>} options Those that the engine does not declare are left out.
 * @property {number} [movetime]
 * @property {number} [nodes] A search by nodes begins from an empty table, and so repeats exactly.
 * @property {string} [limit] Words for `go`, in place of those two.
 * @property {string[]} [only] The moves to choose among.
 * @property {(lines: Info[]) => void} [report]
 */

/** How long past its due time an answer may come, in ms. */
const TIMEOUT = 15_000;
/** A limit in nodes or depth says nothing of time. */
const UNTIMED_TIMEOUT = 300_000;
/** Starting may take a download, or a bot's own slow start. */
const START_TIMEOUT = 120_000;
const MAX_RESTARTS = 2;
const RETRY_INTERVALS = { offline: 1000, full: 1000, download: 3000 };

export class Engine {
  /** From `id name`. */
  name = "";
  /** @type {Map<string, Option>} */
  declared = new Map();
  #program;
  #role;
  /** @type {Connection | null} */
  #connection = null;
  #rules = "";
  #optionsSent = "";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Program} program @param {string} role */
  constructor(program, role) {
    this.#program = program;
    this.#role = role;
  }

  /**
   * @param {string} rules
   * @param {string[]} lines
   * @param {AbortSignal} [signal]
   * @returns {Promise<string[]>} The answer to each `query` among the lines.
   */
  ask(rules, lines, signal) {
    const expected = lines.filter((line) => line.startsWith("query ")).length;
    return this.#run(rules, signal, async (connection) => {
      /** @type {string[]} */
      const answers = [];
      const read = (/** @type {string} */ line) =>
        line.startsWith("response") && answers.push(line.slice("response".length).trim()) === expected;
      await connection.exchange(lines, read, TIMEOUT);
      return answers;
    });
  }

  /** @param {Search} search @param {AbortSignal} signal @returns {Promise<{ move: string, lines: Info[] }>} */
  search({ rules, position, options, movetime, nodes, limit, only, report }, signal) {
    return this.#run(rules, signal, async (connection) => {
      await this.#configure(connection, options, nodes !== undefined);
      this.#wait(null);
      signal.throwIfAborted();
      const found = { move: "", lines: /** @type {Info[]} */ ([]) };
      const read = (/** @type {string} */ line) => {
        const info = parseInfo(line);
        if (info && info.rank <= found.lines.length + 1) {
          found.lines[info.rank - 1] = info;
          if (!signal.aborted) report?.(found.lines);
        }
        if (line.startsWith("bestmove")) found.move ||= words(line)[1]?.toLowerCase() ?? "none";
        return found.move !== "";
      };
      const stop = () => connection.send(["stop"]);
      const extent = limit ?? (nodes === undefined ? `movetime ${movetime}` : `nodes ${nodes}`);
      const go = `go ${extent}${only ? ` searchmoves ${only.join(" ")}` : ""}`;
      signal.addEventListener("abort", stop);
      await connection
        .exchange([position, go], read, limit || !movetime ? UNTIMED_TIMEOUT : movetime + TIMEOUT)
        .finally(() => signal.removeEventListener("abort", stop));
      return found;
    });
  }

  /** Whether the mover should `play`, offer a `draw` or `resign`. @param {Search} search @param {AbortSignal} signal */
  advice({ rules, position, options }, signal) {
    return this.#run(rules, signal, async (connection) => {
      await this.#configure(connection, options, false);
      this.#wait(null);
      let advice = "";
      const read = (/** @type {string} */ line) =>
        line.startsWith("response") && Boolean((advice = words(line)[1]));
      await connection.exchange([position, "query advice"], read, TIMEOUT);
      return advice;
    });
  }

  /** Ends the process once the requests made so far are done. A later request starts another. */
  release() {
    this.#queue = this.#queue.then(() => this.#disconnect());
  }

  /**
   * @template T
   * @param {string} rules
   * @param {AbortSignal | undefined} signal
   * @param {(connection: Connection) => Promise<T>} request
   */
  async #run(rules, signal, request) {
    const result = this.#queue.then(() => this.#persist(rules, signal, request));
    this.#queue = result.catch(() => {}).then(() => this.#wait(null));
    return result.finally(() => signal?.throwIfAborted());
  }

  /**
   * @template T
   * @param {string} rules
   * @param {AbortSignal | undefined} signal
   * @param {(connection: Connection) => Promise<T>} request
   */
  async #persist(rules, signal, request) {
    for (let restarts = 0; ;) {
      signal?.throwIfAborted();
      try {
        return await request(await this.#connect(rules));
      } catch (error) {
        // Replies to the failed request may still be on their way.
        if (error !== signal?.reason) this.#disconnect();
        if (!(error instanceof EngineLost)) throw error;
        if (error.kind === "crash" && restarts++ === MAX_RESTARTS) {
          throw new Error(t.causes.keepsFailing(t.protocol.roles[this.#role], error.message), {
            cause: error,
          });
        }
        if (error.kind === "crash") health.dispatchEvent(new Event("restart"));
        else {
          this.#wait(error.kind);
          await sleep(RETRY_INTERVALS[error.kind], signal);
        }
      }
    }
  }

  /** Other rules get another process, so that no option has to be set back. @param {string} rules */
  async #connect(rules) {
    if (this.#connection?.lost?.kind === "crash") throw this.#connection.lost;
    if (this.#connection && !this.#connection.lost && this.#rules === rules) return this.#connection;
    this.#disconnect();
    const connection = (this.#connection = new Connection(this.#program, this.#role));
    await connection.exchange(["ugi"], (line) => this.#readGreeting(line), START_TIMEOUT);
    const { game, options } = parseRules(rules);
    // A refusal fails the request that follows. `isready` would load a net, which only a search needs.
    connection.send(settingsOf(Object.entries({ Game: game, ...options })));
    this.#rules = rules;
    return connection;
  }

  /** @param {string} line */
  #readGreeting(line) {
    const option = parseOption(line);
    if (option) this.declared.set(option.name, option);
    if (line.startsWith("id name ")) this.name = line.slice("id name ".length).slice(0, 40);
    return line === "ugiok";
  }

  /**
   * A change of options also clears the engine's memory, or a low level would see what a higher one saw.
   * @param {Connection} connection
   * @param {Search["options"]} options
   * @param {boolean} afresh
   */
  async #configure(connection, options, afresh) {
    if (this.#optionsSent === "") await connection.exchange(["isready"], isReady, START_TIMEOUT);
    const known = [...this.declared.keys()].map((name) => name.toLowerCase());
    const taken = Object.entries(options).filter(([name]) => known.includes(name.toLowerCase()));
    const lines = [...settingsOf(taken), "uginewgame", "isready"];
    if (!afresh && lines.join() === this.#optionsSent) return;
    await connection.exchange(lines, isReady, TIMEOUT);
    this.#optionsSent = lines.join();
  }

  /** @param {Wait | null} cause */
  #wait(cause) {
    health.dispatchEvent(new CustomEvent("wait", { detail: [this.#role, cause] }));
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = null;
    this.#rules = this.#optionsSent = "";
  }
}

/** @param {[string, string | number | boolean][]} options */
const settingsOf = (options) => options.map(([name, value]) => `setoption name ${name} value ${value}`);

/** @param {string} line */
const isReady = (line) => line === "readyok";
