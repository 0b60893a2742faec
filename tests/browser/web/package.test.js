// The npm package, installed as a user would. `.ci/npm` has the protocol and the bundlers.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { eventually } from "../support/browser.js";
import { ROOT } from "../support/server.js";
import { benchNodes, BUILT } from "../support/site.js";

const cwd = mkdtempSync(`${tmpdir()}/yote-package-`);
after(() => rmSync(cwd, { recursive: true }));
writeFileSync(`${cwd}/package.json`, '{ "type": "module" }');
writeFileSync(`${cwd}/entry.js`, 'export * from "yote-engine";');
const tarball = readdirSync(BUILT).find((name) => /^yote-engine-[\d.]+\.tgz$/.test(name));
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", `${BUILT}/${tarball}`], { cwd });
/** @type {typeof import("../../../src/bindings/web/package/index.js")} */
const { createEngine } = await import(`${cwd}/entry.js`);

/** @param {import("node:test").TestContext} t */
async function start(t) {
  /** @type {string[]} */
  const lines = [];
  const engine = await createEngine((line) => lines.push(line));
  t.after(engine.close);
  const hears = (/** @type {RegExp} */ reply) =>
    eventually(String(reply), () => lines.some((line) => reply.test(line)));
  return { engine, lines, hears };
}

test("the bench counts as the native one", async (t) => {
  const { engine, hears, lines } = await start(t);
  engine.send("bench");
  await hears(/nodes/);
  assert.equal(parseInt(lines[0]), benchNodes());
});

test("an endless search goes on after a query, ends with a new position, and gives one bestmove", async (t) => {
  const { engine, lines, hears } = await start(t);
  engine.send("go infinite\nquery turn");
  await eventually("it searches on", () => /^response p1[^]*^info depth 8/m.test(lines.join("\n")));
  engine.send("position startpos moves c3\nquery turn");
  await hears(/^response p2/);
  assert.equal(lines.filter((line) => line.startsWith("bestmove")).length, 1);
});

test("an interrupted search keeps its words, and ends with an undo", async (t) => {
  const { engine, lines, hears } = await start(t);
  engine.send("setoption name Level value 1\nmoves c3\ngo infinite full searchmoves a1 f5\nquery turn");
  await eventually("it searches on", () => /^response p2[^]*^info depth 8/m.test(lines.join("\n")));
  engine.send("undo\nquery turn");
  await hears(/^response p1/);
  assert.match(lines.filter((line) => line.startsWith("bestmove")).join(), /^bestmove (a1|f5)$/);
  assert(lines.every((line) => !line.startsWith("info") || / pv (a1|f5)/.test(line)));
});

test("a search can be stopped whatever space surrounds its go", async (t) => {
  const { engine, hears } = await start(t);
  engine.send("\u0085go infinite");
  await hears(/^info depth/);
  engine.send("stop");
  await hears(/^bestmove/);
});

test("what is sent on hearing a bestmove is answered before its quit", async () => {
  /** @type {string[]} */
  const lines = [];
  const engine = await createEngine((line) => {
    lines.push(line);
    if (line.startsWith("bestmove")) engine.send("query turn\nquit");
  });
  engine.send("go nodes 100");
  await eventually("the query is answered", () => lines.includes("response p1"));
});

test("a program that closes its engine exits, and its types are checked", () => {
  const readme = readFileSync(`${cwd}/node_modules/yote-engine/README.md`, "utf8");
  const example = /```js\n([^`]*)```/.exec(readme)?.[1] ?? "";
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", example], {
    cwd,
    encoding: "utf8",
  });
  assert.match(output, /^bestmove [a-f][1-5]$/m);

  writeFileSync(`${cwd}/use.ts`, `${example}engine.send(7);\n`);
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--skipLibCheck", "use.ts"];
  const { stdout } = spawnSync(`${ROOT}/tests/browser/node_modules/.bin/tsc`, options, {
    cwd,
    encoding: "utf8",
  });
  assert.match(stdout, /^use.ts\S+ error TS2345: Argument of type 'number'.*\n$/);
});
