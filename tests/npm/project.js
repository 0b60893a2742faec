// A user's project with the package installed, and a static host for it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { BUILT } from "../browser/support/site.js";

/** @import { TestContext } from "node:test" */

/**
 * The user's code. It needs both nets, and a search that can be stopped.
 * @param {typeof import("../../src/bindings/web/package/index.js").createEngine} createEngine
 * @param {{ assets?: string }} [options]
 */
async function play(createEngine, options) {
  let hear = (/** @type {string} */ line) => void line;
  const engine = await createEngine((line) => hear(line), options);
  /** @param {string} lines @param {RegExp} reply */
  const ask = (lines, reply) =>
    new Promise((resolve) => {
      hear = (line) => void (reply.test(line) && resolve(line));
      engine.send(lines);
    });
  await ask("go infinite searchmoves c3 a1", /^info/);
  const yote = await ask("stop", /^bestmove/);
  const yut = await ask("setoption name Game value yut\nmoves gae\ngo nodes 100", /^bestmove/);
  engine.close();
  return `${yote}, ${yut}`;
}

export const PLAYED = /^bestmove (c3|a1), bestmove gae@0$/m;

/** A module that logs how `play` went. @param {{ assets?: string }} [options] */
export const program = (options, from = "yote-engine") => `import { createEngine } from "${from}";
(${play})(createEngine, ${JSON.stringify(options)}).catch(String).then((text) => console.log(text));`;

/** @param {string} script */
export const page = (script, type = "module") =>
  `<!doctype html><link rel="icon" href="data:,"><script type="${type}" src="${script}"></script>`;

/** Gives the folder. @param {TestContext} t @param {Record<string, string>} files */
export function createProject(t, files) {
  const cwd = mkdtempSync(`${tmpdir()}/yote project-`);
  t.after(() => rmSync(cwd, { recursive: true, maxRetries: 5 }));
  for (const [name, text] of Object.entries({ "package.json": "{}", ...files })) {
    mkdirSync(path.dirname(`${cwd}/${name}`), { recursive: true });
    writeFileSync(`${cwd}/${name}`, text);
  }
  const tarball = readdirSync(BUILT).find((name) => name.endsWith(".tgz"));
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", `${BUILT}/${tarball}`], { cwd });
  return cwd;
}

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** Serves a folder to any origin, as a CDN does, and gives its address. @param {TestContext} t @param {string} folder */
export async function host(t, folder) {
  const server = createServer(({ url = "" }, response) => {
    const file = path.join(folder, new URL(url, "http://host").pathname.replace(/\/$/, "/index.html"));
    response.setHeader("access-control-allow-origin", "*");
    try {
      const body = readFileSync(file);
      response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}
