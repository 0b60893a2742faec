// The engine's worker: carries out requests on the WebAssembly module, one at a time.
// It imports and fetches nothing, so that it can be copied like any asset, and run from its text.

/** @import { Flag, WorkerReport, WorkerRequest } from "./client.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} send
 * @property {() => number} resume
 */

// The module's `State` and `Task`, by their numbers.
const STATES = /** @type {const} */ (["idle", "interrupted", "needs net", "quit"]);
const TASKS = /** @type {const} */ (["finite search", "endless search", "query"]);
/** In ms. Each look at a blob's address is a round trip to another process. */
const POLL_INTERVAL = 40;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
/** @type {Exports} */
let engine;
/** By name. @type {Map<string, Uint8Array>} */
const nets = new Map();
/** The first is being carried out, or waits for a net. @type {{ line?: string, flag?: Flag["token"] | null }[]} */
const requests = [];
let [isStopped, nextPoll, polls] = [false, 0, 0];

/** @param {WorkerReport} report */
const post = (report) => postMessage(report);
/** WebAssembly's addresses arrive as signed numbers. @param {number} address @param {number} length */
const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);
/** @param {number} address @param {number} length */
const textAt = (address, length) => decoder.decode(bytesAt(address, length));

/** @param {Flag["token"]} flag */
function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 0;
  const request = new XMLHttpRequest();
  try {
    request.open("GET", flag.split(" ")[polls++ % 2], false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const host = {
  now: () => performance.now(),
  /** @param {number} address @param {number} length */
  reply: (address, length) => post(textAt(address, length)),
  /** @param {number} task */
  begin: (task) => post({ task: TASKS[task] }),
  /** @param {number} address @param {number} length */
  request_net(address, length) {
    const name = textAt(address, length);
    if (!nets.has(name)) post({ needs: name });
    return nets.has(name);
  },
  /** @param {number} name @param {number} length @param {number} address @param {number} room */
  read_net(name, length, address, room) {
    const net = nets.get(textAt(name, length)) ?? new Uint8Array();
    if (net.length <= room) bytesAt(address, net.length).set(net);
    return net.length;
  },
  should_stop() {
    const { flag } = requests[0];
    if (isStopped || !flag || (typeof flag === "string" && performance.now() < nextPoll)) return isStopped;
    isStopped = !isRaised(flag);
    nextPoll = performance.now() + POLL_INTERVAL;
    return isStopped;
  },
};

/** @param {string} line */
function send(line) {
  const bytes = encoder.encode(line);
  bytesAt(engine.reserve(bytes.length), bytes.length).set(bytes);
  return engine.send();
}

function work() {
  for (; requests.length > 0; requests.shift()) {
    const { line, flag } = requests[0];
    [isStopped, nextPoll] = [flag === null, performance.now() + POLL_INTERVAL];
    const state = STATES[line === undefined ? engine.resume() : send(line)];
    if (state === "needs net") return;
    if (flag !== undefined || state === "quit") post({ state });
  }
}

globalThis.onmessage = (/** @type {MessageEvent<WorkerRequest>} */ { data }) => {
  if ("module" in data) {
    if (!isRaised(data.flag))
      throw new Error("no search could be stopped: the page's policy must allow connect-src blob:");
    engine = /** @type {Exports} */ (new WebAssembly.Instance(data.module, { host }).exports);
    post({ state: "idle" });
  } else if ("net" in data) {
    nets.set(data.name, data.net);
    work();
  } else if (requests.push(data) === 1) work();
};
