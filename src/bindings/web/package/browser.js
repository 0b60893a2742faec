// The entry for pages and workers.

import { connect } from "./client.js";
import { download, DownloadError } from "./download.js";
import { compile, locate } from "./files.js";

/**
 * A searching worker reads no messages, and shared memory needs special headers. But it can ask at any time
 * whether a blob's address still answers. WebKit can miss the revoking of an address that is being read just
 * then, so there are two, which the worker reads in turn.
 */
function raiseFlag() {
  // Firefox would parse an answer of no type as XML, and complain.
  const addresses = [1, 2].map(() => URL.createObjectURL(new Blob(["1"], { type: "text/plain" })));
  return { token: addresses.join(" "), lower: () => addresses.forEach((own) => URL.revokeObjectURL(own)) };
}

/** A worker must be of the page's origin, so one from elsewhere is run from a copy. @param {URL} file */
async function workerAddress(file) {
  if (file.origin === location.origin) return file.href;
  return URL.createObjectURL(new Blob([await download(file)], { type: "text/javascript" }));
}

/** @type {typeof import("./index.js").createEngine} */
export async function createEngine(onLine, options = {}) {
  const base = globalThis.document?.baseURI ?? location.href;
  const assets = options.assets === undefined ? undefined : new URL(options.assets, base);
  const module = await compile(locate("engine", assets), download);
  const address = await workerAddress(locate("worker", assets));
  try {
    const worker = new Worker(address, { type: "module" });
    /** @type {import("./client.js").Thread} */
    const thread = {
      post: (request) => worker.postMessage(request),
      listen(hear, fail) {
        worker.onmessage = ({ data }) => hear(data);
        worker.onerror = (event) => {
          event.preventDefault();
          const unloaded = new DownloadError(`the engine's worker cannot be loaded from ${address}`);
          fail(event.message ? new Error(event.message) : unloaded);
        };
      },
      end: () => worker.terminate(),
      raiseFlag,
      readNet: async (name) => download(locate(name, assets)),
    };
    return await connect(thread, module, onLine, options);
  } finally {
    URL.revokeObjectURL(address);
  }
}
