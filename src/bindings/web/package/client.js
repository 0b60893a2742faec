// Outside the worker: starts it, and brings it the nets that it asks for.

import { Inbox } from "./inbox.js";

/** @import { Engine, EngineOptions } from "./index.js" */

/** What the worker can look at in the middle of a search. @typedef {{ token: string | Int32Array, lower: () => void }} Flag */
/** @typedef {"finite search" | "endless search" | "query"} Task */

/**
 * A line, or with none the rest of an interrupted search. What may take long has a flag, and ends when that
 * is lowered; `null` is one that is lowered already.
 * @typedef {{ line?: string, flag?: Flag["token"] | null }} LineRequest
 */
/** @typedef {{ module: WebAssembly.Module, flag: Flag["token"] } | { name: string, net: Uint8Array } | LineRequest} WorkerRequest */

/** A request with a flag has begun its task, or has ended. @typedef {{ task: Task } | { state: "idle" | "interrupted" | "quit" }} Progress */
/** A line of reply, the name of a net, or how far the worker has got. @typedef {string | { needs: string } | Progress} WorkerReport */

/**
 * @typedef {object} Thread
 * @property {(request: WorkerRequest) => void} post
 * @property {(hear: (report: WorkerReport) => void, fail: (error: Error) => void) => void} listen
 * @property {() => void} end
 * @property {() => Flag} raiseFlag
 * @property {(name: string) => Promise<Uint8Array>} readNet
 */

/**
 * @param {Thread} thread
 * @param {WebAssembly.Module} module
 * @param {(line: string) => void} onLine
 * @param {EngineOptions} options
 * @returns {Promise<Engine>}
 */
export async function connect(thread, module, onLine, { onError }) {
  const inbox = new Inbox(thread, onLine);
  const flag = thread.raiseFlag();
  try {
    if (typeof onLine !== "function")
      throw new TypeError("createEngine takes a function, to hand each line to");
    let hasStarted = false;
    await new Promise((resolve, reject) => {
      const fail = (/** @type {Error} */ error) => {
        if (inbox.isClosed) return;
        inbox.close();
        if (!hasStarted) return reject(error);
        if (!onError) throw error;
        onError(error);
      };
      const hear = (/** @type {WorkerReport} */ report) => {
        if (inbox.isClosed) return;
        if (!hasStarted) resolve((hasStarted = true));
        else if (typeof report === "string" || !("needs" in report)) inbox.hear(report);
        else thread.readNet(report.needs).then((net) => thread.post({ name: report.needs, net }), fail);
      };
      thread.listen(hear, fail);
      thread.post({ module, flag: flag.token });
    });
  } catch (error) {
    inbox.close();
    throw error;
  } finally {
    flag.lower();
  }
  return { send: (lines) => inbox.send(lines), close: () => inbox.close() };
}
