import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { playing } from "./support/samples.js";

closeBrowserAtEnd();

const SIZES = [
  [320, 568],
  [360, 640],
  [390, 664],
  [667, 375],
  [844, 390],
];
const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } };
const ESSENTIALS = ".board, .status, .yut-main, .chip, .hand, .toast, .top-bar button, dialog footer";

/** Runs in the page. What is off the screen, cut off, covered or too small. @param {string} essentials */
function faultsOfLayout(essentials) {
  const root = document.querySelector("dialog") ?? document.body;
  const shown = (/** @type {string} */ selector) =>
    [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const faults = document.documentElement.scrollWidth > screen.width ? ["the page scrolls sideways"] : [];
  const note = (/** @type {Element} */ element, /** @type {string} */ fault) =>
    faults.push(`${element.ariaLabel ?? element.textContent}: ${fault}`);
  for (const element of shown(essentials)) {
    const { top, left, right, bottom } = element.getBoundingClientRect();
    if (Math.min(top, left, screen.width - right, screen.height - bottom) < -0.5) note(element, "off screen");
  }
  for (const element of shown(".status, .status-text > *, .dialog-body")) {
    if (element.scrollWidth > element.clientWidth + 1) note(element, "cut off");
  }
  for (const element of shown("button:not(#skip), select, input, summary")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) note(element, `${width} by ${height}`);
    const above = document.elementFromPoint(x + width / 2, y + height / 2);
    if (above && element.closest("#screen") && !element.contains(above)) note(element, "covered");
  }
  return faults;
}

/** @param {import("./support/tab.js").Tab} tab @param {string} essentials */
async function fitsEveryPhone({ page }, essentials = `${ESSENTIALS}, .toolbar`) {
  for (const [width, height] of SIZES.toReversed()) {
    await page.setViewportSize({ width, height });
    assert.deepEqual(await page.evaluate(faultsOfLayout, essentials), [], `${width} by ${height}`);
  }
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
  await tab.page.evaluate(() => (location.hash = "yote_moves_c3_c3"));
  await tab.sees("This link cannot be opened");
  await fitsEveryPhone(tab, ESSENTIALS);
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
  const names = { "Names at Red": "Grandmother, Joon", "Names at Blue": "Mina, Ada, Theodora" };
  await tab.playFrom("0,0,1,24/0,0,0,3/0,0,0,14/0,0,h,22 1 do,gae,geol,yut,mo,backdo move", "Friends", names);
  await fitsEveryPhone(tab, ESSENTIALS);
  await tab.playFrom(
    "0,0,2,2/0,0,0,0/0,0,0,3/0,0,0,0 2 - throw moves gae gae@0 do do@0 do do@3 gae gae@0 geol geol@0",
    "Friends",
    names,
  );
  await tab.sees("Mina captured 2 Red pieces. Yellow captured 1 Blue piece.");
  await fitsEveryPhone(tab);
  await tab.press("Previous move");
  await tab.sees("Looking back");
  await fitsEveryPhone(tab);
  await tab.playFrom("19,h,h,h/0,0,0,3/0,0,0,14/0,0,h,22 1 do move", "Friends", names);
  await tab.press("Move for me");
  await tab.sees("Grandmother and Joon win!");
  await fitsEveryPhone(tab);
});

test("the dialogs fit every phone", async (t) => {
  const { tab } = await openBoard(t, {
    context: PHONE,
    storage: playing("yut Players=4 Pieces=2", "do", { players: ["human", 1, 2, 3] }),
  });
  for (const name of ["New game", "How to play", "Your games", "Share and paste", "Statistics", "Settings"]) {
    await (["New game", "How to play"].includes(name) ? tab.press(name) : tab.openDialog(name));
    await fitsEveryPhone(tab);
    await tab.press("Close");
  }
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
