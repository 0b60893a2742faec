// One running engine, wherever it is: a process of yote-board's, or a worker of this page's.

import { t } from "../lang/language.js";
import { fromEngine } from "../text.js";
import { protocolLog } from "./protocol-log.js";

/** The `expert` is the built-in engine with the tables of `--tablebase`. @typedef {"builtin" | "expert" | "guest"} Program */

/** Messages are whole lines. Closing it ends the engine. @typedef {{ send: (message: string) => void, close: () => void }} Link */
/** Starts an engine. @typedef {(program: Program, receive: (message: string) => void, end: (why: EngineLost) => void) => Link} StartEngine */

const MAX_MESSAGE_LENGTH = 256 * 1024;
/** In ms. */
const TICK = 1000;
const ERROR_PREFIX = "info string error:";
/** The engine goes on without a table that is damaged or for other rules. */
const UNUSED_TABLE = /^(cannot read the )?tablebase /;

/** Why an engine cannot be had for now. @typedef {"full" | "offline" | "download"} Wait */

/**
 * Tells of a `restart`; of a `warning`, with its text as `detail`; and of a `wait`, with an engine's role and its
 * `Wait` as `detail`, or null for the latter once it is over.
 */
export const health = new EventTarget();

/** The engine read a line and refused it. */
export class Refusal extends Error {}

/** The engine is gone. Another may do the same work. */
export class EngineLost extends Error {
  /** @param {"crash" | Wait} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

export class Connection {
  /** Set once, as the page starts. @type {StartEngine} */
  static startEngine;
  /** Why it ended, once it has. @type {EngineLost | null} */
  lost = null;
  #role;
  #link;
  /** @type {{ read: (line: string) => void, fail: (error: unknown) => void } | null} */
  #reader = null;

  /** @param {Program} program @param {string} role Its name in the protocol log. */
  constructor(program, role) {
    this.#role = role;
    this.#link = Connection.startEngine(
      program,
      (message) => this.lost || this.#receive(message),
      (why) => this.#end(why),
    );
  }

  /** @param {string[]} lines */
  send(lines) {
    if (this.lost || lines.length === 0) return;
    const message = lines.join("\n");
    if (message.length > MAX_MESSAGE_LENGTH) throw new Refusal(t.causes.tooLong);
    protocolLog.add(this.#role, true, lines);
    this.#link.send(message);
  }

  /**
   * Sends `lines`, and hands each reply to `read` until it returns true.
   * @param {string[]} lines
   * @param {(line: string) => boolean} read
   * @param {number} timeout Milliseconds after which the engine counts as hung.
   * @returns {Promise<void>}
   */
  async exchange(lines, read, timeout) {
    if (this.lost) throw this.lost;
    // Counted in ticks, so that the time for which the browser froze the page is not held against the engine.
    let left = timeout;
    const deadline = setInterval(() => {
      if ((left -= TICK) <= 0) this.#end(new EngineLost("crash", t.causes.noAnswer));
    }, TICK);
    try {
      await new Promise((resolve, fail) => {
        this.#reader = { read: (line) => read(line) && resolve(undefined), fail };
        this.send(lines);
      });
    } finally {
      clearInterval(deadline);
      this.#reader = null;
    }
  }

  close() {
    this.#end(new EngineLost("offline", ""));
  }

  /** @param {string} message */
  #receive(message) {
    const lines = message
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    protocolLog.add(this.#role, false, lines);
    for (const line of lines) {
      const error = line.startsWith(ERROR_PREFIX) ? line.slice(ERROR_PREFIX.length).trim() : null;
      if (error === null) this.#read(line);
      else if (UNUSED_TABLE.test(error))
        health.dispatchEvent(new CustomEvent("warning", { detail: fromEngine(error) }));
      else this.#reader?.fail(new Refusal(fromEngine(error)));
    }
  }

  /** @param {string} line */
  #read(line) {
    try {
      this.#reader?.read(line);
    } catch (error) {
      this.#reader?.fail(error);
    }
  }

  /** @param {EngineLost} why */
  #end(why) {
    this.lost ??= why;
    this.#link.close();
    this.#reader?.fail(this.lost);
  }
}
