// axe-core finds nothing serious on any screen.

import assert from "node:assert/strict";
import test from "node:test";
import axe from "axe-core";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { asStorage, DEAD_DRAW, playing, savedGame } from "./support/samples.js";

closeBrowserAtEnd();

/** Runs in the page, with axe loaded. */
async function seriousFaults() {
  await Promise.allSettled(
    document
      .getAnimations()
      .filter(({ effect }) => effect?.getTiming().iterations === 1)
      .map(({ finished }) => finished),
  );
  const { violations } = await /** @type {typeof axe} */ (Reflect.get(window, "axe")).run({
    resultTypes: ["violations"],
  });
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) =>
    nodes.map(({ html, any }) => `${id}: ${html} ${any[0]?.message ?? ""}`),
  );
}

const LOOKS = {
  "a light phone": {
    colorScheme: "light",
    hasTouch: true,
    isMobile: true,
    viewport: { width: 360, height: 640 },
  },
  "a dark desktop": { colorScheme: "dark" },
};

for (const [look, context] of Object.entries(/** @type {Record<string, object>} */ (LOOKS))) {
  test(`every screen passes on ${look}`, async (t) => {
    const storage = {
      ...playing("yote", "c3 c4 a1 f1 f5 c4c2xa1", { players: ["human", "human"] }),
      ...asStorage({ "yote-board.saved.b": savedGame("yut", "do", { seed: 2 }) }),
      "yote-board.saved.damaged": "{",
    };
    const { tab } = await openBoard(t, { context, storage });
    await tab.page.evaluate(axe.source);
    /** @type {string[]} */
    const faults = [];
    const check = async (/** @type {string} */ screen) =>
      faults.push(...(await tab.page.evaluate(seriousFaults)).map((fault) => `${screen}: ${fault}`));

    for (const name of [
      "New game",
      "How to play",
      "Your games",
      "Resign",
      "Share and paste",
      "Statistics",
      "Recorded games",
      "Settings",
    ]) {
      await (["New game", "How to play"].includes(name) ? tab.press(name) : tab.openDialog(name));
      if (name === "New game") {
        await tab.page.getByRole("combobox", { name: "Black" }).selectOption("matched");
        await tab.tapOn(tab.page.getByText("House rules"));
      }
      if (name === "Recorded games") {
        const buffer = Buffer.from("rules,p1,p2,moves\nyote,a,b,c3\n");
        await tab.page
          .locator("[type=file]")
          .setInputFiles({ name: "games.csv", mimeType: "text/csv", buffer });
        await tab.sees("1–1 of 1 game");
      }
      await check(name);
      if (name === "Your games") await tab.press("Select").then(() => check("Select"));
      await tab.press("Close");
    }
    if (await tab.button("Menu").isVisible()) {
      await tab.press("Menu");
      await check("Menu");
      await tab.press("Close");
    }
    await check("Yote, with a notice");
    await tab.openPanel("Review");
    await tab.press("Review this game");
    await tab.sees("Accuracy");
    await tab.tapOn(tab.page.locator(".mistake").first());
    await check("Review");
    await tab.openPanel("Protocol");
    await tab.sees("referee", ".protocol-log");
    await check("Protocol");

    await tab.playFrom("0,0,1,24/0,0,0,3/0,0,0,14/0,0,h,22 1 - throw moves yut gae");
    await tab.tapOn(tab.page.locator("[data-place='1']"));
    await tab.openPanel("Moves");
    await check("Yut Nori");
    await tab.openPanel("Analysis");
    await tab.page.getByLabel("Live analysis").check();
    await tab.page.locator(".variation").first().waitFor();
    await check("Analysis");
    await tab.playFrom("19,h,h,h/0,0,0,3 1 do move");
    await tab.press("Move for me");
    await check("The end");
    await tab.playFrom(DEAD_DRAW, "Computer", { Black: "9" });
    await tab.tap("a1 a2");
    await tab.sees("offers a draw");
    await check("An offer");
    await tab.openDialog("Settings");
    await tab.page.getByLabel("Language").selectOption(look.includes("phone") ? "한국어" : "Français");
    await check("Another language");
    assert.deepEqual(faults, []);
  });
}
