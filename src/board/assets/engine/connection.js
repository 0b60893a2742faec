// One engine process, reached through one WebSocket. Closing the socket ends the process.

import { dialogue } from "./dialogue.js";

/** @typedef {"builtin" | "guest"} Program */

// The server's close codes.
const ENGINE_FAILED = 4000;
const NO_ROOM = 4001;

const MAX_MESSAGE_LENGTH = 256 * 1024;
const ERROR_PREFIX = "info string error:";

/** The engine read a line and refused it. */
export class Refusal extends Error {}

/** The engine is gone. Another may do the same work. */
export class Lost extends Error {
  /** @param {"crash" | "full" | "offline"} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

export class Connection {
  /** Why it ended, once it has. @type {Lost | null} */
  lost = null;
  #role;
  #socket;
  /** @type {string[]} */
  #unsent = [];
  /** @type {{ read: (line: string) => void, fail: (error: Error) => void } | null} */
  #reader = null;

  /** @param {Program} program @param {string} role Its name in the dialogue. */
  constructor(program, role) {
    this.#role = role;
    this.#socket = new WebSocket(`ws://${location.host}/connect/${program}`);
    this.#socket.onopen = () => this.#unsent.splice(0).forEach((message) => this.#socket.send(message));
    this.#socket.onmessage = (event) => this.#receive(String(event.data));
    this.#socket.onclose = ({ code, reason }) => {
      const kind = code === ENGINE_FAILED ? "crash" : code === NO_ROOM ? "full" : "offline";
      this.#end(new Lost(kind, reason));
    };
  }

  /** @param {string[]} lines */
  send(lines) {
    if (this.lost || lines.length === 0) return;
    const message = lines.join("\n");
    if (message.length > MAX_MESSAGE_LENGTH) throw new Refusal("the game is too long to send to the engine");
    dialogue.add(this.#role, true, lines);
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(message);
    else this.#socket.send(message);
  }

  /**
   * Sends `lines`, and hands each reply to `read` until it returns true.
   * @param {string[]} lines
   * @param {(line: string) => boolean} read
   * @param {number} patience Milliseconds after which the engine counts as hung.
   * @returns {Promise<void>}
   */
  async exchange(lines, read, patience) {
    if (this.lost) throw this.lost;
    const deadline = setTimeout(() => this.#end(new Lost("crash", "it did not answer")), patience);
    try {
      await new Promise((resolve, fail) => {
        this.#reader = { read: (line) => read(line) && resolve(undefined), fail };
        this.send(lines);
      });
    } finally {
      clearTimeout(deadline);
      this.#reader = null;
    }
  }

  close() {
    this.#end(new Lost("offline", "closed"));
  }

  /** @param {string} message */
  #receive(message) {
    const lines = message
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    dialogue.add(this.#role, false, lines);
    for (const line of lines) {
      if (line.startsWith(ERROR_PREFIX))
        this.#reader?.fail(new Refusal(line.slice(ERROR_PREFIX.length).trim()));
      else this.#reader?.read(line);
    }
  }

  /** @param {Lost} why */
  #end(why) {
    this.lost ??= why;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#reader?.fail(this.lost);
  }
}
