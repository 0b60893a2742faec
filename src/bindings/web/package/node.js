// The entry for Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { connect } from "./client.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

function raiseFlag() {
  const token = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  return { token, lower: () => void Atomics.store(token, 0, 1) };
}

/** @type {typeof import("./index.js").createEngine} */
export async function createEngine(onLine, options) {
  const module = await (compiled ??= readFile(new URL("./engine.wasm", import.meta.url)).then(
    WebAssembly.compile,
  ));
  // Node's own flags, such as --input-type, are not for this file.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  /** @type {import("./client.js").Thread} */
  const thread = {
    post: (request) => worker.postMessage(request),
    listen: (hear, fail) => void worker.on("message", hear).on("error", fail),
    end: () => void worker.terminate(),
    raiseFlag,
  };
  return connect(thread, module, onLine, options);
}
