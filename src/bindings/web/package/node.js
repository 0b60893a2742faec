// The entry for Node.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { connect } from "./client.js";
import { ADVICE, compile, locate } from "./files.js";

/** The two names of a browser's worker that `worker.js` uses. */
const PRELUDE = `"use strict";
const { parentPort } = require("node:worker_threads");
globalThis.postMessage = (report) => parentPort.postMessage(report);
parentPort.on("message", (data) => globalThis.onmessage({ data }));
`;

function raiseFlag() {
  const token = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  return { token, lower: () => void Atomics.store(token, 0, 1) };
}

/** @param {URL} file */
async function read(file) {
  try {
    return new Uint8Array(await readFile(file));
  } catch (cause) {
    throw new Error(`${file} cannot be read: ${/** @type {Error} */ (cause).message}. ${ADVICE}`, { cause });
  }
}

/** @param {string | URL} folder */
const toUrl = (folder) =>
  typeof folder === "string" && !folder.startsWith("file:") ? pathToFileURL(folder) : new URL(folder);

/** @type {typeof import("./index.js").createEngine} */
export async function createEngine(onLine, options = {}) {
  const assets = options.assets === undefined ? undefined : toUrl(options.assets);
  const module = await compile(locate("engine", assets), read);
  const source = new TextDecoder().decode(await read(locate("worker", assets)));
  // Node's own flags, such as --input-type, are not for this script.
  const worker = new Worker(PRELUDE + source, { eval: true, execArgv: [] });
  /** @type {import("./client.js").Thread} */
  const thread = {
    post: (request) => worker.postMessage(request),
    listen: (hear, fail) => void worker.on("message", hear).on("error", fail),
    end: () => void worker.terminate(),
    raiseFlag,
    readNet: async (name) => read(locate(name, assets)),
  };
  return connect(thread, module, onLine, options);
}
