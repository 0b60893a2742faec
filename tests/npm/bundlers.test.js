// The package in the projects that people have.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite5 from "vite5";
import * as vite7 from "vite7";
import webpack from "webpack";
import { launchChromium, launchFirefox, PATIENCE } from "../browser/support/browser.js";
import { createProject, host, page, PLAYED, program } from "./project.js";

const PACKAGE = "node_modules/yote-engine";
const chromium = await launchChromium();
after(() => chromium.close());

/** What the page's program logs. @param {string} address */
async function visit(address, browser = chromium) {
  const tab = await browser.newPage();
  try {
    const logged = tab.waitForEvent("console", {
      predicate: (message) => message.type() === "log",
      timeout: PATIENCE,
    });
    const thrown = new Promise((_, reject) => tab.on("pageerror", reject));
    const [text] = await Promise.all([
      Promise.race([logged.then((message) => message.text()), thrown]),
      tab.goto(address),
    ]);
    return String(text);
  } finally {
    await tab.close();
  }
}

/** @param {string} cwd @param {string} file */
const run = (cwd, file) =>
  execFileSync(process.execPath, [file], { cwd, encoding: "utf8", timeout: PATIENCE });

/** Only the files that the manual names. @param {string} root @param {string} folder */
function copyAssets(root, folder) {
  for (const file of ["engine.wasm", "worker.js", "yote-net.bin", "yut-net.bin"])
    cpSync(`${root}/${PACKAGE}/${file}`, `${root}/${folder}/${file}`);
  rmSync(`${root}/node_modules`, { recursive: true });
}

for (const [version, vite] of Object.entries({ 5: vite5, 7: vite7 })) {
  const files = { "index.html": page("./main.js"), "main.js": program() };

  /** @param {import("node:test").TestContext} t @param {string} root */
  const develop = async (t, root) => {
    // An earlier build has set it.
    delete process.env.NODE_ENV;
    const server = await vite.createServer({
      root,
      logLevel: "warn",
      server: { host: "127.0.0.1", port: 0 },
    });
    try {
      return await visit((await server.listen()).resolvedUrls?.local[0] ?? "");
    } finally {
      await server.close();
    }
  };

  test(`vite ${version} dev`, async (t) => assert.match(await develop(t, createProject(t, files)), PLAYED));

  test(`vite ${version} dev, in a workspace whose root holds the package`, async (t) => {
    const root = createProject(t, {
      "package.json": '{ "workspaces": ["app"] }',
      "app/package.json": "{}",
      "app/index.html": files["index.html"],
      "app/main.js": files["main.js"],
    });
    assert.match(await develop(t, `${root}/app`), PLAYED);
  });

  test(`vite ${version} build`, async (t) => {
    const root = createProject(t, files);
    await vite.build({ root, logLevel: "warn" });
    assert.match(await visit(await host(t, `${root}/dist`)), PLAYED);
  });
}

/** @param {import("webpack").Configuration} settings */
async function pack(settings) {
  const compiler = webpack({ performance: false, ...settings });
  const stats = await promisify(compiler.run.bind(compiler))();
  assert(!stats?.hasErrors() && !stats?.hasWarnings(), String(stats));
}

for (const mode of /** @type {const} */ (["development", "production"])) {
  test(`webpack for ${mode}, with the bundle on the page's origin and on another`, async (t) => {
    const context = createProject(t, { "src/index.js": program(), "dist/index.html": page("main.js", "") });
    await pack({ context, mode, output: { path: `${context}/dist` } });
    const [own, other] = [await host(t, `${context}/dist`), await host(t, context)];
    assert.match(await visit(own), PLAYED);
    writeFileSync(`${context}/index.html`, page(`${own}main.js`, ""));
    assert.match(await visit(other), PLAYED);
  });
}

test("webpack for Node", async (t) => {
  const context = createProject(t, { "src/index.js": program() });
  await pack({ context, mode: "production", target: "node", output: { path: `${context}/dist` } });
  assert.match(run(context, "dist/main.js"), PLAYED);
});

test("an import from a CDN, in Chromium and Firefox", async (t) => {
  const root = createProject(t, { "index.html": page("main.js") });
  writeFileSync(`${root}/main.js`, program(undefined, `${await host(t, `${root}/${PACKAGE}`)}browser.js`));
  const [address, firefox] = [await host(t, root), await launchFirefox()];
  t.after(() => firefox.close());
  assert.match(await visit(address), PLAYED);
  assert.match(await visit(address, firefox), PLAYED);
});

for (const format of /** @type {const} */ (["esm", "iife"])) {
  test(`esbuild for a page, as ${format}: with assets, and an error that asks for them`, async (t) => {
    const type = format === "esm" ? "module" : "";
    const root = createProject(t, {
      "with.js": program({ assets: "engine" }),
      "without.js": program(),
      "out/with.html": page("with.js", type),
      "out/without.html": page("without.js", type),
    });
    const entryPoints = ["with.js", "without.js"];
    await esbuild.build({
      absWorkingDir: root,
      entryPoints,
      bundle: true,
      minify: true,
      format,
      outdir: "out",
    });
    copyAssets(root, "out/engine");
    const address = await host(t, root);
    assert.match(await visit(`${address}out/with.html`), PLAYED);
    assert.match(await visit(`${address}out/without.html`), /engine\.wasm .*`assets`/);
  });
}

for (const format of /** @type {const} */ (["esm", "cjs"])) {
  test(`esbuild for Node, as ${format}: with assets, and an error that asks for them`, async (t) => {
    const root = createProject(t, { "with.js": program({ assets: "my engine" }), "without.js": program() });
    const suffix = format === "esm" ? ".mjs" : ".cjs";
    await esbuild.build({
      absWorkingDir: root,
      entryPoints: ["with.js", "without.js"],
      bundle: true,
      platform: "node",
      format,
      outdir: "out",
      outExtension: { ".js": suffix },
    });
    copyAssets(root, "my engine");
    assert.match(run(root, `out/with${suffix}`), PLAYED);
    assert.match(run(root, `out/without${suffix}`), /engine\.wasm .*`assets`/);
  });
}
