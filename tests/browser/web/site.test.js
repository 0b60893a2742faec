import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { AS_IT_IS, launchChromium, launchFirefox, PATIENCE } from "../support/browser.js";
import { benchNodes, exercise, startHost } from "../support/site.js";
import { Tab } from "../support/tab.js";

for (const [name, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox })) {
  describe(`the site in ${name}`, () => {
    /** @type {import("playwright-core").Browser} */
    let browser;
    before(async () => void (browser = await launch()));
    after(() => browser.close());

    /** @param {import("node:test").TestContext} t @param {"block"} [serviceWorkers] */
    async function visit(t, fragment = "", serviceWorkers) {
      const host = await startHost();
      const context = await browser.newContext({
        ...AS_IT_IS,
        viewport: { width: 390, height: 664 },
        serviceWorkers,
      });
      context.setDefaultTimeout(PATIENCE);
      /** @type {string[]} */
      const faults = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on(
        "request",
        (request) =>
          request
            .url()
            .replace(/^blob:/, "")
            .startsWith(new URL(host.url).origin) || faults.push(request.url()),
      );
      t.after(async () => {
        await context.close();
        host.stop();
        assert.deepEqual(faults, []);
      });
      const page = await context.newPage();
      await page.goto(host.url + fragment);
      const isKept = () =>
        page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
      return { host, page, isKept, tab: await new Tab(page).settled() };
    }

    test("after one visit both games play with the host gone, even if the cache was cleared meanwhile", async (t) => {
      const { host, page, tab, isKept } = await visit(t);
      await isKept();
      const files = () =>
        page.evaluate(async () => {
          const [name] = await caches.keys();
          return name ? (await (await caches.open(name)).keys()).length : 0;
        });
      const whole = await files();
      await page.evaluate(async () => caches.delete((await caches.keys())[0]));
      await tab.reload();
      for (const start = Date.now(); (await files()) < whole; await page.waitForTimeout(100))
        assert(Date.now() - start < PATIENCE, "the cache was not refilled");
      host.stop();
      await tab.tap("c3");
      await tab.sees("2 / 2");
      await page.goto(`${host.url}index.html?from=home-screen`);
      await tab.sees("2 / 2");
      await tab.openPanel("Analysis");
      await page.getByLabel("Live analysis").check();
      await page.getByRole("img", { name: /White \d+%, draw \d+%, Black \d+%/ }).waitFor();
      await tab.turnTo("Yut Nori");
      await tab.press("Throw");
      await page.getByRole("img", { name: /Red \d+%, Blue \d+%/ }).waitFor();
      assert.equal((await tab.moves()).length, 1);
    });

    for (const game of ["yote", "yut"]) {
      if (name !== "Chromium") break;
      test(`a first visit plays ${game} after fetching under 2 MB`, async (t) => {
        const { host, tab } = await visit(t, `#${game}_moves`, "block");
        await tab.press("Play from here");
        await tab.press("Engines");
        await tab.press("Start");
        await tab.page.locator(".moves button").nth(3).waitFor();
        assert(host.bytes() < 2_000_000, `${host.bytes()} bytes`);
      });
    }

    test("a link opens, and an update waits for the whole release and keeps the game", async (t) => {
      const { host, page, tab, isKept } = await visit(t, "#yote_moves_c3_c4_a1");
      await tab.sees("Shared game");
      await tab.press("Play from here");
      await tab.press("Friends");
      await tab.press("Start");
      await isKept();
      const finishUpload = host.beginUpload("lang/en.js", /'s turn/, " is next");
      const state = await page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const { installing } = registration;
        while (installing?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
        return registration.waiting?.state ?? "refused";
      });
      assert.equal(state, "refused");
      finishUpload();
      await tab.reload();
      await tab.sees("Black's turn");
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await tab.button("Update").click();
      await tab.sees("Black is next");
      assert.deepEqual(await tab.moves(), ["c3", "c4", "a1"]);
      assert.equal((await page.evaluate(() => caches.keys())).length, 1);
    });

    test("with no shared memory a search stops, and the bench counts as the native one", async (t) => {
      const { page } = await visit(t);
      const { bench, hasSharedMemory } = await page.evaluate(exercise, ["yote", "yut"]);
      assert.deepEqual([parseInt(bench), hasSharedMemory], [benchNodes(), false]);
    });

    if (name === "Chromium") {
      test("a net that is slow or cannot be had is told of, and the game goes on when it comes", async (t) => {
        const { page, tab } = await visit(t, "", "block");
        const held = new Promise(
          (resolve) => void page.context().route("**/yote-net.bin", resolve, { times: 1 }),
        );
        await tab.tap("c3");
        await tab.sees("Downloading the engine…");
        await (await held).abort();
        await tab.sees("The engine could not be downloaded.");
        await tab.sees("2 / 2");
        assert.equal(await page.locator(".toast").count(), 0);
      });

      test("an update does not take a game that is not saved", async (t) => {
        const { host, page, tab, isKept } = await visit(t);
        await tab.newGame("Friends");
        await isKept();
        await tab.fillStorage();
        await tab.tap("a1 f5 a2");
        host.beginUpload("lang/en.js", /'s turn/, " is next")();
        await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
        await tab.press("Update");
        await tab.sees("1 game is not saved. An update would lose that.");
        assert.deepEqual(await tab.moves(), ["a1", "f5", "a2"]);
      });

      test("it may be installed, under its name in the chosen language", async (t) => {
        const { page, tab } = await visit(t);
        const session = await page.context().newCDPSession(page);
        const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
        assert.deepEqual(
          installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
          [],
        );
        assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
        await page.getByRole("button", { name: "Menu" }).click();
        await tab.press("Settings");
        await page.getByLabel("Language").selectOption("한국어");
        assert.match((await session.send("Page.getAppManifest")).data ?? "", /요테와 윷놀이/);
      });
    }
  });
}
