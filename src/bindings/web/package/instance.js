// Inside the worker: carries out requests on the WebAssembly module, one at a time.

import { DownloadError } from "./download.js";

/**
 * @typedef {object} WorkerRequest
 * @property {WebAssembly.Module} [module] In the first request only, with a flag that is raised.
 * @property {string} [line]
 * @property {unknown} [flag] Given with a search, which ends when it is lowered.
 * @property {boolean} [resumes] Whether the line takes up an interrupted search, whose `bestmove` is then dropped.
 */

/** A line of reply, or how far the worker has got. @typedef {string | { stage: "ready" | "searching" | "searched" | "quit" | "download failed", message?: string }} Report */
/** @typedef {{ memory: WebAssembly.Memory, reserve: (length: number) => number, send: () => void }} Exports */

/** A net is most of the engine's size, so each is read only when its game is about to be played. Some hosts serve no `.net`. */
const NETS = {
  yote: new URL("./yote-net.bin", import.meta.url),
  yut: new URL("./yut-net.bin", import.meta.url),
};

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * @param {(report: Report) => void} post
 * @param {(flag: any) => boolean} isRaised
 * @param {number} pollInterval The least time between two looks at a flag, in ms.
 * @param {(file: URL) => Promise<Uint8Array>} read
 * @returns {(request: WorkerRequest) => void}
 */
export function serve(post, isRaised, pollInterval, read) {
  /** @type {Exports} */
  let engine;
  /** @type {WorkerRequest} */
  let current = {};
  let [isStopped, nextPoll] = [false, 0];
  /** @type {keyof typeof NETS} */
  let game = "yote";
  /** By file name. @type {Map<string, Uint8Array>} */
  const nets = new Map();

  // WebAssembly's addresses arrive as signed numbers.
  const bytesAt = (/** @type {number} */ address, /** @type {number} */ length) =>
    new Uint8Array(engine.memory.buffer, address >>> 0, length);
  const host = {
    now: () => performance.now(),
    /** @param {number} address @param {number} length */
    reply(address, length) {
      const line = decoder.decode(bytesAt(address, length));
      if (current.resumes && line.startsWith("bestmove")) current.resumes = false;
      else post(line);
    },
    /** @param {number} name @param {number} length @param {number} address @param {number} room */
    read_net(name, length, address, room) {
      const net = nets.get(decoder.decode(bytesAt(name, length))) ?? new Uint8Array();
      if (net.length <= room) bytesAt(address, net.length).set(net);
      return net.length;
    },
    should_stop() {
      if (isStopped || !current.flag || performance.now() < nextPoll) return isStopped;
      isStopped = !isRaised(current.flag);
      nextPoll = performance.now() + pollInterval;
      return isStopped;
    },
  };

  /** @param {string} line */
  async function fetchNetFor(line) {
    const [, chosen] =
      /^setoption\s+name\s+game\s+value\s+(yote|yut)(-phased)?$/.exec(line.toLowerCase()) ?? [];
    if (chosen === "yote" || chosen === "yut") game = chosen;
    const needed = line === "bench" ? "yote" : /^(go|isready)\b/i.test(line) && game;
    if (needed && !nets.has(`${needed}.net`)) nets.set(`${needed}.net`, await read(NETS[needed]));
  }

  /** @param {WorkerRequest} request */
  async function handle(request) {
    const { module, line = "", flag } = request;
    if (module) {
      if (!isRaised(flag))
        throw new Error("no search could be stopped: the page's policy must allow connect-src blob:");
      engine = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
      return post({ stage: "ready" });
    }
    await fetchNetFor(line);
    [current, isStopped, nextPoll] = [request, false, performance.now() + pollInterval];
    const bytes = encoder.encode(line);
    bytesAt(engine.reserve(bytes.length), bytes.length).set(bytes);
    if (flag) post({ stage: "searching" });
    engine.send();
    if (flag) post({ stage: "searched" });
    if (/^quit\b/i.test(line)) post({ stage: "quit" });
  }

  let queue = Promise.resolve();
  // Thrown outside a promise, an error reaches whoever started the worker.
  const crash = (/** @type {unknown} */ error) =>
    queueMicrotask(() => {
      if (!(error instanceof DownloadError)) throw error;
      post({ stage: "download failed", message: error.message });
    });
  return (request) => {
    queue = queue.then(() => handle(request));
    queue.catch(crash);
  };
}
