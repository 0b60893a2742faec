import assert from "node:assert/strict";
import test from "node:test";
import { LANGUAGES } from "../../src/board/assets/lang/language.js";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { faultsOfLayout, untranslated } from "./support/layout.js";
import { asStorage, DEAD_DRAW, playing, sample } from "./support/samples.js";

closeBrowserAtEnd();

/** @import { Tab } from "./support/tab.js" */

const SIZES = [
  [320, 568],
  [360, 640],
  [390, 664],
  [667, 375],
  [844, 390],
];
const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } };
const ESSENTIALS = ".board, .status, .yut-main, .chip, .hand, .toast, .top-bar button, dialog footer";

/** @param {Tab} tab @param {string} language */
function speak({ page }, language) {
  return page.evaluate(async (language) => {
    (await import(`${location.origin}/store/settings.js`)).changeSettings({ language });
  }, language);
}

/** In Korean, any word in Latin letters has gone past the language files. @param {Tab} tab @param {string} language @param {string} essentials */
async function faultsIn({ page }, language, essentials) {
  const faults = language === "ko" ? await page.evaluate(untranslated) : [];
  return [...faults, ...(await page.evaluate(faultsOfLayout, essentials))];
}

/** @param {Tab} tab @param {string} essentials @param {string[]} languages */
async function fitsEveryPhone(tab, essentials = `${ESSENTIALS}, .toolbar`, languages = ["ko", "fr", "en"]) {
  const faults = [];
  for (const [width, height] of SIZES.toReversed()) {
    await tab.page.setViewportSize({ width, height });
    for (const language of languages) {
      await speak(tab, language);
      const found = await faultsIn(tab, language, essentials);
      faults.push(...found.map((fault) => `${language}, ${width} by ${height}: ${fault}`));
    }
  }
  assert.deepEqual(faults, []);
}

test("Yote fits every phone, with news, a warning, the bar and a notice", async (t) => {
  const { tab } = await openBoard(t, { context: PHONE });
  await tab.playFrom("yote RemoveFromHand=true c3 c4 a1 f1 a2 f5 c3c5xh");
  await fitsEveryPhone(tab);
  await tab.openPanel("Analysis");
  await tab.page.getByLabel("Live analysis").check();
  await tab.playFrom("yote a1 f5 a1a2 f5f4 a2a1 f4f5");
  await tab.sees("This position has stood twice.");
  await fitsEveryPhone(tab);
  for (const [code, { share }] of Object.entries(LANGUAGES)) {
    await speak(tab, code);
    await tab.page.evaluate(() => ["", "yote_moves_c3_c3"].forEach((hash) => (location.hash = hash)));
    await tab.sees(share.badLink("|").split("|")[0].trim());
    await fitsEveryPhone(tab, ESSENTIALS, [code]);
    await tab.tapOn(tab.page.locator(".toast button"));
  }
});

test("with empty hands a phone still shows each side's colour", async (t) => {
  const { tab } = await openBoard(t, { context: PHONE });
  await tab.playFrom("6/6/2wb2/6/5b w 0 0", "Computer");
  const clips = await tab.page
    .locator(".yote-seat > .token")
    .evaluateAll((all) => all.map((token) => getComputedStyle(token).clipPath));
  assert.deepEqual(clips, ["none", "none"]);
  await fitsEveryPhone(tab);
});

