// The entry for pages and workers.

import { connect } from "./client.js";
import { download, DownloadError } from "./download.js";

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/** Not as a stream, which would need the host to know the media type. */
async function compile() {
  return WebAssembly.compile(await download(new URL("./engine.wasm", import.meta.url)));
}

/**
 * A searching worker reads no messages, and shared memory needs special headers. But it can ask at any time
 * whether a blob's address still answers.
 */
function raiseFlag() {
  // Firefox would parse an answer of no type as XML, and complain.
  const token = URL.createObjectURL(new Blob(["1"], { type: "text/plain" }));
  return { token, lower: () => URL.revokeObjectURL(token) };
}

/** @type {typeof import("./index.js").createEngine} */
export async function createEngine(onLine, options) {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = null;
    throw error;
  });
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  /** @type {import("./client.js").Thread} */
  const thread = {
    post: (request) => worker.postMessage(request),
    listen(hear, fail) {
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = (event) => {
        event.preventDefault();
        fail(
          event.message
            ? new Error(event.message)
            : new DownloadError("the engine's worker cannot be loaded"),
        );
      };
    },
    end: () => worker.terminate(),
    raiseFlag,
  };
  return connect(thread, module, onLine, options);
}
