// What `src/bindings/web/build target/web` wrote, and a static host as plain as can be.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "./server.js";

export const BUILT = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "web");
const FOLDER = "/some/folder/";

/** Like some real hosts, it serves no file of a type that it does not know. @type {Record<string, string | undefined>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".png": "image/png",
  ".wasm": "application/octet-stream",
  ".bin": "application/octet-stream",
};

/** The node count that the native engine is held to. */
export function benchNodes() {
  const source = readFileSync(`${ROOT}/src/core/engine/bench_count.rs`, "utf8");
  return Number(/BENCH_NODES: u64 = ([\d_]+)/.exec(source)?.[1].replaceAll("_", ""));
}

export async function startHost() {
  /** Files to serve in place of the built ones. @type {Map<string, string>} */
  const changed = new Map();
  /** @type {string[]} */
  const served = [];
  const read = (/** @type {string} */ name) =>
    changed.get(name) ?? readFileSync(path.join(BUILT, "site", name));
  const server = createServer(({ url = "" }, response) => {
    const name = url.startsWith(FOLDER) ? url.slice(FOLDER.length) || "index.html" : "outside the folder";
    try {
      const [body, type] = [read(name), TYPES[path.extname(name)]];
      if (!type) throw new Error("unknown type");
      response.writeHead(200, { "content-type": type }).end(body);
      served.push(name);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${FOLDER}`,
    /** The size, gzipped, of the files fetched so far. */
    bytes: () => [...new Set(served)].reduce((sum, name) => sum + gzipSync(read(name)).length, 0),
    /**
     * Uploads the service worker of a release in which one file differs, and gives a way to upload that file.
     * @param {string} name @param {RegExp} old @param {string} replacement
     */
    beginUpload(name, old, replacement) {
      const text = String(read(name)).replace(old, replacement);
      const [before, after] = [read(name), text].map((body) =>
        createHash("sha256").update(body).digest("hex"),
      );
      changed.set(
        "sw.js",
        String(read("sw.js")).replace('RELEASE = "', 'RELEASE = "next').replace(before, after),
      );
      return () => changed.set(name, text);
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * Runs in a page of the site. The bench's last line, and how long each `stop` of a running search took, in ms.
 * @param {string[]} games
 */
export async function exercise(games) {
  const { createEngine } = await import(new URL("package/browser.js", location.href).href);
  let hear = (/** @type {string} */ line) => void line;
  const engine = await createEngine((/** @type {string} */ line) => hear(line));
  /** @param {string} lines @param {RegExp} reply @returns {Promise<string>} */
  const ask = (lines, reply) =>
    new Promise((resolve) => {
      hear = (line) => void (reply.test(line) && resolve(line));
      engine.send(lines);
    });
  const stops = [];
  for (const game of games) {
    const position = `position startpos moves ${game === "yut" ? "yut mo gae" : "c3 e4"}`;
    await ask(`setoption name Game value ${game}\n${position}\ngo infinite`, /^info depth/);
    await new Promise((resolve) => setTimeout(resolve, 150 + 7 * stops.length));
    const start = performance.now();
    await ask("stop", /^bestmove (?!none)/);
    stops.push(performance.now() - start);
  }
  const bench = await ask("bench", /nodes/);
  engine.close();
  return { bench, stops, hasSharedMemory: typeof SharedArrayBuffer !== "undefined" };
}