test("Yut Nori for four fits every phone, with every result held, in the past and at the end", async (t) => {
  const { tab } = await openBoard(t, { context: PHONE });
  const names = { "Names at Red": "할머니, 준", "Names at Blue": "미나, 서연, 작은아버지" };
  await tab.playFrom("0,0,1,24/0,0,0,3/0,0,0,14/0,0,h,22 1 do,gae,geol,yut,mo,backdo move", "Friends", names);
  await fitsEveryPhone(tab, ESSENTIALS);
  await tab.playFrom(
    "0,0,2,2/0,0,0,0/0,0,0,3/0,0,0,0 2 - throw moves gae gae@0 do do@0 do do@3 gae gae@0 geol geol@0",
    "Friends",
    names,
  );
  await tab.sees("미나 captured 2 Red pieces. Yellow captured 1 Blue piece.");
  await fitsEveryPhone(tab);
  await tab.press("Previous move");
  await tab.sees("Looking back");
  await fitsEveryPhone(tab);
  await tab.playFrom("19,h,h,h/0,0,0,3/0,0,0,14/0,0,h,22 1 do move", "Friends", names);
  await tab.press("Move for me");
  await tab.sees("할머니 and 준 win!");
  await fitsEveryPhone(tab);
});

test("the computers' names fit, and an offer of a draw", async (t) => {
  const storage = playing("yut Players=4", "", { cursor: 0, players: ["human", 6, 10, "matched"], elo: 100 });
  const { tab } = await openBoard(t, { context: PHONE, storage });
  await fitsEveryPhone(tab);
  await tab.playFrom("0,0,5,h/0,0,3,h 1 gae,geol move", "Computer", { Blue: "9" });
  await fitsEveryPhone(tab);
  await tab.playFrom("yote c3 c4", "Computer", { Black: "6" });
  await fitsEveryPhone(tab);
  await tab.playFrom(DEAD_DRAW, "Computer", { Black: "matched" });
  await fitsEveryPhone(tab);
  await tab.playFrom(DEAD_DRAW, "Computer", { Black: "9" });
  await tab.tap("a1 a2");
  await tab.sees("offers a draw");
  await fitsEveryPhone(tab);
  await tab.press("Accept");
  await fitsEveryPhone(tab);
});

for (const [code, text] of Object.entries(LANGUAGES)) {
  test(`the dialogs fit every phone in ${text.name}`, async (t) => {
    const storage = {
      ...asStorage(sample("board-4")),
      ...playing("yut Players=4 Pieces=2", "do", { players: ["human", 1, 2, "matched"], elo: 100 }),
    };
    const { tab } = await openBoard(t, { context: { ...PHONE, locale: code }, storage });
    const check = async () => {
      await fitsEveryPhone(tab, ESSENTIALS, [code]);
      await tab.press(text.page.close);
    };
    for (const game of [text.yut, text.yote]) {
      await tab.turnTo(game.title);
      await tab.press(text.newGame.title);
      await tab.page.locator("details").evaluate((details) => details.setAttribute("open", ""));
      await check();
      await tab.press(text.help.title);
      await check();
    }
    for (const { title } of [
      text.library,
      text.resign,
      text.share,
      text.statistics,
      text.recorded,
      text.settings,
    ]) {
      await tab.press(text.page.menu);
      await tab.press(title);
      if (title === text.library.title) {
        await fitsEveryPhone(tab, ESSENTIALS, [code]);
        for (const name of [text.library.select, text.library.selectAll, text.library.deleteSome(4)])
          await tab.press(name);
      }
      await check();
    }
  });
}

test("a review of Yote fits every phone, and a second try", async (t) => {
  const { tab } = await openBoard(t, { context: PHONE, storage: playing("yote", "c3 c4 a1 f1 f5 c4c2xa1") });
  await tab.openDialog("Review");
  await tab.sees("Accuracy");
  await tab.tapOn(tab.page.locator(".mistake").last());
  await fitsEveryPhone(tab);
  await tab.press("Try again");
  await fitsEveryPhone(tab);
});

test("a tapped mistake brings the board into view", async (t) => {
  const { tab } = await openBoard(t, { context: PHONE });
  await tab.playFrom("0,h,h,h/0,h,h,h 1 geol,mo move moves geol@0 mo@3");
  await tab.openPanel("Review");
  await tab.press("Review this game");
  await tab.tapOn(tab.page.locator(".mistake").first());
  await tab.sees("Better: enter a piece with mo.");
  await fitsEveryPhone(tab);
});
